"""Step 3, action: the answer a with the least expected cost C(s, a) under the posterior."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from wayfit.config.observer import CostName
from wayfit.observer.generative import GRID_POINTS, Distribution, Gaussian, Grid

Cost = Callable[[np.ndarray, np.ndarray], np.ndarray]


def squared(place: np.ndarray, answer: np.ndarray) -> np.ndarray:
    """Gives the mean."""
    return (answer - place) ** 2


def absolute(place: np.ndarray, answer: np.ndarray) -> np.ndarray:
    """Gives the median."""
    return np.abs(answer - place)


def all_or_nothing(place: np.ndarray, answer: np.ndarray) -> np.ndarray:
    """Gives the mode."""
    return (answer != place).astype(float)


@dataclass(frozen=True)
class Asymmetric:
    """A linear cost, `undershoot` times steeper for answers that are too low. Gives a quantile."""

    undershoot: float

    def __call__(self, place: np.ndarray, answer: np.ndarray) -> np.ndarray:
        return np.maximum(self.undershoot * (place - answer), answer - place)

    @property
    def quantile(self) -> float:
        return self.undershoot / (1 + self.undershoot)


def named_cost(name: CostName, undershoot: float) -> Cost:
    costs: dict[str, Cost] = {cost.__name__: cost for cost in (squared, absolute, all_or_nothing)}
    return Asymmetric(undershoot) if name == "asymmetric" else costs[name]


def act(belief: Distribution, cost: Cost = squared) -> np.ndarray:
    """The best answer under each posterior, for any cost that takes arrays of places and answers."""
    if isinstance(belief, Grid):
        return _search(belief, cost)
    means = np.asarray(belief.mean)
    if cost in (squared, absolute, all_or_nothing):
        return means
    if isinstance(cost, Asymmetric):
        return means + belief.sd * NormalDist().inv_cdf(cost.quantile)
    answers = [_search(Gaussian(mean, belief.sd).on_grid(), cost) for mean in means.ravel()]
    return np.reshape(answers, means.shape)


def _search(belief: Grid, cost: Cost) -> np.ndarray:
    answers = belief.places
    if len(answers) < GRID_POINTS:  # the best answer may lie between a few separate places
        answers = np.union1d(answers, np.linspace(answers[0], answers[-1], GRID_POINTS))
    expected_cost = belief.mass @ cost(belief.places[:, None], answers)
    return answers[expected_cost.argmin(axis=-1)]
