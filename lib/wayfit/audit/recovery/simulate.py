"""Agents with known parameters walk the study's trials, and are fitted like its participants."""

from collections.abc import Sequence
from functools import partial

import pandas as pd

from wayfit.audit.agents import Agents, cast_agents, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.tasks import Tables, Task
from wayfit.stats.fitted import flagged
from wayfit.study.study import Study

# For the hybrid, and for each other model.
RECOVERY_AGENTS, CONFUSION_AGENTS = (220, 40), (40, 16)
# Agents are thinned out where they walk this many times as far as the participants, unless that is still cheap.
MOST_WANDERING, CHEAP_VISITS = 1.5, 20_000


def tasks(audited: AuditedStudy) -> list[Task]:
    """Fits spread wider than the truth behind them, which flatters recovery.

    So the hybrid's agents are drawn from its population, where one could be estimated.
    """
    confusions: list[Task] = []
    recoveries: list[Task] = []
    for name, model in audited.fitted.models.items():
        is_other = name != "hybrid"
        cast = cast_agents(audited, model, f"confusion {name}", CONFUSION_AGENTS[is_other])
        confusions += [partial(_confuse, agents) for agents in cast]
        if model.free_parameters:
            usual = RECOVERY_AGENTS[is_other]
            cast = cast_agents(audited, model, f"recovery {name}", usual, from_population=not is_other)
            recoveries += [partial(_recover, agents) for agents in cast]
    return confusions + recoveries  # taken in turn, one of two shards would get all of the dearer kind


def true_and_fitted(truth: pd.DataFrame, fits: pd.DataFrame, parameters: Sequence[str]) -> pd.DataFrame:
    """participant, phase, model, parameter, true, fitted, and whether the fit is at_bound or unidentified."""
    keys = ["participant", "phase"]
    both = fits.merge(truth[[*keys, *parameters]], on=keys, suffixes=("", " true"), validate="1:1")
    tables = [
        both[[*keys, "model"]].assign(
            parameter=name,
            true=both[f"{name} true"],
            fitted=both[name],
            **{flag: flagged(both, flag, [name]) for flag in ("at_bound", "unidentified")},
        )
        for name in parameters
    ]
    return pd.concat(tables, ignore_index=True)


def _recover(agents: Agents) -> Tables:
    both = true_and_fitted(
        agents.truth, agents.refit(_affordable_walks(agents)), agents.model.free_parameters
    )
    return {"recovered": with_own_names(both).assign(truth=agents.source)}


def _confuse(agents: Agents) -> Tables:
    fits = agents.refit(_affordable_walks(agents), list(agents.audited.fitted.models.values()))
    return {"confused": fits[["participant", "phase", "model", "bic"]].assign(true_model=agents.model.name)}


def _affordable_walks(agents: Agents) -> Study:
    """Those of the first agents, as many as cost about what was planned. Chance walks ten times as far as people."""
    planned = len(agents.cohorts) * len(agents.people.visits)
    return agents.walk().batches(max(int(MOST_WANDERING * planned), CHEAP_VISITS))[0]
