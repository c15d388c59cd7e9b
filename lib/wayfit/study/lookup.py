"""Questions about many visits at once, such as whether there is a door, and whether this is the goal."""

from collections import defaultdict

import numpy as np
import pandas as pd
lazy from scipy.sparse import csgraph, csr_array  # slow to import, and most trials arrive

from wayfit.study.maze import Maze
from wayfit.study.study import NO_GOAL, Study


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


def goal_rooms(study: Study) -> list[set[int]]:
    """By trial."""
    rooms, goals = defaultdict(set), study.goals
    for goal, layout, room in zip(
        goals["goal"], goals["layout"], study.maze.rooms.get_indexer(goals["room"]), strict=True
    ):
        rooms[goal, layout].add(int(room))
    return [rooms[key] for key in zip(study.trials["goal"], study.trials["layout"], strict=True)]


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


def cannot_reach_goal(study: Study) -> np.ndarray:
    """By trial: whether it has a goal that it did not reach, and to which no way leads from its start."""
    trials, maze = study.trials, study.maze
    everyone = np.arange(len(trials))
    lost = (trials["goal"] != NO_GOAL).to_numpy() & ~in_goal(
        study, everyone, study.visits[study.first_visit[1:] - 1]
    )
    if not lost.any():
        return lost
    rooms_of_goal, start = goal_rooms(study), study.visits[study.first_visit[:-1]]
    for layout, in_layout in trials[lost].groupby("layout", observed=True):
        is_open = maze.is_open[maze.layouts.get_loc(layout)]
        ends = maze.door_to[is_open], maze.door_from[is_open]
        backwards = csr_array((np.ones(is_open.sum()), ends), shape=(len(maze.rooms),) * 2)
        part = csgraph.connected_components(backwards, connection="strong")[1]
        for rows in in_layout.groupby("goal", observed=True).groups.values():
            rooms = list(rooms_of_goal[rows[0]])
            lost[rows] = ~np.isin(part[start[rows]], part[rooms])
            if lost[rows].any():
                lost[rows] = np.isinf(csgraph.dijkstra(backwards, indices=rooms, min_only=True)[start[rows]])
    return lost


def choices_by_trial(study: Study) -> np.ndarray:
    """The scored moves: seen, through a door, and out of a room with two or more, in a trial that is scored."""
    maze, trials, trial = study.maze, study.trials, trial_of_visit(study)
    layout = trials["layout"].cat.codes.to_numpy()[trial]
    forks = np.array(
        [np.bincount(maze.door_from[doors], minlength=len(maze.rooms)) > 1 for doors in maze.is_open]
    )
    is_choice = forks[layout, study.visits] & study.scored_trials[trial]
    is_choice[study.first_visit[1:] - 1] = False
    is_choice[moves_without_a_door(study)] = False
    is_choice[np.flatnonzero(study.guessed[1:])] = False
    return np.bincount(trial[is_choice], minlength=len(trials))
