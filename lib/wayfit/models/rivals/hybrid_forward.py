"""The hybrid, with κ taken off the logit of the door back to the room just left."""

from wayfit.models.model import Model
from wayfit.models.paper import Paper
from wayfit.models.strategies.space import TURN_BACK


def declare(paper: Paper) -> Model:
    return paper.hybrid.with_bias("kappa", TURN_BACK, (-5.0, 10.0))
