"""Logged positions to rooms."""

import numpy as np
import pandas as pd

from wayfit.config.data import Data, Grid, Positions
from wayfit.errors import InputError
from wayfit.study.maze import Maze
from wayfit.tables.problems import Problems, listed, place

NOWHERE = -1
# Rounding in the log can put someone who touches the outer wall just beyond it.
_BEYOND_THE_WALL = 0.01


def rooms_at(steps: pd.DataFrame, maze: Maze, data: Data, problems: Problems) -> np.ndarray:
    """The room of each row's x and y, or NOWHERE if either is missing."""
    assert data.positions is not None
    points = steps[["x", "y"]].to_numpy(float)
    known = np.flatnonzero(~np.isnan(points).any(axis=1))
    if not len(known):
        raise InputError(f"{steps['file'].iloc[0]} has no row with both an x and a y.")
    rooms = np.full(len(steps), NOWHERE, np.int32)
    if data.grid is not None and data.positions.origin is not None:
        rooms[known] = _in_grid(points[known], maze, data.grid, data.positions)
        advice = (
            "in no open room of the grid. Check `data.positions`: `origin` is the centre of room 1, `cell_size` the "
            "distance between centres, and `rows_run` says whether y goes up or down with the rows."
        )
    else:
        rooms[known] = _nearest(points[known], steps["layout"].cat.codes.to_numpy()[known], maze)
        advice = "far from every room's centre. `data.rooms` should give the centres in the log's own units and axes."
    problems.add_rows(
        known[rooms[known] == NOWHERE],
        lambda row: f"{place(steps, row)}: x = {points[row, 0]:g}, y = {points[row, 1]:g} is {advice}",
    )
    return rooms


def _in_grid(points: np.ndarray, maze: Maze, grid: Grid, positions: Positions) -> np.ndarray:
    cells = (points - np.array(positions.origin)) / np.array(positions.cell_size)
    cells[:, 1] *= 1 if positions.rows_run == "up" else -1
    nearest = np.clip(np.floor(cells + 0.5), 0, [grid.cols - 1, grid.rows - 1])
    inside = (np.abs(cells - nearest) <= 0.5 + _BEYOND_THE_WALL).all(axis=1)
    room_of_cell = np.full(grid.rows * grid.cols, NOWHERE)
    room_of_cell[maze.rooms.astype(int) - 1] = np.arange(len(maze.rooms))
    col, row = nearest.astype(int).T
    return np.where(inside, room_of_cell[row * grid.cols + col], NOWHERE)


def _nearest(points: np.ndarray, layout: np.ndarray, maze: Maze) -> np.ndarray:
    """Among the rooms with a door in the trial's layout, so that layouts can share the same floor."""
    from scipy.spatial import KDTree  # slow to import, and few studies need it

    assert maze.positions is not None
    rooms = np.empty(len(points), np.int32)
    for code in np.unique(layout):
        origin, destination = maze.door_from[maze.is_open[code]], maze.door_to[maze.is_open[code]]
        candidates = np.union1d(origin, destination)
        centres = maze.positions[candidates]
        if (shared := pd.DataFrame(centres).duplicated(keep=False).to_numpy()).any():
            raise InputError(
                f"Rooms {listed(maze.rooms[candidates[shared]])} share centres in `data.rooms`, so a position could "
                "be in either. Give each room its own centre, or each map its own `layout`."
            )
        longest_door = np.hypot(*(maze.positions[origin] - maze.positions[destination]).T).max()
        distance, nearest = KDTree(centres).query(points[layout == code])
        nearest[distance > longest_door] = len(candidates)
        rooms[layout == code] = np.append(candidates, NOWHERE)[nearest]
    return rooms
