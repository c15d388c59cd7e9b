"""The successor representation M, learned by TD from M = I. A door into s is worth Σ M(s,g) over the goal's rooms.

The update is linear in M's columns, so one summed column for each target is all that is kept.
"""

from typing import Any

import numpy as np

from wayfit.compiled.cache import inline
from wayfit.models.model import Feature, Model, Sizes
from wayfit.models.paper import Paper

# memory: rows of M - I, with an entry for each target. A room gets its row when it is first left, and until then
# shares row 0, which stays 0.
# notes: how many rooms have a row, then the row of each environment and room.


def value(agent: Any, move: Any, option: Any) -> Any:
    row = agent.notes[place(agent, move, option.to)]
    return agent.memory[row * agent.sizes.targets + move.target] + (1.0 if option.distance == 0 else 0.0)


def learn(agent: Any, move: Any, alpha: Any, gamma: Any) -> None:
    """M(s,·) ← M(s,·) + α (I(s,·) + γ M(s',·) - M(s,·)), for every target whichever is sought."""
    future, rows, graph, n_targets = agent.memory, agent.notes, agent.graph, agent.sizes.targets
    if rows[place(agent, move, move.room)] == 0:
        rows[0] += 1
        rows[place(agent, move, move.room)] = rows[0]
    here = rows[place(agent, move, move.room)] * n_targets
    there = rows[place(agent, move, move.to)] * n_targets
    for target in range(1, n_targets):
        enters = 0.0
        for entry in range(graph.first_target_room[target], graph.first_target_room[target + 1]):
            if graph.target_rooms[entry] == move.to:
                enters = 1.0
        error = gamma * (enters + future[there + target]) - future[here + target]
        future[here + target] += alpha * error
        if agent.recording and target == move.target:
            agent.errors[move.number] = error


@inline
def place(agent: Any, move: Any, room: int) -> int:
    return 1 + move.environment * agent.sizes.rooms + room


def room_for_rows(sizes: Sizes) -> Any:
    # Each room that is left takes at least one cell.
    return (1 + np.minimum(sizes.cells, sizes.environments * sizes.rooms)) * sizes.targets


SUCCESSOR = Feature(
    value,
    learn,
    parameters={"alpha": (0.0, 1.0), "gamma": (0.0, 1.0)},
    memory=room_for_rows,
    notes=lambda sizes: 1 + sizes.environments * sizes.rooms,
    nodes={"alpha": 16, "gamma": 16},
    in_lanes=True,
)


def declare(paper: Paper) -> Model:
    return paper.model(SUCCESSOR.with_parameters(alpha=paper.method.bounds.alpha))
