"""Held-out fits, and each fitted model's own walks through the participants' trials."""

from functools import partial

import numpy as np
import pandas as pd

from wayfit.audit.agents import Agents, cast_agents, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.prediction.allowance import allowances
from wayfit.audit.prediction.habits import count_habits, curve_widths
from wayfit.audit.prediction.held_out import predict_held_out
from wayfit.audit.tasks import Tables, Task
from wayfit.running.seeds import generator
from wayfit.study.study import Study

AGENTS = 110  # for each model
FEWEST_COMPARED = 120  # so many participants are imitated, however low the effort
_CELL = ["participant", "phase", "measure", "from_trial"]


def tasks(audited: AuditedStudy) -> list[Task]:
    fitted, widths = audited.fitted, curve_widths(audited.study)
    people = audited.sample(max(audited.count_agents(AGENTS), FEWEST_COMPARED))
    work: list[Task] = [
        lambda: {"predicted": predict_held_out(fitted.study, fitted.method, fitted.extra_models)}
    ]
    work += [partial(_observe, part, widths) for part in people.batches()]
    by_trial = allowances(people, audited.move_limit, generator(audited.seed, "allowances"))
    allowed = dict(zip(people.participants, np.split(by_trial, people.first_trial[1:-1]), strict=True))
    for name, model in fitted.models.items():
        cast = cast_agents(audited, model, f"predictive {name}", AGENTS, people=people)
        work += [partial(_imitate, agents, allowed, widths) for agents in cast]
    return work


def _observe(people: Study, widths: dict[str, int]) -> Tables:
    return {"observed": _habits(people, widths)}


def _imitate(agents: Agents, allowed: dict[str, np.ndarray], widths: dict[str, int]) -> Tables:
    """Each agent's value comes first, as for a participant: pooling their moves would favour those who wander."""
    allowance = np.concatenate([allowed[name] for name in agents.people.participants] * len(agents.cohorts))
    values = pd.concat([_habits(batch, widths) for batch in agents.walk(allowance=allowance).batches()])
    values = with_own_names(values.merge(agents.truth[["participant", "phase"]]))
    sums = values.groupby(_CELL, sort=False, as_index=False)["value"].agg(total="sum", n_agents="size")
    return {"imitated": sums.assign(model=agents.model.name)}


def _habits(walks: Study, widths: dict[str, int]) -> pd.DataFrame:
    counts = count_habits(walks, widths)
    return counts[_CELL].assign(value=counts["total"] / counts["count"]).dropna(subset="value")
