"""A map of any maze: from the rooms' positions where they are given, and from its doors otherwise."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from wayfit.study.maze import Maze
lazy from wayfit.figures.graph_layout import lay_out  # needs scipy, which is slow to import

MOST_ROOMS_NAMED = 120
MOST_ROOMS_AS_VECTORS = 3000


@lru_cache(maxsize=2)
def room_positions(maze: Maze) -> np.ndarray:
    """Each room's x and y. The same maze always gets the same map."""
    if maze.positions is not None:
        return maze.positions
    return lay_out(maze)


def door_length(maze: Maze) -> float:
    """The usual distance between neighbouring rooms on the map."""
    positions = room_positions(maze)
    lengths = np.hypot(*(positions[maze.door_from] - positions[maze.door_to]).T)
    return float(np.median(lengths[lengths > 0])) if lengths.any() else 1.0


def as_points(places: np.ndarray) -> np.ndarray:
    """Complex numbers as x and y, along a new last axis."""
    return np.stack([places.real, places.imag], axis=-1)


def loops(maze: Maze, rooms: np.ndarray, points: int) -> np.ndarray:
    """A ring from each room back to itself, on the side away from the maze's middle. Places are complex."""
    outwards = np.exp(1j * np.angle(rooms - room_positions(maze).mean(axis=0) @ [1, 1j]))
    ring = 0.19 - 0.13 * np.exp(1j * np.linspace(0.7, 2 * np.pi - 0.7, points))
    return rooms[:, None] + door_length(maze) * outwards[:, None] * ring


def draw_maze(
    axes: Axes,
    maze: Maze,
    layout: int = 0,
    *,
    names: bool = False,
    rooms: np.ndarray | None = None,
    with_doors: bool = True,
) -> np.ndarray:
    """Draw a layout's rooms as dots and its doors as lines, with an arrow if one-way and a ring if a loop.

    It returns `room_positions`. `names` labels the rooms if they are few enough to read, and `rooms` limits the
    map to those, by position. All is drawn below zorder 2, so what is plotted afterwards lies on top.
    """
    positions, spacing = room_positions(maze), door_length(maze)
    shown = np.ones(len(maze.rooms), bool) if rooms is None else np.isin(np.arange(len(maze.rooms)), rooms)
    drawn = maze.is_open[layout] & shown[maze.door_from] & shown[maze.door_to] & with_doors
    origin, destination = maze.door_from[drawn].astype(np.int64), maze.door_to[drawn].astype(np.int64)
    two_way = np.isin(destination * len(shown) + origin, origin * len(shown) + destination)
    low, high = positions[shown].min(axis=0) - 0.6 * spacing, positions[shown].max(axis=0) + 0.6 * spacing
    scale = min(1.0, 10 * spacing / (high - low).max())
    raster = bool(shown.sum() > MOST_ROOMS_AS_VECTORS)

    # One line with gaps draws far faster than a line for each door.
    once = ~two_way | (origin < destination)
    ends = np.stack(
        [positions[origin[once]], positions[destination[once]], np.full((once.sum(), 2), np.nan)], 1
    )
    rings = as_points(loops(maze, positions[origin[origin == destination]] @ [1, 1j], 16))
    doors = LineCollection(
        [ends.reshape(-1, 2), *rings], colors="0.8", linewidths=max(1.5 * scale, 0.1), zorder=1
    )
    doors.set_rasterized(raster)
    axes.add_collection(doors, autolim=False)
    if not two_way.all() and not raster:
        start, stop = positions[origin[~two_way]], positions[destination[~two_way]]
        along = (stop - start) * 0.14 * spacing / np.maximum(np.hypot(*(stop - start).T), 1e-12)[:, None]
        axes.quiver(
            *((start + stop) / 2).T,
            *along.T,
            angles="xy",
            scale_units="xy",
            scale=1,
            units="xy",
            width=0.025 * spacing,
            headwidth=4,
            pivot="mid",
            color="0.45",
            zorder=1.1,
        )
    in_use = np.union1d(origin, destination)
    axes.scatter(
        positions[in_use, 0],
        positions[in_use, 1],
        s=14 * scale**2,
        color="0.65",
        linewidths=0,
        zorder=1.2,
        rasterized=raster,
    )
    if names and len(in_use) <= MOST_ROOMS_NAMED:
        for name, (x, y) in zip(maze.rooms[in_use], positions[in_use] + 0.08 * spacing, strict=True):
            axes.text(x, y, name[:14], fontsize=5, color="0.3", zorder=1.9, in_layout=False)
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    axes.set_axis_off()
    # Or matplotlib would still work out their ticks, each time that it places the title.
    axes.xaxis.set_visible(False)
    axes.yaxis.set_visible(False)
    return positions
