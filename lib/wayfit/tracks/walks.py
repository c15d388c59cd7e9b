"""Logged positions to visits."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.lookup import goal_rooms, in_goal
from wayfit.study.order import check_ties
from wayfit.study.study import Study
from wayfit.study.visits import Visits
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems, place
from wayfit.tracks.boundaries import Runs, Ways
from wayfit.tracks.causes import check_axes, extent, likely_cause
from wayfit.tracks.floor import ROUNDING, Floor, floor_of
from wayfit.tracks.gaps import visits_of_runs
from wayfit.tracks.jumps import is_code_for_lost, is_spike
from wayfit.tracks.sample import sample_tracks
from wayfit.tracks.track import Track

SAMPLES_AT_ONCE = 200_000
MOST_FAR_OUTSIDE = 0.1
MOST_GUESSED = 0.5
FEWEST_TO_JUDGE = 50


class _Tally:
    """Counts by trial for each notice."""

    def __init__(self, trials: int) -> None:
        self.counts: dict[Notice, np.ndarray] = defaultdict(lambda: np.zeros(trials, int))

    def add(self, notice: Notice, trial: np.ndarray, count: np.ndarray | int = 1) -> None:
        np.add.at(self.counts[notice], trial, count)


def visits_of_tracks(
    steps: pd.DataFrame, rows: np.ndarray, trial: np.ndarray, design: Study, data: Data, notices: Notices
) -> tuple[Visits, pd.DataFrame]:
    """`rows` are in the order walked, and `trial` goes with them. Also gives `Study.track_sample`."""
    floor, tally = floor_of(design.maze, data), _Tally(len(design.trials))
    ways, layout = Ways(floor, goal_rooms(design)), design.trials["layout"].cat.codes.to_numpy()
    check_axes(steps, floor)
    used, parts, outside = np.zeros(len(steps), bool), [], []
    for span in _spans(trial, design.trials["participant"].cat.codes.to_numpy()):
        track, beyond = _believable(steps, rows[span], trial[span], design, floor, data, tally)
        outside.append(beyond)
        if not len(track):
            continue
        used[track.row] = True
        runs = Runs(track, ways, layout)
        if data.clean_tracks:
            parts.append(_cleaned(runs, design, tally))
        else:
            parts.append(Visits(runs.trial, runs.room, np.zeros(len(runs.room), bool), track.row[runs.first]))
    _check_outside(steps, np.concatenate(outside), used, floor, data)
    if not parts:
        raise InputError(f"{steps['file'].iloc[0]} has no row with both an x and a y that can be used.")
    visits = Visits(*map(np.concatenate, zip(*parts, strict=True)))
    moves = len(visits.trial) - len(np.unique(visits.trial))
    if not moves and len(steps) >= FEWEST_TO_JUDGE:
        raise InputError(
            f"No track ever leaves its first room. Is the maze in the tracks' units? {extent(steps)}"
        )
    if (guessed := int(visits.guessed.sum())) > MOST_GUESSED * moves and moves >= FEWEST_TO_JUDGE:
        cause = likely_cause(steps, rows, trial, design, data)
        raise InputError(f"{guessed:,} of {moves:,} moves would have to be guessed. {cause}")
    for notice, counts in tally.counts.items():
        notices.by_trial(notice, design.trials, counts)
    return visits, sample_tracks(steps, rows, trial, used, design.trials, floor)


def _spans(trial: np.ndarray, person_of_trial: np.ndarray) -> Iterator[slice]:
    """Each participant's samples, in several runs of whole trials if there are very many."""
    first = np.searchsorted(trial, np.arange(len(person_of_trial)))
    opens = np.diff(person_of_trial, prepend=-1) != 0
    piece = (first - np.maximum.accumulate(first * opens)) // SAMPLES_AT_ONCE
    starts = first[opens | (np.diff(piece, prepend=0) != 0)]
    return (slice(*ends) for ends in pairwise([*starts.tolist(), len(trial)]))


def _believable(
    steps: pd.DataFrame,
    rows: np.ndarray,
    trial: np.ndarray,
    design: Study,
    floor: Floor,
    data: Data,
    tally: _Tally,
) -> tuple[Track, np.ndarray]:
    """The samples at which the walker was, and the rows of any outside the maze."""
    logged = np.column_stack([steps[axis].to_numpy()[rows] for axis in "xy"])
    known = ~(np.isnan(logged[:, 0]) | np.isnan(logged[:, 1]))
    tally.add(Notice.NO_POSITION, trial[~known])
    if "likelihood" in steps:
        unlikely = known & (steps["likelihood"].to_numpy()[rows] < data.least_likelihood)
        tally.add(Notice.UNLIKELY, trial[unlikely])
        known &= ~unlikely
    at = np.flatnonzero(known)
    rows, trial, logged = rows[at], trial[at], logged[at]
    points = np.clip(floor.from_log(logged), -1e9, 1e9)
    if not len(at):
        return Track(rows, at, trial, at, points, at), rows
    layout, goal = design.trials["layout"].cat.codes.to_numpy(), design.trials["goal"].array
    room, beyond = floor.locate(points, layout[trial], goal[trial])
    check_ties(steps, "time", rows, trial, room)
    track = Track(rows, at, trial, steps["time"].to_numpy()[rows], points, room)
    if data.clean_tracks:
        jumps = is_code_for_lost(track, logged)
        if not jumps.all():
            jumps[~jumps] = is_spike(track.keep(~jumps))
        tally.add(Notice.JUMP, trial[jumps])
        track, beyond = track.keep(~jumps), beyond[~jumps]
    outside = beyond > ROUNDING
    far = outside & (beyond > floor.reach)
    tally.add(Notice.OUTSIDE, track.trial[far])
    tally.add(Notice.PAST_RIM, track.trial[outside & ~far])
    return track.keep(~far), track.row[outside]


def _cleaned(runs: Runs, design: Study, tally: _Tally) -> Visits:
    runs.settle(in_goal(design, runs.trial, runs.logged))
    visits, filled = visits_of_runs(runs)
    tally.add(Notice.BEYOND_WALL, runs.trial[runs.through_wall], (runs.stop - runs.first)[runs.through_wall])
    tally.add(Notice.FILLED_IN, filled)
    tally.add(Notice.GUESSED, visits.trial[visits.guessed])
    doubted = (runs.room != runs.logged) & ~runs.through_wall
    # A corner that was cut is within the noise too, but stays in the walk.
    key = runs.trial.astype(np.int64) * len(design.maze.rooms) + runs.logged
    onward = np.roll(runs.logged, 1) != np.roll(runs.logged, -1)
    kept = onward & np.isin(key, visits.trial.astype(np.int64) * len(design.maze.rooms) + visits.room)
    tally.add(Notice.BOUNDARY_NOISE, runs.trial[doubted & ~(kept & runs.follows & np.roll(runs.follows, -1))])
    return visits


def _check_outside(
    steps: pd.DataFrame, outside: np.ndarray, used: np.ndarray, floor: Floor, data: Data
) -> None:
    """A few samples outside are the tracker's errors. Many, even if they are one participant's, are the config's."""
    if not len(outside):
        return
    person, far = steps["participant"].cat.codes.to_numpy(), outside[~used[outside]]
    people = len(steps["participant"].cat.categories)
    inside = sum(np.bincount(person[part][used[part]], minlength=people) for part in _slices(len(used)))
    lost = np.bincount(person[far], minlength=people)
    wrong = far[(lost > 3 * MOST_FAR_OUTSIDE * (inside + lost))[person[far]]]
    total = used.sum() + len(far)
    if len(far) > (MOST_FAR_OUTSIDE if data.clean_tracks else 0) * total:
        wrong = far
    elif len(outside) > floor.most_outside * total and total >= FEWEST_TO_JUDGE:
        wrong = outside
    problems = Problems()
    problems.add_rows(
        wrong,
        lambda row: (
            f"{place(steps, row)}: x = {steps['x'].iloc[row]:g}, y = {steps['y'].iloc[row]:g} is {floor.advice}"
        ),
    )
    if problems:
        problems.add(extent(steps))
    problems.stop_if_any()


def _slices(length: int) -> Iterator[slice]:
    return (slice(start, start + SAMPLES_AT_ONCE) for start in range(0, length, SAMPLES_AT_ONCE))
