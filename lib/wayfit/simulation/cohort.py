"""A simulated cohort, with the truth behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.errors import InputError
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS, RIVALS, STRATEGIES, model_name, strategies_in
from wayfit.running.seeds import generator
from wayfit.simulation.design import lay_out_trials
from wayfit.simulation.population import assign_groups, draw_truth
from wayfit.simulation.walk import simulate_walks
from wayfit.study.maze import Maze
from wayfit.study.study import Study


@dataclass(frozen=True, eq=False)
class Cohort:
    study: Study
    truth: pd.DataFrame
    """participant, phase and the parameters."""
    participants: pd.DataFrame | None
    """participant and group, where the config has groups."""


def simulate_cohort(
    maze: Maze,
    goals: pd.DataFrame,
    simulation: Simulation,
    method: Method,
    seed: int,
    extra_models: Sequence[str] = (),
    *,
    goals_known: bool = True,
) -> Cohort:
    """An agent's trials, parameters and choices depend on the seed and its name, not on the cohort's size."""
    entries = {model_name(entry): entry for entry in (*PAPER_MODELS, *RIVALS, *extra_models)}
    if not (
        simulation.model in entries or simulation.model.endswith(".py") or strategies_in(simulation.model)
    ):
        raise InputError(
            f"`simulation.model` is {simulation.model!r}. Valid: {', '.join(entries)}, "
            f"strategies joined as in map+habit, from {', '.join(STRATEGIES)}, or a .py file."
        )
    model = find_model(entries.get(simulation.model, simulation.model), method, maze=maze)
    names = [f"sim{number:03d}" for number in range(1, simulation.participants + 1)]
    truth = draw_truth(simulation, model, names, seed)
    design = replace(lay_out_trials(maze, goals, simulation, names, seed), goals_known=goals_known)
    seeds = np.array([generator(seed, "choices", name).integers(2**32) for name in names])
    study = simulate_walks(design, model, by_trial(truth, design, model), method, seeds, simulation.max_moves)
    groups = None
    if simulation.groups:
        groups = pd.DataFrame(
            {"participant": names, "group": np.array(list(simulation.groups))[assign_groups(simulation)]}
        )
    paper_parameters = ["participant", "phase", "alpha", "theta", "lambda", "omega"]
    return Cohort(study, truth.reindex(columns=list(dict.fromkeys([*paper_parameters, *truth]))), groups)


def by_trial(parameters: pd.DataFrame, study: Study, model: Model) -> dict[str, np.ndarray]:
    """A table by participant and phase as a value for each trial.

    A phase without a row, such as one that is only guided, takes the participant's next phase, or else the last.
    """
    trials = study.trials
    participant, phase = (trials[name].cat for name in ("participant", "phase"))
    row_of = np.full((len(participant.categories) + 1, len(phase.categories) + 1), np.nan)
    who, when = (
        participant.categories.get_indexer(parameters["participant"]),
        phase.categories.get_indexer(parameters["phase"]),
    )
    row_of[who, when] = np.arange(len(parameters))
    rows = pd.Series(row_of[participant.codes, phase.codes])
    if rows.isna().any():
        rows = rows.groupby(participant.codes).bfill().groupby(participant.codes).ffill()
    rows = rows.fillna(-1).to_numpy(int)
    return {name: np.append(parameters[name].to_numpy(float), np.nan)[rows] for name in model.bounds}
