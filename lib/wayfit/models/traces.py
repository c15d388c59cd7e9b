"""A table of values Q and eligibility traces e, with one of each for every cell: one door (s,a) under one goal.

Most traces are 0, so only the cells that have one are listed. In a long trial even those are many, so the older ones
wait. All of them miss the same updates, which two numbers sum up: their true Q is Q + owed e, and their true e is
faded e.

memory: each cell's Q and e, then owed and faded.
notes: how many cells are listed, how many of the first are waiting, each cell's place in the list from 1, the list.
"""

from typing import Any

import numpy as np

from wayfit.compiled.cache import inline
from wayfit.models.model import Sizes

MOST_KEPT_CURRENT = 16
LISTED, WAITING = 0, 1


def memory_for(sizes: Sizes) -> Any:
    return 2 * sizes.cells + 2


def notes_for(sizes: Sizes) -> Any:
    return 2 + 2 * sizes.cells


@inline
def q(agent: Any, cell: int) -> Any:
    value = agent.memory[2 * cell]
    if agent.notes[WAITING] and 0 < agent.notes[2 + cell] <= agent.notes[WAITING]:
        value += agent.memory[2 * agent.sizes.cells] * agent.memory[2 * cell + 1]
    return value


@inline
def mark(agent: Any, cell: int, accumulates: Any) -> None:
    """e ← e + 1, or 1 if traces do not accumulate."""
    memory, notes, listed = agent.memory, agent.notes, 1 + agent.sizes.cells
    place, last = notes[2 + cell], notes[WAITING]
    if not place:
        notes[LISTED] += 1
        notes[2 + cell], notes[listed + notes[LISTED]], memory[2 * cell + 1] = notes[LISTED], cell, 1.0
        return
    if place <= last:  # it changes places with the last of the waiting cells, and stops waiting
        _catch_up(agent, place, place)
        other = notes[listed + last]
        notes[listed + place], notes[2 + other] = other, place
        notes[listed + last], notes[2 + cell], notes[WAITING] = cell, last, last - 1
    memory[2 * cell + 1] = accumulates * memory[2 * cell + 1] + 1.0


@inline
def credit(agent: Any, step: Any, decay: Any) -> None:
    """For every cell, Q ← Q + step e, and then e ← decay e."""
    memory, notes, owed = agent.memory, agent.notes, 2 * agent.sizes.cells
    _apply(agent, notes[WAITING] + 1, notes[LISTED], step, decay)
    if notes[WAITING]:
        memory[owed] += step * memory[owed + 1]
        memory[owed + 1] *= decay
    if notes[LISTED] - notes[WAITING] > MOST_KEPT_CURRENT:
        _catch_up(agent, np.int64(1), notes[WAITING])
        notes[WAITING], memory[owed], memory[owed + 1] = notes[LISTED], 0.0, 1.0


@inline
def clear(agent: Any) -> None:
    """e ← 0 for every cell."""
    notes = agent.notes
    if notes[WAITING]:
        _catch_up(agent, np.int64(1), notes[WAITING])
    for place in range(1, notes[LISTED] + 1):
        notes[2 + notes[1 + agent.sizes.cells + place]] = 0
    notes[LISTED] = notes[WAITING] = 0


@inline
def _catch_up(agent: Any, first: int, last: int) -> None:
    _apply(agent, first, last, agent.memory[2 * agent.sizes.cells], agent.memory[2 * agent.sizes.cells + 1])


@inline
def _apply(agent: Any, first: int, last: int, step: Any, decay: Any) -> None:
    memory = agent.memory
    for place in range(last, first - 1, -1):
        cell = agent.notes[1 + agent.sizes.cells + place]
        trace = memory[2 * cell + 1]
        memory[2 * cell] += step * trace
        memory[2 * cell + 1] = decay * trace
