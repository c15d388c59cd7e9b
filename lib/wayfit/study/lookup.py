"""Questions about many visits at once, such as whether there is a door, and whether this is the goal."""

import numpy as np
import pandas as pd

from wayfit.study.maze import Maze
from wayfit.study.study import Study


def has_door(maze: Maze, origin: np.ndarray, destination: np.ndarray, layout: np.ndarray) -> np.ndarray:
    doors = maze.door_from.astype(np.int64) * len(maze.rooms) + maze.door_to
    door = pd.Index(doors).get_indexer(origin.astype(np.int64) * len(maze.rooms) + destination)
    return (door >= 0) & maze.is_open[layout, door]


def trial_of_visit(study: Study) -> np.ndarray:
    return np.repeat(np.arange(len(study.trials), dtype=np.int32), study.trials["n_visits"].to_numpy())


def in_goal(study: Study, trial: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Whether each room is one of its trial's goal. `trial` holds positions in `study.trials`."""
    maze, names = study.maze, study.trials["goal"].cat.categories

    def first_key(goal: np.ndarray, layout: np.ndarray) -> np.ndarray:
        return (goal.astype(np.int64) * len(maze.layouts) + layout) * len(maze.rooms)

    # A goal that no trial has gets negative keys, which match nothing.
    keys = first_key(names.get_indexer(study.goals["goal"]), maze.layouts.get_indexer(study.goals["layout"]))
    keys += maze.rooms.get_indexer(study.goals["room"])
    of_trial = first_key(*(study.trials[column].cat.codes.to_numpy() for column in ("goal", "layout")))
    return pd.Index(np.unique(keys)).get_indexer(of_trial[trial] + room) >= 0


def moves_without_a_door(study: Study) -> np.ndarray:
    """The positions in `study.visits` of the rooms that such moves leave."""
    trial = trial_of_visit(study)
    layout = study.trials["layout"].cat.codes.to_numpy()[trial[1:]]
    possible = has_door(study.maze, study.visits[:-1], study.visits[1:], layout)
    return np.flatnonzero(~possible & (trial[:-1] == trial[1:]))


def unvisited_rooms(study: Study) -> pd.Index:
    visited = np.zeros(len(study.maze.rooms), bool)
    visited[study.visits] = True
    return study.maze.rooms[~visited]
