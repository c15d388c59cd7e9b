"""How a model is declared: door features, their parameters, and bounds."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from wayfit.study.maze import Maze

Range = tuple[float, float]
UNBOUNDED = (-math.inf, math.inf)


class Sizes(NamedTuple):
    """What a feature's memory can be measured in, for one participant."""

    cells: Any
    rooms: int
    doors: int
    targets: int
    environments: int
    goals: int


def nothing(sizes: Sizes) -> int:
    return 0


@dataclass(frozen=True)
class Feature:
    """A number for each open door, which may be learned along the walk.

    The functions are compiled by numba. After the arguments shown, each lists the parameters that it needs, by
    name (`lambda_` for lambda). `agent.memory` holds floats and `agent.notes` integers, all 0 at first.
    """

    value: Callable[..., Any]
    """value(agent, move, option): the feature of one open door, before the choice."""
    learn: Callable[..., Any] | None = None
    """learn(agent, move): after each move."""
    arrive: Callable[..., Any] | None = None
    """arrive(agent, move): in each room, before its doors are valued."""
    parameters: Mapping[str, Range | float] = field(default_factory=dict)
    """Bounds for each free parameter, or a number for a constant."""
    memory: Callable[[Sizes], Any] = nothing
    notes: Callable[[Sizes], Any] = nothing
    """The lengths of `agent.memory` and `agent.notes`."""
    nodes: Mapping[str, int] = field(default_factory=dict)
    """How many values of a parameter the search's grid has, where the default is too few or too many."""
    unstable: Mapping[str, Range] = field(default_factory=dict)
    """Where a looping path can blow the values up. The search takes a closer look there."""
    in_lanes: bool = False
    """Whether the functions keep to what `wayfit.compiled.lanes` allows: eight times faster, but unchecked."""
    needs_positions: bool = False
    """Whether it reads the rooms' x and y. As a bias, it is then left out in a maze without them."""

    def with_parameters(self, **changes: Range | float) -> Feature:
        renamed = {name.rstrip("_"): value for name, value in changes.items()}
        return replace(self, parameters={**self.parameters, **renamed})


class Bias(NamedTuple):
    """A feature that is added to the logit with a weight of its own, which θ does not scale."""

    feature: Feature
    bounds: Range


@dataclass(frozen=True)
class Model:
    """logit = θ values[0], or θ ((1 - ω) values[0] + ω values[1]), plus each bias times its weight."""

    values: tuple[Feature, ...] = ()
    biases: Mapping[str, Bias] = field(default_factory=dict)
    theta: Range = (1.0, 15.0)
    omega: Range = (0.0, 1.0)
    nests: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """Simpler models that this one contains, each with the values of further parameters that give it."""
    name: str = ""
    penalty_sd: float = math.inf
    """Where finite, the fit minimises NLL + Σ weight² / (2 sd²). Such a model has only biases, with no bounds."""

    def with_bias(self, weight: str, feature: Feature, bounds: Range = UNBOUNDED) -> Model:
        """This model with one more bias, whose weight is a parameter of the given name."""
        biases = {**self.biases, weight: Bias(feature, bounds)}
        return replace(self, biases=biases, nests={self.name: {}})

    def for_maze(self, maze: Maze) -> Model:
        """This model without the biases that need positions, if the maze has none."""
        if maze.positions is not None:
            return self
        kept = {name: bias for name, bias in self.biases.items() if not bias.feature.needs_positions}
        return replace(self, biases=kept)

    @property
    def features(self) -> list[Feature]:
        return [*self.values, *(bias.feature for bias in self.biases.values())]

    @property
    def learning_bounds(self) -> dict[str, Range]:
        """The free parameters inside the features. Features that use one name share one parameter."""
        declared = [item for feature in self.features for item in feature.parameters.items()]
        return {name: bounds for name, bounds in declared if isinstance(bounds, tuple)}

    @property
    def weight_bounds(self) -> dict[str, Range]:
        """The parameters that weigh the features, one for each. The NLL is convex in the weights they give."""
        scales = list({"theta": self.theta, "omega": self.omega}.items())[: len(self.values)]
        return dict(scales) | {name: bias.bounds for name, bias in self.biases.items()}

    @property
    def bounds(self) -> dict[str, Range]:
        return self.learning_bounds | self.weight_bounds

    @property
    def free_parameters(self) -> list[str]:
        """Those that equal bounds do not fix."""
        return [name for name, (lowest, highest) in self.bounds.items() if lowest < highest]

    @property
    def is_penalised(self) -> bool:
        return math.isfinite(self.penalty_sd)

    @property
    def mixes(self) -> bool:
        return len(self.values) == 2

    def weights(self, parameters: Mapping[str, np.ndarray]) -> np.ndarray:
        """Each feature's weight in the logit, along a new last axis."""
        weights = np.stack(np.broadcast_arrays(*(parameters[name] for name in self.weight_bounds)), axis=-1)
        weights = weights.astype(float)
        if self.mixes:
            theta, omega = weights[..., 0].copy(), weights[..., 1].copy()
            weights[..., 0], weights[..., 1] = theta * (1 - omega), theta * omega
        return weights
