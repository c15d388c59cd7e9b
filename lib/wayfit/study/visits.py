"""Rows of rooms to visits, whether a row is a room, a move or a whole walk."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.study.maze import Maze
from wayfit.study.names import A_ROOM, find, look_up
from wayfit.study.order import check_ties
from wayfit.tables.missing import is_missing
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems

MOST_GAPS = 0.2
"""Where more of the intervals than this are uneven, the steps are times and not a count."""
_A_CLOCK = re.compile(r"time|sec|ms\b|frame|sample|onset|clock|^t$", re.IGNORECASE)
_BETWEEN_ROOMS = (
    r"\s*(?:-+>|→|=>|>)\s*",
    r"\s*;\s*",
    r"\s*,\s*",
    r"\s*\|\s*",
    r"\s*-\s*",
    r"\s+",
    r"\s*/\s*",
    "_",
)


class Visits(NamedTuple):
    """In the order walked."""

    trial: np.ndarray
    room: np.ndarray
    guessed: np.ndarray
    row: np.ndarray
    """The row of the steps that each came from, for messages."""

    def take(self, which: np.ndarray) -> Visits:
        return Visits(*(values[which] for values in self))

    def through(self, ways: Mapping[int, Sequence[int]]) -> Visits:
        """Some visits, by rising position, replaced with the rooms that lead up to them and include them."""
        lengths = np.ones(len(self.room), int)
        lengths[list(ways)] = [len(way) for way in ways.values()]
        visits = self.take(np.repeat(np.arange(len(lengths)), lengths))
        visits.room[np.repeat(lengths > 1, lengths)] = [
            room for way in ways.values() if len(way) > 1 for room in way
        ]
        return visits


def spread_paths(steps: pd.DataFrame, maze: Maze) -> pd.DataFrame:
    """A row for each room of each path, such as 1-2-3, "Hall > Shop", [1, 2, 3] or c(1, 2, 3)."""
    paths = pd.Series(steps["path"].cat.categories).str.replace(
        r"(?s)^(?:c?\(|\[)(.*)[)\]]$", r"\1", regex=True
    )
    readings = []
    for separator in _BETWEEN_ROOMS:
        rooms = paths.str.strip().str.split(separator, regex=True).explode().astype(str).str.strip(" \"'")
        rooms = rooms[(rooms != "") | ~rooms.index.duplicated()]
        codes, names = pd.factorize(rooms)
        readings.append(((find(names, maze.rooms) >= 0)[codes].mean(), rooms))
        if readings[-1][0] == 1:
            break
    rooms = max(readings, key=lambda reading: reading[0])[1]
    path = steps["path"].cat.codes.to_numpy()
    lengths, first = np.bincount(rooms.index)[path], np.searchsorted(rooms.index, path)
    spread = steps.drop(columns="path").iloc[np.repeat(np.arange(len(steps)), lengths)].reset_index(drop=True)
    spread["step"] = np.arange(len(spread)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    spread["room"] = pd.Categorical(rooms).take(np.repeat(first, lengths) + spread["step"].to_numpy())
    spread.attrs["headers"]["room"] = steps.attrs["headers"]["path"]
    return spread


def code_rooms(steps: pd.DataFrame, maze: Maze, problems: Problems) -> None:
    """Replace the rooms' names with their positions in the maze. A last move may have no next room, which is -1."""
    if "next_room" in steps:
        names = steps["next_room"].cat.categories
        given = ~(is_missing(names) & (find(names, maze.rooms) < 0))[steps["next_room"].cat.codes.to_numpy()]
        following = np.full(len(steps), -1, np.int32)
        following[given] = look_up(steps[given], "next_room", maze.rooms, A_ROOM, problems)
        steps["next_room"] = following
    steps["room"] = look_up(steps, "room", maze.rooms, A_ROOM, problems)


def visits_of_rows(
    steps: pd.DataFrame, rows: np.ndarray, trial: np.ndarray, trials: pd.DataFrame, notices: Notices
) -> Visits:
    """`rows` are in the order walked, and `trial` goes with them."""
    check_ties(steps, "step", rows, trial)
    room = steps["room"].to_numpy()[rows]
    after_gap = _after_gaps(steps, rows, trial, room, trials["participant"].cat.codes.to_numpy())
    visits = Visits(trial, room, after_gap, rows)
    if "next_room" in steps:
        visits = _with_ends(visits, steps["next_room"].to_numpy()[rows])
    notices.by_trial(
        Notice.STEP_GAP, trials, np.bincount(visits.trial[visits.guessed], minlength=len(trials))
    )
    if "guessed" in steps:
        marked = steps["guessed"].to_numpy()[visits.row] > 0
        notices.by_trial(Notice.GUESSED, trials, np.bincount(visits.trial[marked], minlength=len(trials)))
        visits.guessed[marked] = True
    return visits


def _with_ends(moves: Visits, next_room: np.ndarray) -> Visits:
    """Add each move's end where the next row does not start from it: last in its trial, or before a gap."""
    goes_on = np.r_[moves.trial[1:] == moves.trial[:-1], False]
    ends = (next_room >= 0) & ~(goes_on & (np.roll(moves.room, -1) == next_room))
    moves.guessed[1:] |= (ends & goes_on)[:-1]
    visits = moves.take(np.repeat(np.arange(len(ends)), 1 + ends))
    added = np.cumsum(1 + ends)[ends] - 1
    visits.room[added], visits.guessed[added] = next_room[ends], False
    return visits


def _after_gaps(
    steps: pd.DataFrame, rows: np.ndarray, trial: np.ndarray, room: np.ndarray, person_of_trial: np.ndarray
) -> np.ndarray:
    """The visits before which a count of steps skips some. Times, and a count in tens, say, have no gaps."""
    after, header = np.zeros(len(rows), bool), steps.attrs["headers"].get("step")
    step, within = steps["step"].to_numpy()[rows], trial[1:] == trial[:-1]
    sampled = (room[1:] == room[:-1])[within].sum() > within.sum() / 2
    if header is None or _A_CLOCK.search(header) or sampled or (step % 1).any():
        return after
    intervals = np.diff(step)[within]
    if len(intervals) and intervals.min() < intervals.max():
        # Each participant's log may have been written by another program.
        intervals, of_trial = pd.Series(intervals), trial[1:][within]
        person = person_of_trial[of_trial]
        unit = intervals.groupby(person).transform("min")
        by_trial = intervals.groupby(of_trial)
        even = (by_trial.transform("min") == by_trial.transform("max")) & (by_trial.transform("size") > 2)
        skips = (intervals > unit) & ~even
        few = (skips.groupby(person).transform("mean") <= MOST_GAPS) | (
            (unit == 1) & (skips.groupby(person).transform("sum") <= 2)
        )
        after[1:][within] = skips & few & (intervals % unit == 0).groupby(person).transform("all")
    first = np.flatnonzero(np.r_[True, ~within])
    if (step[first] == (usual := step[first].min())).mean() >= 1 - MOST_GAPS and len(first) > 1:
        late = pd.Series(step[first] > usual)
        after[first] = late & (late.groupby(person_of_trial[trial[first]]).transform("mean") <= 0.5)
    return after
