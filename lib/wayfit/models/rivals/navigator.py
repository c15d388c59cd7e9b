"""Every strategy together, each with a weight of its own."""

from wayfit.models.model import Model
from wayfit.models.paper import Paper
from wayfit.models.strategies.mix import FEATURES, mix


def declare(paper: Paper) -> Model:
    return mix(FEATURES)
