"""A study as the tables that a user would supply."""

import numpy as np
import pandas as pd

from wayfit.study.lookup import trial_of_visit
from wayfit.study.maze import Maze
from wayfit.study.study import Study


def room_table(maze: Maze) -> pd.DataFrame:
    """Each room's place on the maps. It has no rows where places are not known."""
    known = maze.positions is not None
    table = pd.DataFrame(maze.positions if known else np.zeros((0, 2)), columns=["x", "y"])
    return table.assign(room=maze.rooms[: len(table)])[["room", "x", "y"]]


def study_tables(study: Study) -> dict[str, pd.DataFrame]:
    """`steps`, `doors` and `goals`, which read back to the same study. An optional column is there if needed."""
    maze, trials, trial = study.maze, study.trials, trial_of_visit(study)
    steps = pd.DataFrame(
        {column: trials[column].array.take(trial) for column in ("participant", "phase", "trial", "goal")},
        copy=False,
    )
    steps["step"] = (np.arange(len(trial)) - study.first_visit[trial]).astype(np.int32)
    steps["room"] = pd.Categorical.from_codes(study.visits, maze.rooms)
    has_layouts = maze.layouts.tolist() != [""]
    needed = {
        "layout": has_layouts,
        "environment": (trials["environment"] != "").any(),
        "kind": (trials["kind"] != "free").any(),
    }
    for column in filter(needed.get, needed):
        steps[column] = trials[column].array.take(trial)
    if study.guessed.any():
        steps["guessed"] = study.guessed

    layout, door = np.nonzero(maze.is_open)
    doors = pd.DataFrame(
        {
            "from": pd.Categorical.from_codes(maze.door_from[door], maze.rooms),
            "to": pd.Categorical.from_codes(maze.door_to[door], maze.rooms),
            "layout": pd.Categorical.from_codes(layout, maze.layouts),
        }
    )
    unused = [] if has_layouts else ["layout"]
    goals = study.goals[["goal", "room", "layout"]]
    return {"steps": steps, "doors": doors.drop(columns=unused), "goals": goals.drop(columns=unused)}
