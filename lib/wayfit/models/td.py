"""Model-free values: SARSA(λ) along the observed path, with one table for each goal."""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane
from wayfit.models.model import Feature
from wayfit.models.moves import NONE

# Accumulating traces can make Q oscillate without limit. Capping the error keeps that a very bad fit, not a NaN.
LARGEST_ERROR = 1e50

# memory: Q and the trace e of each cell, side by side.
# notes: how many traces are live, then for each cell whether its trace is live, then the live cells.


def value(agent: Any, move: Any, option: Any) -> Any:
    return agent.memory[2 * option.cell]


def learn(agent: Any, move: Any, alpha: Any, lambda_: Any, discount: Any, accumulates: Any) -> None:
    """δ = γ Q(s',a') - Q(s,a) once the next move is known, or δ = 1 - Q(s,a) on entering the goal."""
    q = agent.memory
    if move.previous_cell == NONE or not any_lane(lambda_ > 0):
        clear_traces(agent)
    if move.previous_cell != NONE:
        error = discount * q[2 * move.cell] - q[2 * move.previous_cell]
        update(agent, move.number - 1, move.previous_cell, error, alpha, discount * lambda_, accumulates)
    if move.rewarded:
        update(agent, move.number, move.cell, 1.0 - q[2 * move.cell], alpha, discount * lambda_, accumulates)


@inline
def update(agent: Any, number: int, cell: int, error: Any, alpha: Any, decay: Any, accumulates: Any) -> None:
    """e(s,a) ← e(s,a) + 1 (or 1, if traces do not accumulate); Q ← Q + α δ e; e ← λ e."""
    memory, notes, live = agent.memory, agent.notes, 1 + agent.sizes.cells
    if agent.recording:
        agent.errors[number] = error
    if notes[1 + cell]:
        memory[2 * cell + 1] = accumulates * memory[2 * cell + 1] + 1.0
    else:
        memory[2 * cell + 1], notes[1 + cell], notes[live + notes[0]] = 1.0, 1, cell
        notes[0] += 1
    step = alpha * min(max(error, -LARGEST_ERROR), LARGEST_ERROR)
    for entry in range(notes[0] - 1, -1, -1):
        q = 2 * notes[live + entry]
        trace = memory[q + 1]
        memory[q] += step * trace
        memory[q + 1] = decay * trace


@inline
def clear_traces(agent: Any) -> None:
    notes = agent.notes
    for entry in range(notes[0]):
        notes[1 + notes[1 + agent.sizes.cells + entry]] = 0
    notes[0] = 0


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
