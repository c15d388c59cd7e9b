"""What the log says of each trial's end overrides what its rooms suggest."""

import numpy as np
import pandas as pd

from wayfit.errors import InputError
from wayfit.study.lookup import goal_rooms, in_goal
from wayfit.study.routes import Routes
from wayfit.study.study import NO_GOAL, Study
from wayfit.study.visits import Visits
from wayfit.tables.notices import Notice, Notices

FEWEST_TO_JUDGE = 6


def stated_outcomes(steps: pd.DataFrame, trial_of_row: np.ndarray, n_trials: int) -> np.ndarray:
    """By trial: 1 if it was rewarded, 0 if not, and NaN where the log does not say. One row may say it for all."""

    def ever(column: str) -> np.ndarray:
        if column not in steps:
            return np.full(n_trials, np.nan)
        highest = steps[column].groupby(trial_of_row).max().to_numpy()
        return np.where(np.isnan(highest), np.nan, highest > 0)

    rewarded = ever("rewarded")
    return np.where(np.isnan(rewarded), 1 - ever("timed_out"), rewarded)


def apply_outcomes(design: Study, visits: Visits, rewarded: np.ndarray, notices: Notices) -> Visits:
    """`design` has the trials, whose kinds this may change."""
    trials = design.trials
    if np.isnan(rewarded).all():
        return visits
    at_goal = in_goal(design, visits.trial, visits.room)
    arrives = np.bincount(visits.trial[at_goal], minlength=len(trials)) > 0
    walked = np.bincount(visits.trial, minlength=len(trials)) > 0
    judged = (
        ((trials["kind"] != "probe") & (trials["goal"] != NO_GOAL)).to_numpy() & ~np.isnan(rewarded) & walked
    )
    passed, short = judged & arrives & (rewarded == 0), judged & ~arrives & (rewarded == 1)
    # A goal may pay only some of the time, but nothing else pays.
    wrong = int((passed | short).sum())
    if (short.sum() > judged.sum() / 2 or wrong > 0.9 * judged.sum()) and judged.sum() >= FEWEST_TO_JUDGE:
        raise InputError(
            f"In {wrong:,} of {judged.sum():,} trials, the `rewarded` or `timed_out` column contradicts the walk: "
            f"{passed.sum():,} reach the goal unrewarded, and {short.sum():,} are rewarded elsewhere. Check where the "
            "goals are, and that the column is not the other way round. `columns: {rewarded: null}` ignores it."
        )
    notices.about(Notice.NOT_REWARDED, trials[passed])
    guided = (trials["kind"] == "guided").to_numpy()
    trials.loc[passed & ~guided, "kind"] = "probe"
    # A guided trial cannot be a probe, so it stops short of the goal.
    arrived = pd.Series(at_goal).groupby(visits.trial).cummax().to_numpy()
    follows = np.diff(visits.trial, prepend=-1) == 0
    visits = visits.take(~(arrived & follows & (passed & guided)[visits.trial]))
    return _walk_on(design, visits, np.flatnonzero(short), notices)


def _walk_on(design: Study, visits: Visits, short: np.ndarray, notices: Notices) -> Visits:
    """These trials ended in the goal, so the shortest way there is added, as a guess."""
    routes = Routes(design.maze)
    last = np.searchsorted(visits.trial, short, side="right") - 1
    layout, rooms_of_goal, ways = design.trials["layout"].cat.codes.to_numpy(), goal_rooms(design), []
    for trial, room in zip(short, visits.room[last], strict=True):
        found = routes.to_any(layout[trial], room, rooms_of_goal[trial])
        ways.append(found[0] if found else (min(rooms_of_goal[trial]),))
    lengths = np.array([len(way) for way in ways], int)
    notices.about(Notice.REWARDED_ELSEWHERE, design.trials.iloc[short], lengths)
    added = np.repeat(last, lengths)
    new: tuple = (visits.trial[added], [room for way in ways for room in way], True, visits.row[added])
    return Visits(*(np.insert(values, added + 1, more) for values, more in zip(visits, new, strict=True)))
