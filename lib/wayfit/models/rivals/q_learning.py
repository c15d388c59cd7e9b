"""Off-policy TD: a door is worth the best door behind it, whichever is then taken."""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.models.model import Feature, Model
from wayfit.models.moves import NONE
from wayfit.models.paper import Paper

# memory: Q of each cell.


def value(agent: Any, move: Any, option: Any) -> Any:
    return agent.memory[option.cell]


def learn(agent: Any, move: Any, alpha: Any, gamma: Any) -> None:
    """δ = γ max Q(s',·) - Q(s,a) over the doors open in s', or δ = 1 - Q(s,a) on entering the goal."""
    q = agent.memory
    if move.previous_cell != NONE:
        best = q[move.cell]
        for option in range(move.first_option, move.first_option + move.n_options):
            best = max(best, q[agent.options[option].cell])
        update(agent, move.number - 1, move.previous_cell, gamma * best - q[move.previous_cell], alpha)
    if move.rewarded:
        update(agent, move.number, move.cell, 1.0 - q[move.cell], alpha)


@inline
def update(agent: Any, number: int, cell: int, error: Any, alpha: Any) -> None:
    if agent.recording:
        agent.errors[number] = error
    agent.memory[cell] += alpha * error


Q_LEARNING = Feature(
    value,
    learn,
    parameters={"alpha": (0.0, 1.0), "gamma": (0.0, 1.0)},
    memory=lambda sizes: sizes.cells,
    nodes={"alpha": 24, "gamma": 24},
    in_lanes=True,
)


def declare(paper: Paper) -> Model:
    return paper.model(Q_LEARNING.with_parameters(alpha=paper.method.bounds.alpha))
