"""Step 1, the generative model: a sound's place s is drawn from a prior, and measured as x ~ N(s, σ²)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from wayfit.config.observer import PriorName, World

GRID_POINTS = 801
REACH = 8  # standard deviations, beyond which a Gaussian is left off the grid


def log_normal(value: ArrayLike, mean: ArrayLike, sd: ArrayLike) -> np.ndarray:
    return -0.5 * (np.subtract(value, mean) / sd) ** 2 - np.log(sd) - 0.5 * np.log(2 * np.pi)


@dataclass(frozen=True)
class Grid:
    """Any distribution, as the probability of each of some rising places. Leading axes hold several."""

    places: np.ndarray
    mass: np.ndarray

    @property
    def mean(self) -> np.ndarray:
        return self.mass @ self.places

    @property
    def sd(self) -> np.ndarray:
        return np.sqrt((self.mass * (self.places - self.mean[..., None]) ** 2).sum(axis=-1))

    def on_grid(self) -> Grid:
        return self

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.choice(self.places, count, p=self.mass)


@dataclass(frozen=True)
class Gaussian:
    mean: float | np.ndarray
    sd: float

    def on_grid(self) -> Grid:
        return mixture([self], [1])

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.normal(self.mean, self.sd, count)


Distribution = Gaussian | Grid


def mixture(peaks: Sequence[Gaussian], weights: Sequence[float]) -> Grid:
    low = min(float(peak.mean) - REACH * peak.sd for peak in peaks)
    high = max(float(peak.mean) + REACH * peak.sd for peak in peaks)
    places = np.linspace(low, high, GRID_POINTS)
    # Each peak is normalised by itself, so that one narrower than the grid's step keeps its weight.
    shapes = np.array([normalised(log_normal(places, peak.mean, peak.sd)) for peak in peaks])
    return Grid(places, np.average(shapes, axis=0, weights=weights))


def uniform(low: float, high: float) -> Grid:
    edges = np.linspace(low, high, GRID_POINTS + 1)
    return Grid((edges[:-1] + edges[1:]) / 2, np.full(GRID_POINTS, 1 / GRID_POINTS))


def frequencies(stimuli: ArrayLike) -> Grid:
    places, counts = np.unique(np.asarray(stimuli, float), return_counts=True)
    return Grid(places, counts / counts.sum())


def named_prior(name: PriorName, world: World) -> Distribution:
    match name:
        case "gaussian":
            return Gaussian(world.gaussian.mean, world.gaussian.sd)
        case "mixture":
            peaks = [Gaussian(peak.mean, peak.sd) for peak in world.mixture]
            return mixture(peaks, [peak.weight for peak in world.mixture])
        case "uniform":
            return uniform(*world.uniform)
        case "frequencies":
            return frequencies(world.frequencies)


def measure(stimuli: np.ndarray, noise: float, rng: np.random.Generator) -> np.ndarray:
    return rng.normal(stimuli, noise)


def normalised(log_mass: np.ndarray) -> np.ndarray:
    """Probabilities along the last axis, from logs that may all be far below zero."""
    mass = np.exp(log_mass - log_mass.max(axis=-1, keepdims=True))
    return mass / mass.sum(axis=-1, keepdims=True)
