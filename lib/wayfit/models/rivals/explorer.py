"""The strategies that know nothing about any goal."""

from wayfit.models.model import Model
from wayfit.models.paper import Paper
from wayfit.models.strategies.mix import mix


def declare(paper: Paper) -> Model:
    return mix(["habit", "turn_back", "heading", "novelty", "recency", "edge", "openness"])
