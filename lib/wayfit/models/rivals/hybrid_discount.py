"""The hybrid with the greedy map's γ free and θ allowed up to 100, for mazes unlike the paper's."""

from typing import Any

from wayfit.models.graph import UNREACHABLE
from wayfit.models.model import Feature, Model
from wayfit.models.paper import Paper

# memory: γ^0, γ^1, ... as far as they have been needed. notes: how many there are.


def discounted_map(agent: Any, move: Any, option: Any, gamma: Any) -> Any:
    powers, known = agent.memory, agent.notes
    while known[0] <= option.distance:
        powers[known[0]] = gamma * powers[known[0] - 1] if known[0] else 0.0 * gamma + 1.0
        known[0] += 1
    return 0.0 * gamma if option.distance == UNREACHABLE else powers[option.distance]


DISCOUNTED_MAP = Feature(
    discounted_map,
    parameters={"gamma": (0.0, 1.0)},
    memory=lambda sizes: sizes.rooms,
    notes=lambda sizes: 1,
    nodes={"gamma": 9},
    in_lanes=True,
)


def declare(paper: Paper) -> Model:
    lowest, highest = paper.method.bounds.theta
    return paper.model(
        paper.model_free,
        DISCOUNTED_MAP,
        theta=(lowest, max(highest, 100.0)),
        nests={"hybrid": {"gamma": paper.method.gamma}},
    )
