"""Simulated agents in the participants' places: the same maze, starts, goals and numbers of trials."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.models.model import Model
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.walk import simulate_walks
from wayfit.study.study import NO_GOAL, Study


def move_limit(whole_study: Study, configured: int | None = None) -> int:
    """When an agent gives up a trial: at `simulation.max_moves`, or after the longest free trial observed.

    Give the whole study, since a shard's longest trial would depend on the number of shards.
    """
    if configured is not None:
        return configured
    trials = whole_study.trials
    free = ((trials["kind"] == "free") & (trials["goal"] != NO_GOAL)).to_numpy()
    return int(trials["n_visits"].to_numpy()[free].max(initial=2)) - 1


def rewalk(
    study: Study,
    model: Model,
    parameters: pd.DataFrame,
    method: Method,
    *,
    seed: int,
    purpose: str,
    max_moves: int,
) -> Study:
    """The study's trials, walked by the model with `parameters`, a table by participant and phase.

    An agent's walk depends on the seed, the purpose and its name, and not on who else is in the study.
    """
    # A participant without any row has no scored choice, so any value will do.
    values = {
        name: np.nan_to_num(by_row, nan=float(np.mean(model.bounds[name])))
        for name, by_row in by_trial(parameters, study, model).items()
    }
    seeds = np.array([generator(seed, purpose, name).integers(2**32) for name in study.participants])
    return simulate_walks(study, model, values, method, seeds, max_moves)


def tile_study(study: Study, cohorts: Sequence[int]) -> Study:
    """A copy of every participant for each of these cohort numbers, named as `tile_table` names them."""
    trials = study.trials.iloc[np.tile(np.arange(len(study.trials)), len(cohorts))].reset_index(drop=True)
    names = _copies(study.participants, cohorts)
    codes = np.repeat(np.arange(len(names)), np.tile(np.diff(study.first_trial), len(cohorts)))
    trials["participant"] = pd.Categorical.from_codes(codes, pd.Index(names, dtype=str))
    return replace(study, trials=trials, visits=np.tile(study.visits, len(cohorts)))


def tile_table(table: pd.DataFrame, cohorts: Sequence[int]) -> pd.DataFrame:
    """The table once for each cohort, with participants named "cohort/name"."""
    tiled = table.iloc[np.tile(np.arange(len(table)), len(cohorts))].reset_index(drop=True)
    return tiled.assign(participant=pd.array(_copies(table["participant"].tolist(), cohorts), dtype=str))


def untile_table(table: pd.DataFrame) -> pd.DataFrame:
    """A table about a tiled study, with the participants' own names and a `cohort` column."""
    which, names = pd.factorize(table["participant"])
    parts = [name.split("/", 1) for name in names.tolist()]
    return table.assign(
        participant=pd.array([name for _, name in parts], dtype=str).take(which),
        cohort=np.array([cohort for cohort, _ in parts], np.int64)[which],
    )


def _copies(names: Sequence[str], cohorts: Sequence[int]) -> list[str]:
    return [f"{cohort}/{name}" for cohort in cohorts for name in names]
