"""Shortest ways between two rooms, to fill in what a log skipped."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import islice

import numpy as np

from wayfit.study.maze import Maze

MOST_MOVES = 60
MOST_WAYS = 30

Way = tuple[int, ...]
"""The rooms after the first, up to the last."""


class Routes:
    def __init__(self, maze: Maze, no_way_through: Collection[int] = ()) -> None:
        self._maze, self._ends = maze, frozenset(no_way_through)
        self._first_door = np.searchsorted(maze.door_from, np.arange(len(maze.rooms) + 1))
        self.exits: Callable[[int, int], list[int]] = cache(self._exits)
        """By layout and room."""
        self.shortest: Callable[[int, int, int], list[Way]] = cache(
            lambda layout, start, end: self.to_any(layout, start, {end})
        )

    def to_any(
        self, layout: int, start: int, ends: Collection[int], among: Collection[int] | None = None
    ) -> list[Way]:
        """Some of the equally short ways to the nearest of `ends`, if need be through only some rooms."""
        before: dict[int, list[int]] = {start: []}
        frontier = [start]
        for _ in range(MOST_MOVES):
            reached = defaultdict(list)
            for room in frontier:
                for onward in self.exits(layout, room):
                    if onward not in before:
                        reached[onward].append(room)
            before |= reached
            if arrived := [room for room in reached if room in ends]:
                return list(islice((way for room in arrived for way in _back_from(room, before)), MOST_WAYS))
            frontier = [
                room for room in reached if room not in self._ends and (among is None or room in among)
            ]
            if not frontier:
                break
        return []

    def _exits(self, layout: int, room: int) -> list[int]:
        doors = slice(*self._first_door[room : room + 2])
        return self._maze.door_to[doors][self._maze.is_open[layout, doors]].tolist()


def _back_from(room: int, before: dict[int, list[int]]) -> Iterator[Way]:
    if not before[room]:
        yield ()
    for previous in before[room]:
        yield from ((*way, room) for way in _back_from(previous, before))
