"""Model-free values: SARSA(λ) along the observed path, with one table for each goal.

A cell is one door (s,a) under one goal. `memory[q(cell)]` is its value Q(s,a), and `memory[e(cell)]` its trace.
"""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane
from wayfit.models.model import Feature
from wayfit.models.moves import NONE

# Accumulating traces can make Q oscillate without limit. Capping the error keeps that a very bad fit, not a NaN.
LARGEST_ERROR = 1e50


def value(agent: Any, move: Any, option: Any) -> Any:
    return agent.memory[q(option.cell)]


def learn(agent: Any, move: Any, alpha: Any, lambda_: Any, discount: Any, accumulates: Any) -> None:
    """δ = γ Q(s',a') - Q(s,a) once the next move is known, or δ = 1 - Q(s,a) on entering the goal."""
    memory, decay = agent.memory, discount * lambda_
    if move.previous_cell == NONE or not any_lane(lambda_ > 0):
        clear_traces(agent)
    if move.previous_cell != NONE:
        delta = discount * memory[q(move.cell)] - memory[q(move.previous_cell)]
        update(agent, move.number - 1, move.previous_cell, delta, alpha, decay, accumulates)
    if move.rewarded:
        delta = 1.0 - memory[q(move.cell)]
        update(agent, move.number, move.cell, delta, alpha, decay, accumulates)


@inline
def update(agent: Any, number: int, cell: int, delta: Any, alpha: Any, decay: Any, accumulates: Any) -> None:
    """e(s,a) ← e(s,a) + 1 (or 1, if traces do not accumulate). Then for every door, Q ← Q + α δ e and e ← λ e."""
    memory = agent.memory
    if agent.recording:
        agent.errors[number] = delta
    if has_trace(agent, cell):
        memory[e(cell)] = accumulates * memory[e(cell)] + 1.0
    else:
        memory[e(cell)] = 1.0
        list_as_traced(agent, cell)
    alpha_delta = alpha * min(max(delta, -LARGEST_ERROR), LARGEST_ERROR)
    for position in range(n_traced(agent) - 1, -1, -1):
        traced = traced_cell(agent, position)
        trace = memory[e(traced)]
        memory[q(traced)] += alpha_delta * trace
        memory[e(traced)] = decay * trace


@inline
def q(cell: int) -> int:
    return 2 * cell


@inline
def e(cell: int) -> int:
    return 2 * cell + 1


# Most traces are 0, so the notes list the cells that have one: their count, a flag for each cell, then the list.


@inline
def n_traced(agent: Any) -> int:
    return agent.notes[0]


@inline
def has_trace(agent: Any, cell: int) -> bool:
    return agent.notes[1 + cell] != 0


@inline
def traced_cell(agent: Any, position: int) -> int:
    return agent.notes[1 + agent.sizes.cells + position]


@inline
def list_as_traced(agent: Any, cell: int) -> None:
    count = n_traced(agent)
    agent.notes[1 + cell] = 1
    agent.notes[1 + agent.sizes.cells + count] = cell
    agent.notes[0] = count + 1


@inline
def clear_traces(agent: Any) -> None:
    for position in range(n_traced(agent)):
        agent.notes[1 + traced_cell(agent, position)] = 0
    agent.notes[0] = 0


TD = Feature(
    value,
    learn,
    parameters={"alpha": (0.0, 1.0), "lambda": (0.0, 1.0), "discount": 1.0, "accumulates": 1.0},
    memory=lambda sizes: 2 * sizes.cells,
    notes=lambda sizes: 1 + 2 * sizes.cells,
    nodes={"alpha": 15, "lambda": 9},
    unstable={"alpha": (0.3, 1.0), "lambda": (0.93, 1.0)},
    in_lanes=True,
)
