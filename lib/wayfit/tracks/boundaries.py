"""A walker stays in a room until a sample is clearly in another, and clearly not just through a wall."""

from functools import cache
from itertools import pairwise
from math import dist

import numpy as np

from wayfit.study.lookup import has_door
from wayfit.study.routes import Routes
from wayfit.tracks.floor import Floor
from wayfit.tracks.track import LEAST_MARGIN, MOST_MARGIN, Track

type Rooms = int | np.ndarray
"""One for all points, or one for each."""

WALL_MARGIN = 0.4
"""A sample through a wall is believed only this far beyond it, which is nearly the next room's centre."""
MOST_DETOUR = 1.5
"""A way that is this much longer than the straight line goes around a wall."""


class Ways:
    """The ways between rooms, as they lie on the floor."""

    def __init__(self, floor: Floor, goal_rooms: list[set[int]]) -> None:
        self.goal_rooms = goal_rooms
        self.floor, self.routes = floor, Routes(floor.maze, np.flatnonzero(floor.radii).tolist())
        self.is_straight = cache(self._is_straight)

    def _is_straight(self, layout: int, start: int, end: int) -> bool:
        """Whether one could get from one room to the other between two samples."""
        ways, centres = self.routes.shortest(layout, start, end), self.floor.centres
        if not ways or not self.floor.has_walls:
            return bool(ways)
        length = min(sum(dist(*pair) for pair in pairwise(centres[[start, *way]])) for way in ways)
        return length <= MOST_DETOUR * dist(centres[start], centres[end])


class Runs:
    """A track's runs of samples in one room, and the room that the walker is taken to be in during each."""

    def __init__(self, track: Track, ways: Ways, layout_of_trial: np.ndarray) -> None:
        self.track, self.ways, self.floor = track, ways, ways.floor
        self.first = track.first_of_run
        self.stop = np.r_[self.first[1:], len(track)]
        self.logged, self.trial = track.room[self.first], track.trial[self.first]
        self.follows, self.layout = track.follows[self.first], layout_of_trial[self.trial]
        self.by_door = has_door(self.floor.maze, np.roll(self.logged, 1), self.logged, self.layout)
        self.room = self.logged.copy()
        self.through_wall = np.zeros(len(self.first), bool)

    def settle(self, at_goal: np.ndarray) -> None:
        """`at_goal` marks the runs in their trial's goal."""
        lengths = self.stop - self.first
        depths = self._past_margin(
            np.roll(self.logged, 1).repeat(lengths), self.track.room, self.track.points
        )
        self._clear_of_last = np.maximum.reduceat(depths, self.first) >= -self._allowance()
        self._brief = max(2, np.median(lengths) / 10)
        done = 0
        for run in np.flatnonzero(self.follows & ~(self.by_door & self._clear_of_last)).tolist():
            if run >= done:
                done = self._follow_from(run, at_goal)
        self._settle_starts()

    def _allowance(self) -> np.ndarray:
        """By run: less depth is enough if the samples on both sides lie well back, as noise is not that quick."""
        track, left = self.track, np.roll(self.logged, 1)
        flanks = (track.points[at % len(track)] for at in (self.first - 1, self.stop))
        (before, apart), (after, _) = (self._depth(left, self.logged, points) for points in flanks)
        margin = np.minimum(track.margin, MOST_MARGIN * apart)
        returns = np.roll(self.follows, -1) & (np.roll(self.logged, -1) == left)
        swing = -np.maximum(before, after) - margin / 5
        return returns * np.clip(swing, 0, np.maximum(margin - LEAST_MARGIN, 0))

    def _follow_from(self, run: int, at_goal: np.ndarray) -> int:
        """Run by run, until the walker is again where the samples are. Returns the next run."""
        current, unbroken, arrival = self.room[run - 1], True, None
        while run < len(self.room) and self.follows[run]:
            room = self.logged[run]
            unbroken = unbroken and self.by_door[run]
            if (
                room != current
                and not unbroken
                and not self.ways.is_straight(self.layout[run], current, room)
            ):
                room = self._own_side(current, run)
                self.through_wall[run] = room != self.logged[run]
            if room != current and self._is_clear(current, room, run):
                current = room
            self.room[run], run = current, run + 1
            if current == self.logged[run - 1]:
                return run
            if at_goal[run - 1] and unbroken and arrival is None:
                arrival = run - 1
        # The log ends because the goal was reached, however narrowly.
        if arrival is not None:
            self.room[arrival:run] = self.logged[arrival]
        return run

    def _is_clear(self, current: int, room: int, run: int) -> bool:
        if current == self.logged[run - 1] and room == self.logged[run]:
            return self._clear_of_last[run]
        return self._past_margin(current, room, self._points(run)).max() >= 0

    def _own_side(self, current: int, run: int) -> int:
        """For a run that no door leads to: the room on the walker's side of the wall, unless it is believed."""
        near, points = [current, *self.ways.routes.exits(self.layout[run], current)], self._points(run)
        returns = run + 1 < len(self.room) and self.follows[run + 1] and self.logged[run + 1] in near
        if returns and len(points) <= self._brief:
            return current
        distances = np.hypot(*(points[:, None] - self.floor.centres[near]).T)
        nearest = np.array(near)[distances.argmin(axis=0)]
        depth, apart = self._depth(nearest, self.logged[run], points)
        return nearest[-1] if (depth < WALL_MARGIN * np.minimum(apart, 1)).all() else self.logged[run]

    def _settle_starts(self) -> None:
        """A trial that starts within the noise of a boundary starts in the room that it goes on in."""
        changes = np.flatnonzero(~self.follows | (self.room != np.roll(self.room, 1)))
        opens = ~self.follows[changes]
        for start, second in zip(
            changes[:-1][opens[:-1] & ~opens[1:]], changes[1:][opens[:-1] & ~opens[1:]], strict=True
        ):
            first_room, room = self.room[start], self.room[second]
            points = self.track.points[self.first[start] : self.first[second]]
            if self.floor.radii[[first_room, room]].any():
                continue
            depth, apart = self._depth(room, first_room, points)
            walled = not self.ways.is_straight(self.layout[start], first_room, room)
            margin = WALL_MARGIN if walled else min(self.track.margin, MOST_MARGIN * apart)
            if depth.max() < margin:
                self.room[start:second] = room

    def _points(self, run: int) -> np.ndarray:
        return self.track.points[self.first[run] : self.stop[run]]

    def _depth(self, left: Rooms, entered: Rooms, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """How far each point is past the line half-way between two rooms' centres, and how far apart those are."""
        start, end = self.floor.centres[left].T, self.floor.centres[entered].T
        dx, dy = end[0] - start[0], end[1] - start[1]
        apart = np.hypot(dx, dy) + 1e-300
        return ((points[:, 0] - start[0]) * dx + (points[:, 1] - start[1]) * dy) / apart - apart / 2, apart

    def _past_margin(self, left: Rooms, entered: Rooms, points: np.ndarray) -> np.ndarray:
        depth, apart = self._depth(left, entered, points)
        past = depth - np.minimum(self.track.margin, MOST_MARGIN * apart)
        radii = self.floor.radii
        if not self.floor.has_walls and (radii[left] + radii[entered]).any():
            # A goal's place has its own edge, and one sample inside it has found it.
            from_place = np.hypot(*(points - self.floor.centres[left]).T) - radii[left] - self.track.margin
            past = np.where(radii[entered] > 0, 0, np.where(radii[left] > 0, from_place, past))
        return past
