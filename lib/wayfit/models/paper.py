"""The paper's five models."""

import importlib
from dataclasses import dataclass, replace
from typing import Any

from wayfit.config.method import Method
from wayfit.models.model import Feature, Model
from wayfit.models.td import TD


def map_value(agent: Any, move: Any, option: Any) -> float:
    return option.map_value


MAP = Feature(map_value, in_lanes=True)


@dataclass(frozen=True)
class Paper:
    """The paper's models under one config. A rival's `declare` function builds on these."""

    method: Method
    selected: str = "td_lambda"
    """The TD model that the hybrid is built on."""

    @property
    def td_lambda(self) -> Model:
        bounds = self.method.bounds
        nests = {"td0": {"lambda": 0.0}}
        if self.method.td1_traces == "accumulating":
            nests["td1"] = {"lambda": 1.0}
        return replace(self._td("td_lambda", lambda_=bounds.lambda_), nests=nests)

    @property
    def td0(self) -> Model:
        return self._td("td0", lambda_=0.0)

    @property
    def td1(self) -> Model:
        return self._td("td1", lambda_=1.0, accumulates=float(self.method.td1_traces == "accumulating"))

    @property
    def model_based(self) -> Model:
        return self.model(MAP, name="model_based")

    @property
    def hybrid(self) -> Model:
        return self.model(self.model_free, MAP, name="hybrid", nests={self.selected: {}})

    @property
    def model_free(self) -> Feature:
        """The values of the selected TD model."""
        return getattr(self, self.selected).values[0]

    def model(self, *values: Feature, **settings: Any) -> Model:
        """A softmax over one feature, or over two mixed by ω, with the config's bounds on θ and ω."""
        return Model(
            values, **{"theta": self.method.bounds.theta, "omega": self.method.bounds.omega, **settings}
        )

    def strategies(self, *names: str) -> Model:
        """A mix of strategies, whose weights have a penalty in place of bounds. With no name, it is empty."""
        # By name, so that editing a strategy refits none of the paper's models.
        return importlib.import_module("wayfit.models.strategies.mix").mix(names)

    def _td(self, name: str, **parameters: Any) -> Model:
        feature = TD.with_parameters(
            alpha=self.method.bounds.alpha, discount=self.method.td_discount, **parameters
        )
        if not feature.parameters["accumulates"]:
            feature = replace(feature, unstable={})
        return self.model(feature, name=name)
