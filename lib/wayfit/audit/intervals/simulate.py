"""The participants' profile intervals, and whether those of agents hold their true values."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from wayfit.audit.agents import VISITS_PER_BATCH, Agents, cast_agents, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.intervals.profiles import holds_truth, profile_intervals
from wayfit.audit.tasks import Tables, Task
from wayfit.fitting.fitted import FittedStudy
from wayfit.study.study import Study

AGENTS = 220
WORTH_A_CONTROL = 0.9  # a batch with any coverage below this is simulated again, to look for the cause


def tasks(audited: AuditedStudy) -> list[Task]:
    fitted = audited.fitted
    cast = cast_agents(audited, fitted.models["hybrid"], "intervals", AGENTS, from_population=True)
    return [
        *(partial(_profile, fitted, people) for people in fitted.study.batches(VISITS_PER_BATCH // 2)),
        *(partial(_cover, agents) for agents in cast),
    ]


def _profile(fitted: FittedStudy, people: Study) -> Tables:
    fits = fitted.fits_of("hybrid", people)
    return {"intervals": profile_intervals(people, fitted.models["hybrid"], fits, fitted.method)}


def _cover(agents: Agents) -> Tables:
    held = _holds(agents).assign(truth=agents.source)
    is_poor = (held.groupby(["phase", "parameter"])["holds"].mean() < WORTH_A_CONTROL).any()
    if is_poor and (control := _with_same_learning(agents)):
        again = _holds(control).astype({"holds": float}).rename(columns={"holds": "holds_same_learning"})
        return {"held": with_own_names(held.merge(again, how="left"))}
    return {"held": with_own_names(held.assign(holds_same_learning=np.nan))}


def _holds(agents: Agents) -> pd.DataFrame:
    walks = agents.walk()
    return holds_truth(walks, agents.model, agents.refit(walks), agents.audited.fitted.method, agents.truth)


def _with_same_learning(agents: Agents) -> Agents | None:
    """The agents again, with α and λ the same in every phase, if they were not.

    `carry: replay` learns from all earlier trials with the scored phase's α and λ, so it cannot express an agent
    whose values differ by phase. People's may, so coverage is measured with them, and this shows what that costs.
    """
    by_agent = agents.truth.groupby("participant")
    differing = [name for name in agents.model.learning_bounds if by_agent[name].nunique().max() > 1]
    if agents.audited.fitted.method.carry != "replay" or not differing:
        return None
    truth = agents.truth.assign(**{name: by_agent[name].transform("mean") for name in differing})
    return replace(agents, purpose="intervals with the same learning", truth=truth)
