"""Step 4, the response distribution: how the answer to one stimulus varies across trials."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wayfit.observer.action import Cost, act, squared
from wayfit.observer.generative import Distribution, Grid, log_normal, normalised
from wayfit.observer.inference import measurement_weight, posterior

MEASUREMENTS = 801


@dataclass(frozen=True)
class Line:
    """Responses are N(slope s + intercept, sd²) or, on a share `lapse` of trials, uniform over a range.

    Every fitted model is such a line. The fields may be arrays, to hold many.
    """

    slope: Any
    intercept: Any
    sd: Any
    lapse: Any = 0.0

    def centre(self, stimuli: np.ndarray) -> np.ndarray:
        return self.slope * stimuli + self.intercept

    def nll(self, stimuli: np.ndarray, responses: np.ndarray, limits: tuple[float, float]) -> np.ndarray:
        """Summed over the last axis."""
        attentive = np.log1p(-self.lapse) + log_normal(responses, self.centre(stimuli), self.sd)
        with np.errstate(divide="ignore"):
            lapsing = np.log(self.lapse / (limits[1] - limits[0]))
        return -np.logaddexp(attentive, lapsing).sum(axis=-1)

    def moments(self, stimuli: np.ndarray, limits: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
        """The mean and variance of the response to each stimulus, lapses included."""
        centre, middle, kept = self.centre(stimuli), (limits[0] + limits[1]) / 2, 1 - self.lapse
        within = kept * self.sd**2 + self.lapse * (limits[1] - limits[0]) ** 2 / 12
        return kept * centre + self.lapse * middle, within + kept * self.lapse * (centre - middle) ** 2

    def sample(
        self, stimuli: np.ndarray, limits: tuple[float, float], rng: np.random.Generator
    ) -> np.ndarray:
        return with_lapses(rng.normal(self.centre(stimuli), self.sd), self.lapse, limits, rng)


def gaussian_responses(noise: Any, prior_mean: Any, prior_sd: Any, lapse: Any = 0.0) -> Line:
    """The closed form for a Gaussian prior and a symmetric cost: N(w s + (1 − w) μ, w² σ²)."""
    w = measurement_weight(noise, prior_sd)
    return Line(w, (1 - w) * prior_mean, w * noise, lapse)


def grid_responses(prior: Distribution, stimuli: ArrayLike, noise: float, cost: Cost = squared) -> Grid:
    """The distribution of answers to each stimulus, for any prior and cost, summed over measurements."""
    s = np.asarray(stimuli, float)
    measurements = np.linspace(s.min() - 6 * noise, s.max() + 6 * noise, MEASUREMENTS)
    answers = act(posterior(prior, measurements, noise), cost)
    mass = normalised(log_normal(measurements, s[..., None], noise))
    order = np.argsort(answers)
    return Grid(answers[order], mass[..., order])


def with_lapses(
    answers: np.ndarray, lapse: float, limits: tuple[float, float], rng: np.random.Generator
) -> np.ndarray:
    return np.where(rng.random(len(answers)) < lapse, rng.uniform(*limits, len(answers)), answers)
