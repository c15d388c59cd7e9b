"""A navigation study, read or simulated: later stages cannot tell which, but for a label."""

from dataclasses import dataclass, field, replace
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
    guessed: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    """By visit: the move into it was not seen, so it teaches but is not scored. Empty where none is guessed."""
    goals_known: bool = False
    """Whether walkers know where a goal is before they have found it."""
    factor_levels: pd.DataFrame = field(default_factory=pd.DataFrame)
    """What `factors` is taken from. It may have rows for phases that this study no longer has."""
    track_sample: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Where the walks came from positions: some of those, to draw. See `tracks/sample.py`."""

    def __post_init__(self) -> None:
        if len(self.guessed) not in (0, len(self.visits)):
            raise ValueError("`guessed` belongs to other visits. Use `take_trials` or `with_walks`.")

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

    @cached_property
    def n_environments(self) -> int:
        return len(self.trials["environment"].cat.categories)

    @property
    def phases(self) -> list[str]:
        return self.trials["phase"].cat.categories.tolist()

    @property
    def factors(self) -> pd.DataFrame:
        """Indexed by phase, with a categorical column for each crossed factor. Without any, it has no columns."""
        return self.factor_levels.reindex(pd.Index(self.phases, dtype=str))

    @property
    def scored_trials(self) -> np.ndarray:
        """By trial: whether its choices count in a likelihood. The others only teach."""
        return ((self.trials["kind"] != "guided") & (self.trials["goal"] != NO_GOAL)).to_numpy()

    @property
    def searches(self) -> np.ndarray:
        """By trial: whether it is scored and ends on finding the goal, as a probe does not."""
        return self.scored_trials & (self.trials["kind"] != "probe").to_numpy()

    @property
    def guessed_moves(self) -> np.ndarray:
        """By move, which is every visit but a trial's first: whether it was guessed."""
        if not len(self.guessed):
            return np.zeros(len(self.visits) - len(self.trials), bool)
        return np.delete(self.guessed, self.first_visit[:-1])

    @property
    def trials_with_guesses(self) -> np.ndarray:
        """By trial: whether a move was guessed, so that the walk's true length is not known."""
        if not len(self.guessed):
            return np.zeros(len(self.trials), bool)
        return np.logical_or.reduceat(self.guessed, self.first_visit[:-1])

    def with_walks(self, n_visits: np.ndarray, visits: np.ndarray) -> Study:
        """The same trials with other walks, of which no move is guessed."""
        trials = self.trials.assign(n_visits=n_visits)
        return replace(self, trials=trials, visits=visits, guessed=np.zeros(0, bool))

    def take_trials(self, rows: np.ndarray) -> Study:
        """The trials that a mask marks, or those at these positions, which may repeat, with their walks."""
        rows = np.arange(len(self.trials))[rows]
        lengths = np.diff(self.first_visit)[rows]
        shift = self.first_visit[rows] - (np.cumsum(lengths) - lengths)
        return self._cut(rows, np.repeat(shift, lengths) + np.arange(lengths.sum()))

    def select(self, wanted: np.ndarray) -> Study:
        """The participants that a mask over `participants` marks."""
        return self.take_trials(np.repeat(np.asarray(wanted, bool), np.diff(self.first_trial)))

    def part(self, start: int, stop: int) -> Study:
        """The participants in positions `start` up to `stop`."""
        first, last = self.first_trial[start], self.first_trial[stop]
        return self._cut(slice(first, last), slice(self.first_visit[first], self.first_visit[last]))

    def batches(self, visits: int = 250_000) -> list[Study]:
        """Runs of whole participants with about this many visits each. An empty study is one empty batch."""
        starts = np.flatnonzero(np.diff(self.first_visit[self.first_trial[:-1]] // visits, prepend=-1))
        return [self.part(*span) for span in pairwise([*starts, len(self.first_trial) - 1])] or [self]

    def _cut(self, trials: slice | np.ndarray, visits: slice | np.ndarray) -> Study:
        return replace(
            self,
            trials=self.trials.iloc[trials].reset_index(drop=True),
            visits=self.visits[visits],
            guessed=self.guessed[visits] if len(self.guessed) else self.guessed,
        )
