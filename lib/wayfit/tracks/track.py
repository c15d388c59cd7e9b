"""One participant's samples, and how they usually move."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

LEAST_MARGIN, MOST_MARGIN = 0.05, 0.25
DEVIATIONS = 5


@dataclass(frozen=True, eq=False)
class Track:
    """Samples in the order walked. Lengths are in rooms, and times in the log's own unit, whatever that is."""

    row: np.ndarray
    place: np.ndarray
    """Each sample's position among all of them, the lost ones included."""
    trial: np.ndarray
    time: np.ndarray
    points: np.ndarray
    room: np.ndarray

    def __len__(self) -> int:
        return len(self.row)

    def keep(self, kept: np.ndarray) -> Track:
        if kept.all():
            return self
        return Track(
            *(each[kept] for each in (self.row, self.place, self.trial, self.time, self.points, self.room))
        )

    @cached_property
    def follows(self) -> np.ndarray:
        """By sample: whether the one before is of the same trial."""
        return np.r_[False, self.trial[1:] == self.trial[:-1]]

    @cached_property
    def stride(self) -> np.ndarray:
        """By sample: its distance from the one before, and 0 for a trial's first."""
        return np.r_[0, np.hypot(*np.diff(self.points, axis=0).T)] * self.follows

    @cached_property
    def interval(self) -> np.ndarray:
        return np.r_[0, np.diff(self.time)] * self.follows

    @cached_property
    def ticks(self) -> np.ndarray:
        """By sample: how many of the usual intervals have passed since the one before, and at least 1."""
        by_clock = self.interval / (quantile(self.interval[self.interval > 0], 0.5) or 1)
        return np.maximum(by_clock, np.maximum(np.r_[1, np.diff(self.place)], 1))

    @cached_property
    def first_of_run(self) -> np.ndarray:
        """Where each run of samples in one room starts."""
        return np.flatnonzero(~self.follows | (self.room != np.roll(self.room, 1)))

    @cached_property
    def usual_strides(self) -> np.ndarray:
        """The quartiles of the distance covered in a usual interval, when there is any."""
        moving = self.stride > 0
        strides = self.stride[moving] / self.ticks[moving]
        return np.quantile(strides, [0.25, 0.5, 0.75]) if len(strides) else np.zeros(3)

    @cached_property
    def margin(self) -> float:
        """How far past a boundary a sample must be for noise not to explain it."""
        if self.usual_strides[0] > MOST_MARGIN:  # so few samples a room that their scatter is the walk itself
            return LEAST_MARGIN
        # Second differences cancel steady motion. Of Gaussian noise, their length has a median of 2.885 SD.
        moving = self.stride > 0
        even = np.abs(np.diff(self.ticks[moving]))[1:] < 0.5
        noise = quantile(np.hypot(*np.diff(self.points[moving], 2, axis=0).T)[even], 0.5) / 2.885
        return float(np.clip(DEVIATIONS * noise, LEAST_MARGIN, MOST_MARGIN))


def quantile(values: np.ndarray, share: float) -> float:
    return float(np.quantile(values, share)) if len(values) else 0.0
