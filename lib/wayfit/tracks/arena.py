"""Open space tiled with hexagons, in which a goal is a round room of its own size."""

import numpy as np
import pandas as pd
lazy from scipy.spatial import KDTree  # slow to import, and only tracks need it

from wayfit.config.data import Arena, Data, Place
from wayfit.errors import InputError
from wayfit.study.layouts import named_layouts, read_by_layout
from wayfit.study.limits import MOST_DOORS_IN_ALL_LAYOUTS, MOST_ROOMS, refuse_past
from wayfit.study.maze import Maze
from wayfit.tables.header import as_seen
from wayfit.tables.notices import Notices
from wayfit.tables.read import Column

ROW_HEIGHT = np.sqrt(3) / 2
_AROUND = np.exp(2j * np.pi * (np.arange(720) + 0.5) / 720)


def read_places(data: Data, notices: Notices) -> pd.DataFrame:
    """goal, layout, x, y, radius and the name of its `room`. A place with a blank layout is in every layout."""
    if isinstance(data.goals, dict):
        rows = [
            (as_seen(goal), as_seen(place.layout), *place.centre, place.radius)
            for goal, places in data.goals.items()
            for place in (places if isinstance(places, list) else [places])
            if isinstance(place, Place)
        ]
        table = pd.DataFrame(rows, columns=["goal", "layout", "x", "y", "radius"])
    else:
        assert data.goals is not None
        columns = [Column("goal"), *(Column(name, "number") for name in ("x", "y", "radius"))]
        table = read_by_layout(data.goals, "goals", columns, data, notices)
        if (table["radius"] <= 0).any():
            raise InputError(f"Every `radius` in {table['file'].iloc[0]} should be above 0.")
    places = (
        table[["goal", "layout", "x", "y", "radius"]].astype({"goal": str, "layout": str}).drop_duplicates()
    )
    places = places.sort_values(list(places), ignore_index=True).astype({"layout": "category"})
    # A goal that is at one place in several layouts is one room. Cells have numbers for names.
    first = ~places.duplicated(["goal", "x", "y", "radius"])
    number = (
        first.groupby(places["goal"]).cumsum().groupby([places[key] for key in ("goal", "x", "y", "radius")])
    )
    name = places["goal"].mask(places["goal"].str.isdigit(), "goal " + places["goal"])
    several = first.groupby(places["goal"]).transform("sum") > 1
    return places.assign(room=name.mask(several, name + " #" + number.transform("first").astype(str)))


def beyond_rim(arena: Arena, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How far each point is outside, and the nearest point that is not."""
    offsets = points - arena.centre
    if arena.radius is not None:
        inside = offsets * (arena.radius / np.maximum(np.hypot(*offsets.T), arena.radius))[:, None]
    else:
        inside = np.clip(offsets, -half_extent(arena), half_extent(arena))
    return np.hypot(*(offsets - inside).T), inside + arena.centre


def half_extent(arena: Arena) -> np.ndarray:
    return np.array(arena.size) / 2 if arena.size else np.full(2, arena.radius)


def tile_arena(arena: Arena, places: pd.DataFrame) -> tuple[Maze, pd.DataFrame]:
    """The maze, with positions in the tracks' units, and the goals as in `Study.goals`."""
    cells = _hexagons(arena)
    layouts = named_layouts(places) if (places["layout"] != "").any() else pd.Index([""], dtype=str)
    refuse_past(
        MOST_DOORS_IN_ALL_LAYOUTS, 6 * len(cells) * len(layouts), "doors times layouts", "Use larger cells."
    )
    discs = places.drop_duplicates("room", ignore_index=True)
    centres, radii = discs[["x", "y"]].to_numpy(), discs["radius"].to_numpy()
    if (outside := beyond_rim(arena, centres)[0] > radii).any():
        first = discs[outside].iloc[0]
        raise InputError(
            f"The goal {first['goal']}, at ({first['x']:g}, {first['y']:g}), is outside `data.arena`. Give both in "
            "the tracks' own units."
        )
    tree = KDTree(cells)
    neighbours = tree.query_pairs(1.01 * arena.cell_size, output_type="ndarray")
    # A goal has a door to each cell that its edge runs through, and hides those that lie wholly under it.
    shores, hidden = [], []
    for centre, radius in zip(centres, radii, strict=True):
        edge = centre + radius * np.column_stack([_AROUND.real, _AROUND.imag])
        shores.append(np.unique(tree.query(beyond_rim(arena, edge)[1])[1]))
        hidden.append(np.setdiff1d(tree.query_ball_point(centre, radius), shores[-1]))

    doors, goals = [], []
    for code, layout in enumerate(layouts):
        present = places[places["layout"].isin(["", layout])].drop_duplicates("room")
        goals.append(present[["goal", "room"]].assign(layout=layout))
        here = pd.Index(discs["room"]).get_indexer(present["room"])
        pairs = [
            neighbours,
            *(np.column_stack([shores[at], np.full(len(shores[at]), len(cells) + at)]) for at in here),
        ]
        touching = np.hypot(*(centres[here] - centres[here, None]).T) < radii[here] + radii[here, None]
        pairs.append(len(cells) + here[np.argwhere(np.triu(touching, 1))])
        ends = np.concatenate(pairs)
        ends = ends[~np.isin(ends, np.concatenate([hidden[at] for at in here])).any(axis=1)]
        doors.append(np.column_stack([np.r_[ends, ends[:, ::-1]], np.full(2 * len(ends), code)]))
    every = np.concatenate(doors)
    used, ends = np.unique(every[:, :2], return_inverse=True)
    names = pd.Index([*map(str, range(1, len(cells) + 1)), *discs["room"]], dtype=str)[used]
    origin, destination = ends.reshape(-1, 2).T
    maze = Maze.from_doors(
        names, layouts, origin, destination, every[:, 2], positions=np.r_[cells, centres][used]
    )
    return maze, pd.concat(goals).sort_values("goal", kind="stable", ignore_index=True)[
        ["goal", "layout", "room"]
    ]


def _hexagons(arena: Arena) -> np.ndarray:
    """The centres that lie in the arena, row by row, with one in its middle."""
    across, down = np.floor(half_extent(arena) / arena.cell_size / [1, ROW_HEIGHT] + 1e-9).tolist()
    advice = "`cell_size` is in the same units as the arena, and should be about a body's length."
    refuse_past(MOST_ROOMS, int(min((2 * across + 1) * (2 * down + 1), 1e18)), "cells in the arena", advice)
    row, column = np.mgrid[-down : down + 1, -across - 1 : across + 1].reshape(2, -1)
    centres = np.column_stack([column + row % 2 / 2, row * ROW_HEIGHT]) * arena.cell_size + arena.centre
    centres = centres[beyond_rim(arena, centres)[0] < 1e-9 * arena.cell_size]
    if len(centres) < 3:
        raise InputError(f"`data.arena` has room for only one cell. {advice}")
    return centres
