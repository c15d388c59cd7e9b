"""How well people found the goal, with no model of how."""

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.models.moves import Walks, encode
from wayfit.study.study import Study


def trial_behaviour(study: Study, walks: Walks) -> pd.DataFrame:
    """The free trials that start away from a goal, with moves, shortest, finished and excessive_distance.

    ED = (moves - shortest) / shortest. It is empty unless the trial reached the goal, by doors and seen all the way.
    """
    trials, graph = study.trials, walks.graph
    targets = np.repeat(np.arange(len(graph.first_target_room) - 1), np.diff(graph.first_target_room))
    n_rooms = len(study.maze.rooms)

    def in_goal(rooms: np.ndarray) -> np.ndarray:
        return np.isin(
            walks.target.astype(np.int64) * n_rooms + rooms, targets * n_rooms + graph.target_rooms
        )

    moves, by_doors = np.diff(study.first_visit) - 1, np.diff(walks.first_move)
    finished = in_goal(study.visits[study.first_visit[1:] - 1])
    measured = finished & (moves == by_doors) & (moves > 0) & ~study.trials_with_guesses
    shortest = np.full(len(trials), np.nan)
    shortest[measured] = walks.moves["distance"][walks.first_move[:-1][measured]]
    table = trials[["participant", "phase", "trial", "goal"]].assign(
        moves=moves, shortest=shortest, finished=finished, excessive_distance=(moves - shortest) / shortest
    )
    return table[study.searches & ~in_goal(study.visits[study.first_visit[:-1]])]


def phase_behaviour(study: Study, walks: Walks) -> pd.DataFrame:
    """For each participant and phase: excessive_distance, n_trials and share_finished."""
    by_phase = trial_behaviour(study, walks).groupby(["participant", "phase"], observed=True, sort=False)
    table = by_phase.agg(
        excessive_distance=("excessive_distance", "mean"),
        n_trials=("trial", "size"),
        share_finished=("finished", "mean"),
    )
    return table.reset_index().astype({"participant": str, "phase": str})


def measure_behaviour(study: Study) -> pd.DataFrame:
    """`phase_behaviour` for a study of any size."""
    return pd.concat(
        [phase_behaviour(part, encode(part, Method())) for part in study.batches()], ignore_index=True
    )
