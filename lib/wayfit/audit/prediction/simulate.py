"""Held-out fits, and each fitted model's own walks through the participants' trials."""

from functools import partial

import pandas as pd

from wayfit.audit.agents import Agents, cast_agents, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.prediction.habits import count_habits, curve_widths
from wayfit.audit.prediction.held_out import predict_held_out
from wayfit.audit.tasks import Tables, Task
from wayfit.study.study import Study

AGENTS = 450  # for each model
FEWEST_COMPARED = 120  # so many participants are imitated, however low the effort
_CELL = ["participant", "phase", "measure", "from_trial"]


def tasks(audited: AuditedStudy) -> list[Task]:
    fitted, widths = audited.fitted, curve_widths(audited.study)
    people = audited.sample(max(audited.count_agents(AGENTS), FEWEST_COMPARED))
    work: list[Task] = [
        lambda: {"predicted": predict_held_out(fitted.study, fitted.method, fitted.extra_models)}
    ]
    work += [partial(_observe, part, widths) for part in people.batches()]
    for name, model in fitted.models.items():
        cast = cast_agents(audited, model, f"predictive {name}", AGENTS, people=people)
        work += [partial(_imitate, agents, widths) for agents in cast]
    return work


def _observe(people: Study, widths: dict[str, int]) -> Tables:
    return {"observed": _habits(people, widths)}


def _imitate(agents: Agents, widths: dict[str, int]) -> Tables:
    """Each agent's value comes first, as for a participant: pooling their moves would favour those who wander."""
    values = pd.concat([_habits(batch, widths) for batch in agents.walk().batches()])
    values = with_own_names(values.merge(agents.truth[["participant", "phase"]]))
    sums = values.groupby(_CELL, sort=False, as_index=False)["value"].agg(total="sum", n_agents="size")
    return {"imitated": sums.assign(model=agents.model.name)}


def _habits(walks: Study, widths: dict[str, int]) -> pd.DataFrame:
    counts = count_habits(walks, widths)
    return counts[_CELL].assign(value=counts["total"] / counts["count"]).dropna(subset="value")
