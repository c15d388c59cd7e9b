"""A few raw tracks and the floor under them, in the log's own units, for the figure that checks them.

The table has `part`, `participant`, `trial`, `x`, `y` and `radius`. Its parts are "kept" and "dropped" samples,
each room's "centre" in the maze's order, and the outlines of the "cells" and the "rim", in which NaN lifts the pen.
"""

import numpy as np
import pandas as pd

from wayfit.tracks.arena import half_extent
from wayfit.tracks.floor import ArenaFloor, Floor, GridFloor

MOST_TRIALS, MOST_SAMPLES, MOST_CELLS = 30, 1500, 3000
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])


def sample_tracks(
    steps: pd.DataFrame,
    rows: np.ndarray,
    trial: np.ndarray,
    used: np.ndarray,
    trials: pd.DataFrame,
    floor: Floor,
) -> pd.DataFrame:
    """`rows` are in the order walked, `trial` goes with them, and `used` marks the steps that were believed."""
    chosen = np.unique(np.linspace(0, len(trials) - 1, MOST_TRIALS).astype(trial.dtype))
    spans = zip(np.searchsorted(trial, chosen), np.searchsorted(trial, chosen, side="right"), strict=True)
    at = np.concatenate([np.arange(start, stop, -((start - stop) // MOST_SAMPLES)) for start, stop in spans])
    samples = pd.DataFrame(
        {
            "part": np.where(used[rows[at]], "kept", "dropped"),
            **{name: np.asarray(trials[name].array[trial[at]]) for name in ("participant", "trial")},
            **{axis: steps[axis].to_numpy()[rows[at]] for axis in "xy"},
        }
    )
    parts = [
        samples,
        _points("centre", floor.to_log(floor.centres)).assign(radius=floor.radii * floor.unit[0]),
    ]
    outline = None
    if isinstance(floor, GridFloor):
        outline = _SQUARE / 2
    elif isinstance(floor, ArenaFloor):
        outline, arena = _circle(6, np.pi / 6) / np.sqrt(3), floor.arena
        parts.append(
            _points("rim", arena.centre + half_extent(arena) * (_circle(180) if arena.radius else _SQUARE))
        )
    if outline is not None and len(cells := floor.centres[floor.radii == 0]) <= MOST_CELLS:
        corners = cells[:, None] + np.r_[outline, [[np.nan, np.nan]]]
        parts.append(_points("cells", floor.to_log(corners.reshape(-1, 2))))
    return pd.concat(parts, ignore_index=True)


def _circle(corners: int, turn: float = 0) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, corners + 1) + turn
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _points(part: str, points: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"part": part, "x": points[:, 0], "y": points[:, 1]})
