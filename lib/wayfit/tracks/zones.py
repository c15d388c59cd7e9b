"""Columns that say which zone the walker is in, to visits."""

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.columns import ZONE
from wayfit.study.lookup import has_door, in_goal
from wayfit.study.names import find
from wayfit.study.order import check_ties
from wayfit.study.routes import Routes
from wayfit.study.study import Study
from wayfit.study.visits import Visits
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import listed
from wayfit.tracks.floor import NOWHERE


def visits_of_zones(
    steps: pd.DataFrame, rows: np.ndarray, trial: np.ndarray, design: Study, data: Data, notices: Notices
) -> Visits:
    """`rows` are in the order walked, and `trial` goes with them."""
    trials, names = design.trials, pd.Index(list(data.zone_headers), dtype=str)
    if ((codes := find(names, design.maze.rooms)) < 0).any():
        raise InputError(
            f"`data.zones` has {listed(names[codes < 0])}, but the maze's rooms are {listed(design.maze.rooms)}. "
            "Write each zone as `room: header`."
        )
    room = np.full(len(rows), NOWHERE, np.int32)
    for name, code in zip(names[::-1], codes[::-1], strict=True):
        room[steps[ZONE + name].to_numpy()[rows] > 0] = code
    at = np.flatnonzero(room != NOWHERE)
    if not len(at):
        raise InputError(f"No row of {steps['file'].iloc[0]} is in any of `data.zones`.")
    notices.by_trial(Notice.NO_ZONE, trials, np.bincount(trial[room == NOWHERE], minlength=len(trials)))
    check_ties(steps, "time", rows[at], trial[at], room[at])
    at = at[_changes(trial[at], room[at])]
    if data.clean_tracks:
        noise = _flickers(
            design, trial[at], room[at], steps["time"].to_numpy()[rows[at]], data.shortest_visit
        )
        notices.by_trial(Notice.BOUNDARY_NOISE, trials, np.bincount(trial[at][noise], minlength=len(trials)))
        at = at[~noise]
        at = at[_changes(trial[at], room[at])]
    visits = Visits(trial[at], room[at], np.zeros(len(at), bool), rows[at])
    return _bridged(design, visits, room[at - 1] == NOWHERE, notices) if data.clean_tracks else visits


def _changes(trial: np.ndarray, room: np.ndarray) -> np.ndarray:
    return np.r_[True, (trial[1:] != trial[:-1]) | (room[1:] != room[:-1])]


def _flickers(
    design: Study, trial: np.ndarray, room: np.ndarray, time: np.ndarray, shortest: float
) -> np.ndarray:
    """Brief visits that end where they began. Finding the goal is never one."""
    returns = (trial[:-2] == trial[2:]) & (room[:-2] == room[2:])
    brief = np.r_[False, returns & (np.diff(time)[1:] < shortest * (1 - 1e-9)), False][: len(room)]
    return brief & ~(in_goal(design, trial, room) & (design.trials["kind"] != "probe").to_numpy()[trial])


def _bridged(design: Study, visits: Visits, after_gap: np.ndarray, notices: Notices) -> Visits:
    """Where the walker was in no zone and comes back in one that no door leads to, guess the shortest way."""
    layout, before = design.trials["layout"].cat.codes.to_numpy()[visits.trial], np.roll(visits.room, 1)
    follows = np.r_[False, visits.trial[1:] == visits.trial[:-1]]
    skips = np.flatnonzero(follows & after_gap & ~has_door(design.maze, before, visits.room, layout))
    # If that is common, the maze is more likely wrong, and the moves are reported as having no door.
    if len(skips) > max(2, follows.sum() / 5):
        return visits
    routes = Routes(design.maze)
    ways = {
        at: found[0]
        for at in skips.tolist()
        if (found := routes.shortest(layout[at], before[at], visits.room[at]))
    }
    visits.guessed[list(ways)] = True
    visits = visits.through(ways)
    counts = np.bincount(visits.trial[visits.guessed], minlength=len(design.trials))
    notices.by_trial(Notice.GUESSED, design.trials, counts)
    return visits
