"""The hybrid, with κ taken off the logit of the door back to the room just left."""

from typing import Any

from wayfit.models.model import Feature, Model
from wayfit.models.paper import Paper


def avoids_turning_back(agent: Any, move: Any, option: Any) -> float:
    return -1.0 if option.to == move.came_from else 0.0


def declare(paper: Paper) -> Model:
    return paper.hybrid.with_bias("kappa", Feature(avoids_turning_back, in_lanes=True), (-5.0, 10.0))
