"""Model-free values: SARSA(λ) along the observed path, with one table for each goal."""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane
from wayfit.models import traces
from wayfit.models.model import Feature
from wayfit.models.moves import NONE

# Accumulating traces can make Q oscillate without limit. Capping the error keeps that a very bad fit, not a NaN.
LARGEST_ERROR = 1e50


def value(agent: Any, move: Any, option: Any) -> Any:
    return traces.q(agent, option.cell)


def learn(agent: Any, move: Any, alpha: Any, lambda_: Any, discount: Any, accumulates: Any) -> None:
    """δ = γ Q(s',a') - Q(s,a) once the next move is known, or δ = 1 - Q(s,a) on entering the goal."""
    decay = discount * lambda_
    if move.previous_cell == NONE or not any_lane(lambda_ > 0):
        traces.clear(agent)
    if move.previous_cell != NONE:
        delta = discount * traces.q(agent, move.cell) - traces.q(agent, move.previous_cell)
        update(agent, move.number - 1, move.previous_cell, delta, alpha, decay, accumulates)
    if move.rewarded:
        delta = 1.0 - traces.q(agent, move.cell)
        update(agent, move.number, move.cell, delta, alpha, decay, accumulates)


@inline
def update(agent: Any, number: int, cell: int, delta: Any, alpha: Any, decay: Any, accumulates: Any) -> None:
    """e(s,a) ← e(s,a) + 1 (or 1, if traces do not accumulate). Then for every door, Q ← Q + α δ e and e ← λ e."""
    if agent.recording:
        agent.errors[number] = delta
    traces.mark(agent, cell, accumulates)
    traces.credit(agent, alpha * min(max(delta, -LARGEST_ERROR), LARGEST_ERROR), decay)


TD = Feature(
    value,
    learn,
    parameters={"alpha": (0.0, 1.0), "lambda": (0.0, 1.0), "discount": 1.0, "accumulates": 1.0},
    memory=traces.memory_for,
    notes=traces.notes_for,
    nodes={"alpha": 15, "lambda": 9},
    unstable={"alpha": (0.3, 1.0), "lambda": (0.93, 1.0)},
    in_lanes=True,
)
