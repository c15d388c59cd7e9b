"""A model's parameters as normal scores.

Φ squeezes a score into its parameter's bounds. A weight without bounds is its score times a unit, which makes the
priors the same whatever its feature is measured in.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtr

from wayfit.models.model import UNBOUNDED, Model, Range

# The two weights that θ and ω give, as the tables name them.
MAP_WEIGHT, LEARNED_WEIGHT = "map_weight", "learned_weight"
# These strategies mostly favour the same door, so their sum is known far better than any one weight.
GOAL_PULL, TOWARDS_GOAL = "goal_pull", ("map", "map_near", "map_on_course", "beeline")


@dataclass(frozen=True)
class Scores:
    """Arrays of scores have the model's free parameters along their last axis."""

    model: Model
    units: Mapping[str, float] = field(default_factory=dict)
    """For each weight without bounds."""
    pulls: Mapping[str, float] = field(default_factory=dict)
    """What a weight of 1 adds to the goal's pull, if the model has one."""

    @property
    def size(self) -> int:
        return len(self.model.free_parameters)

    @property
    def main_pair(self) -> tuple[str, str] | None:
        """The two parameters whose link is estimated in each phase: ω and θ, or the weights of map and values."""
        pairs = [("omega", "theta"), ("map", "model_free")]
        return next((pair for pair in pairs if set(pair) <= set(self.model.free_parameters)), None)

    @property
    def quantities(self) -> dict[str, tuple[str, ...]]:
        """What is reported, with the parameters behind it: each free one, and what they add up to."""
        free = self.model.free_parameters
        mixed = (MAP_WEIGHT, LEARNED_WEIGHT) if self.model.mixes and {"theta", "omega"} <= set(free) else ()
        pull = {GOAL_PULL: tuple(self.pulls)} if self.pulls else {}
        return pull | {name: (name,) for name in free} | dict.fromkeys(mixed, ("theta", "omega"))

    def bounds(self, quantity: str) -> Range:
        if quantity == GOAL_PULL:
            return UNBOUNDED
        return self.model.bounds.get(quantity) or (0.0, self.model.bounds["theta"][1])

    def value(self, quantity: str, *scores: np.ndarray) -> np.ndarray:
        """From the scores of the parameters behind it."""
        if quantity == GOAL_PULL:
            return np.sum(
                [
                    self.pulls[name] * self.value(name, own)
                    for name, own in zip(self.pulls, scores, strict=True)
                ],
                axis=0,
            )
        if len(scores) == 2:
            theta, omega = self.value("theta", scores[0]), self.value("omega", scores[1])
            return theta * (omega if quantity == MAP_WEIGHT else 1 - omega)
        if quantity in self.units:
            return self.units[quantity] * scores[0]
        lowest, highest = self.model.bounds[quantity]
        return lowest + (highest - lowest) * ndtr(scores[0])

    def values(self, scores: np.ndarray) -> list[np.ndarray]:
        """Of every quantity."""
        named = dict(zip(self.model.free_parameters, np.moveaxis(scores, -1, 0), strict=True))
        return [
            self.value(name, *(named[each] for each in behind)) for name, behind in self.quantities.items()
        ]

    def parameters(self, scores: np.ndarray) -> dict[str, np.ndarray]:
        """All that the model needs, the fixed ones too."""
        fixed = {
            name: np.broadcast_to(bounds[0], scores.shape[:-1]) for name, bounds in self.model.bounds.items()
        }
        free = self.model.free_parameters
        return fixed | {name: self.value(name, scores[..., position]) for position, name in enumerate(free)}
