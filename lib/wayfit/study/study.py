"""A navigation study, read or simulated: later stages cannot tell which, but for a label."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from wayfit.study.maze import Maze

KINDS = ("free", "guided", "probe")
NO_GOAL = ""
ONLY_PHASE = "all"


@dataclass(frozen=True, eq=False)
class Study:
    maze: Maze
    goals: pd.DataFrame
    """goal, layout, room, all as names: one row for each room of each goal in each layout where it exists."""
    trials: pd.DataFrame
    """One row for each trial, a participant's together and in the order walked, with a default index.

    participant, phase, goal, environment: categorical text. The phases' categories are in the study's order.
    layout: categorical, with `maze.layouts` as its categories.
    kind: categorical, with `KINDS` as its categories.
    trial: an integer that rises through all of a participant's phases.
    n_visits: how many entries of `visits` are this trial's, at least 1.
    """
    visits: np.ndarray
    """The rooms visited (int32), trial after trial. Unless it is a probe, a trial ends at its first goal room."""
    simulated: bool = False

    @cached_property
    def first_visit(self) -> np.ndarray:
        """Where each trial starts in `visits`, and at the end their total."""
        return np.concatenate([[0], np.cumsum(self.trials["n_visits"].to_numpy(), dtype=np.int64)])

    @cached_property
    def first_trial(self) -> np.ndarray:
        """Where each participant starts in `trials`, and at the end their total."""
        codes = self.trials["participant"].cat.codes.to_numpy()
        return np.append(np.flatnonzero(np.diff(codes, prepend=-1)), len(codes))

    @cached_property
    def participants(self) -> list[str]:
        return self.trials["participant"].iloc[self.first_trial[:-1]].tolist()

    @property
    def phases(self) -> list[str]:
        return self.trials["phase"].cat.categories.tolist()

    def part(self, start: int, stop: int) -> "Study":
        """The participants in positions `start` up to `stop`."""
        first, last = self.first_trial[start], self.first_trial[stop]
        visits = self.visits[self.first_visit[first] : self.first_visit[last]]
        return replace(self, trials=self.trials.iloc[first:last].reset_index(drop=True), visits=visits)

    def batches(self, visits: int = 250_000) -> list["Study"]:
        """Runs of whole participants with about this many visits each. An empty study is one empty batch."""
        starts = np.flatnonzero(np.diff(self.first_visit[self.first_trial[:-1]] // visits, prepend=-1))
        return [self.part(*span) for span in pairwise([*starts, len(self.first_trial) - 1])] or [self]
