"""Why tracks do not fit their maze."""

import re

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.lookup import has_door
from wayfit.study.study import Study
from wayfit.tracks.floor import ROUNDING, Floor, floor_of

SAMPLES_TRIED = 200_000


def extent(steps: pd.DataFrame) -> str:
    (left, right), (low, high) = _bounds(steps).T
    return f"Nearly all of the samples have x from {left:.4g} to {right:.4g}, and y from {low:.4g} to {high:.4g}."


def check_axes(steps: pd.DataFrame, floor: Floor) -> None:
    """In Unity and other engines, y is the height and the floor is x and z."""
    label = steps.attrs["headers"].get("y", "y")
    others = {re.sub(*change, label.lower()) for change in (("y$", "z"), ("^y", "z"), ("z$", "y"))} - {
        label.lower()
    }
    if not (spare := [name for name in steps.attrs["all_headers"] if name.strip().lower() in others]):
        return
    if label.lower().endswith("z") and _bounds(steps)[:, 1].any():  # z is right, unless the scene is flat
        return
    across, along = np.diff(_bounds(steps), axis=0)[0] / np.abs(floor.unit)
    if along < min(1, across / 4) and np.ptp(floor.centres[:, 1]) > 0.5:
        raise InputError(
            f"`{label}` hardly changes, so it is probably the height. {extent(steps)} If the floor's other axis is "
            f"`{spare[0].strip()}`, set `columns: {{y: {spare[0].strip()}}}` under `data`. If `{label}` is right, "
            "remove or rename the other column."
        )


def likely_cause(
    steps: pd.DataFrame, rows: np.ndarray, trial: np.ndarray, design: Study, data: Data
) -> str | None:
    """Of many moves with no door. None unless the steps are tracks."""
    if data.zones:
        return (
            "Where zones overlap, the first under `zones` wins, so list small ones first. Every two zones that touch, "
            "or have only unmarked floor between them, need a door."
        )
    if not data.has_positions:
        return None
    floor = floor_of(design.maze, data)
    points = floor.from_log(steps[["x", "y"]].iloc[rows[:SAMPLES_TRIED]].to_numpy())
    known = np.isfinite(points).all(axis=1)
    points, trial = points[known], trial[:SAMPLES_TRIED][known]
    layout, goal = design.trials["layout"].cat.codes.to_numpy()[trial], design.trials["goal"].array[trial]
    follows, ends = trial[1:] == trial[:-1], floor.centres.min(axis=0) + floor.centres.max(axis=0)

    def misfit(points: np.ndarray) -> float:
        room, beyond = floor.locate(points, layout, goal)
        moves = np.flatnonzero(follows & (room[1:] != room[:-1]))
        doorless = ~has_door(design.maze, room[moves], room[moves + 1], layout[moves])
        return doorless.sum() / max(len(moves), 1) + (beyond > ROUNDING).mean()

    if len(points) > 1 and floor.has_walls:
        mirrored = np.column_stack([ends[0] - points[:, 0], ends[1] - points[:, 1]])
        flip = (
            "`rows_run` and the y of `origin`"
            if data.rooms is None
            else "the y of the centres in `data.rooms`"
        )
        readings = {
            f"y runs the other way: change {flip}": np.column_stack([points[:, 0], mirrored[:, 1]]),
            "x runs the other way: number the rooms from the other side": np.column_stack(
                [mirrored[:, 0], points[:, 1]]
            ),
            "x and y are swapped: swap them under `columns`": points[:, ::-1],
            "both axes run the other way: number the rooms from the opposite corner": mirrored,
        }
        scores = {cause: misfit(moved) for cause, moved in readings.items()}
        if scores[best := min(scores, key=lambda cause: scores[cause])] < misfit(points) / 3:
            return f"The tracks fit the maze if {best}."
    strides = np.hypot(*np.diff(points, axis=0)[follows].T)
    if len(strides) and np.quantile(strides, 0.9) > 1.2:
        return f"Samples are often more than a room apart: log more often, or check the rooms' size. {extent(steps)}"
    if not data.clean_tracks:
        return "With `clean_tracks: false`, a cut corner or a noisy sample skips rooms."
    return f"The tracks go through walls. Check the walls or doors, and where the rooms are. {extent(steps)}"


def _bounds(steps: pd.DataFrame) -> np.ndarray:
    some = steps[["x", "y"]].iloc[:: max(1, len(steps) // SAMPLES_TRIED)]
    return some.quantile([0.01, 0.99]).to_numpy()
