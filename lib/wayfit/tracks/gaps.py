"""Rooms that were crossed between two samples are filled in. Where that is a guess, the moves are marked."""

from math import dist

import numpy as np

from wayfit.study.lookup import has_door
from wayfit.study.visits import Visits
from wayfit.tracks.boundaries import Runs
from wayfit.tracks.jumps import LEAST_JUMP

LOST_TICKS = 1.75
"""An interval this many times the usual one has lost a sample."""
DETOUR = 2
"""In time for this many moves, a walker could have gone elsewhere unseen."""


def visits_of_runs(runs: Runs) -> tuple[Visits, np.ndarray]:
    """The visits, and the trial of each that was filled in for certain with no sample in it."""
    track = runs.track
    run = np.flatnonzero(~runs.follows | (runs.room != np.roll(runs.room, 1)))
    room, sample, follows, layout = runs.room[run], runs.first[run], runs.follows[run], runs.layout[run]
    before = np.roll(room, 1)
    pace = follows.sum() / max(track.ticks[track.follows].sum(), 1)  # moves in a usual interval
    # A log that is silent while the walker stands still has lost nothing.
    unseen = (np.r_[1, np.diff(track.place)][sample] > 1) | (
        track.stride[sample] > max(LEAST_JUMP, 2 * track.usual_strides[2])
    )
    ticks = track.ticks[sample]
    guessed = follows & unseen & (ticks > DETOUR + 0.5) & (ticks * pace > DETOUR + 0.5)

    ways, filled = {}, []
    for visit in np.flatnonzero(follows & ~has_door(runs.floor.maze, before, room, layout)).tolist():
        way, certain, unsampled = _way_into(runs, run[visit - 1], run[visit], pace)
        if way:
            ways[visit], guessed[visit] = way, guessed[visit] or not certain
            filled += [runs.trial[run[visit]]] * (0 if guessed[visit] else unsampled)
    return Visits(runs.trial[run], room, guessed, track.row[sample]).through(ways), np.array(filled, int)


def _way_into(runs: Runs, previous: int, run: int, pace: float) -> tuple[tuple[int, ...], bool, int]:
    """The rooms from one visit to the next, whether they are certain, and how many of them have no sample.

    There are none if a wall is in the way, and there was no time to go around it.
    """
    track, routes, centres = runs.track, runs.ways.routes, runs.floor.centres
    start, end, layout = int(runs.room[previous]), int(runs.room[run]), int(runs.layout[run])
    left = run - 1
    while left > previous and runs.logged[left] != start:
        left -= 1
    seen = set(runs.logged[left + 1 : run].tolist())
    if seen and (ways := routes.to_any(layout, start, {end}, among=seen)):
        return ways[0], True, 0

    crossing = slice(runs.first[left + 1], runs.first[run] + 1)
    ticks, stride = track.ticks[crossing].max(), track.stride[crossing].max()
    ways, lost = routes.shortest(layout, start, end), ticks > LOST_TICKS
    # A guess should not hand out a reward.
    ways = [way for way in ways if runs.ways.goal_rooms[runs.trial[run]].isdisjoint(way[:-1])] or ways
    if not runs.ways.is_straight(layout, start, end):
        if around := [
            way for way in ways if len(way) <= 3 and seen.intersection(way[:-1])
        ]:  # the wall's very end
            return around[0], not lost, len(set(around[0][:-1]) - seen)
        in_time = ways and lost and len(ways[0]) - 2 <= 3 * ticks * pace
        return (ways[0] if in_time else ()), False, 0
    middle = track.points[crossing.start - 1 : crossing.stop].mean(axis=0).tolist()
    way = min(ways, key=lambda way: sum(dist(centres[room], middle) - (room in seen) for room in way[:-1]))
    no_choice_of_way = len(way) <= 3 and (
        len(routes.shortest(layout, start, end)) == 1 or not runs.floor.has_walls
    )
    certain = stride < LEAST_JUMP or (not lost and (stride < 1 or no_choice_of_way))
    return way, certain, len(set(way[:-1]) - seen)
