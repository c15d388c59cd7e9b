"""Which room a point is in. Lengths here are in rooms: neighbouring centres are about 1 apart."""

from functools import cache

import numpy as np
import pandas as pd
lazy from scipy.spatial import KDTree  # slow to import, and few studies need it

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.maze import Maze
from wayfit.tables.notices import Notices
from wayfit.tables.problems import listed
from wayfit.tracks.arena import beyond_rim, half_extent, read_places

NOWHERE = -1
# Rounding in the log can put someone who touches the outer wall just beyond it.
ROUNDING = 0.01


class Floor:
    """Rooms around given centres, the nearest of which wins."""

    has_walls = True
    reach = 0.0
    """A point no further outside than this is in the nearest room."""
    most_outside = 0.1
    """With a larger share of the samples outside, the floor is wrongly described."""
    advice = (
        "far from every room's centre. `data.rooms` should give the centres in the log's own units and axes."
    )

    def __init__(self, maze: Maze, origin: np.ndarray, unit: np.ndarray, centres: np.ndarray) -> None:
        self.maze, self.origin, self.unit, self.centres = maze, origin, unit, centres
        self.radii = np.zeros(len(centres))
        """Of the rooms that are a goal's place in an arena. 0 for the others."""
        self._in_layout = cache(self._rooms_in)

    def from_log(self, points: np.ndarray) -> np.ndarray:
        return (points - self.origin) / self.unit

    def to_log(self, points: np.ndarray) -> np.ndarray:
        return points * self.unit + self.origin

    def locate(
        self, points: np.ndarray, layout: np.ndarray, goal: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each point's nearest room, and how far outside the maze it is. `goal` names each one's goal."""
        rooms, outside = np.empty(len(points), np.int32), np.empty(len(points))
        layouts = np.unique(layout[np.r_[True, layout[1:] != layout[:-1]]])
        for code in layouts.tolist():
            here = layout == code if len(layouts) > 1 else slice(None)
            rooms[here], outside[here] = self._locate(points[here], code, goal[here])
        return rooms, outside

    def _locate(self, points: np.ndarray, layout: int, goal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        candidates, tree, longest_door = self._in_layout(layout)
        distance, nearest = tree.query(points)
        return candidates[nearest], np.where(distance > longest_door, np.inf, 0)

    def _rooms_in(self, layout: int) -> tuple:
        """Those with a door in this layout, so that layouts can share the same floor."""
        maze = self.maze
        origin, destination = maze.door_from[maze.is_open[layout]], maze.door_to[maze.is_open[layout]]
        candidates = np.union1d(origin, destination)
        candidates = candidates[self.radii[candidates] == 0]
        if (shared := pd.DataFrame(self.centres[candidates]).duplicated(keep=False).to_numpy()).any():
            raise InputError(
                f"Rooms {listed(maze.rooms[candidates[shared]])} share centres in `data.rooms`, so a position could "
                "be in either. Give each room its own centre, or each map its own `layout`."
            )
        longest_door = np.hypot(*(self.centres[origin] - self.centres[destination]).T).max()
        return candidates, KDTree(self.centres[candidates]), longest_door


class GridFloor(Floor):
    reach = 0.25
    advice = (
        "in no open room of the grid. Check `data.positions`: `origin` is the centre of room 1, `cell_size` the "
        "distance between centres, and `rows_run` says whether y goes up or down with the rows."
    )

    def __init__(self, maze: Maze, data: Data) -> None:
        assert data.grid is not None and data.positions is not None
        unit = np.array(data.positions.cell_size) * [1, 1 if data.positions.rows_run == "up" else -1]
        row, column = np.divmod(maze.rooms.astype(int).to_numpy() - 1, data.grid.cols)
        super().__init__(
            maze, np.array(data.positions.origin), unit, np.column_stack([column, row]).astype(float)
        )
        self._room_at = np.full((data.grid.cols, data.grid.rows), NOWHERE)
        self._room_at[column, row] = np.arange(len(maze.rooms))

    def _locate(self, points: np.ndarray, layout: int, goal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cells = np.clip(np.floor(points + 0.5), 0, np.array(self._room_at.shape) - 1).astype(int)
        rooms = self._room_at[cells[:, 0], cells[:, 1]]
        if (blocked := rooms == NOWHERE).any():
            rooms[blocked] = super()._locate(points[blocked], layout, goal)[0]
        offsets = np.abs(points - self.centres[rooms])
        return rooms, np.maximum(offsets[:, 0], offsets[:, 1]) - 0.5


class ArenaFloor(Floor):
    has_walls = False
    most_outside = 0.35
    advice = "outside the arena. `data.arena` should give its centre and size in the tracks' own units."

    def __init__(self, maze: Maze, data: Data) -> None:
        assert data.arena is not None and maze.positions is not None
        self.arena, size = data.arena, data.arena.cell_size
        origin = np.array(self.arena.centre)
        super().__init__(maze, origin, np.full(2, size), (maze.positions - origin) / size)
        # Trackers see a swimmer at the wall beyond it, by more in a larger pool.
        self.reach = half_extent(self.arena).min() / size / 4
        places = read_places(data, Notices())
        self._places = places.assign(room=maze.rooms.get_indexer(places["room"]))
        self.radii[self._places["room"]] = places["radius"] / size

    def _locate(self, points: np.ndarray, layout: int, goal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        outside, on_floor = beyond_rim(self.arena, self.to_log(points))
        rooms = super()._locate(self.from_log(on_floor), layout, goal)[0]
        present = self._places[self._places["layout"].isin(["", self.maze.layouts[layout]])]
        found = np.zeros(len(points), bool)
        for name, room in zip(present["goal"], present["room"], strict=True):
            within = np.flatnonzero(np.hypot(*(points - self.centres[room]).T) <= self.radii[room])
            within = within[~found[within]]
            rooms[within], found[within] = (
                room,
                goal[within] == name,
            )  # where places overlap, one's own goal wins
        return rooms, outside / self.unit[0]


def floor_of(maze: Maze, data: Data) -> Floor:
    if data.arena is not None:
        return ArenaFloor(maze, data)
    assert data.positions is not None and maze.positions is not None
    if data.positions.origin is not None:
        return GridFloor(maze, data)
    lengths = np.hypot(*(maze.positions[maze.door_from] - maze.positions[maze.door_to]).T)
    size = np.median(lengths[lengths > 0]) if lengths.any() else 1.0
    return Floor(maze, np.zeros(2), np.full(2, size), maze.positions / size)
