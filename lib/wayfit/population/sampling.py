"""Draws from a population's posterior, by Hamiltonian Monte Carlo, and whether they can be trusted.

Only the population's few dozen coordinates are sampled, since the participants are integrated out. Each chain has
clouds of its own, so chains that agree vouch for those integrals too.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wayfit.population.approximation import Approximation, Density
from wayfit.population.hierarchy import Hierarchy, Shape
from wayfit.population.marginal import Block

CHAINS, MOST_KEPT, MOST_CHAINS, WARM_UP, DRAWS = 4, 10, 16, 5, 76
# A quarter of a turn takes a normal posterior to an independent point.
PATH_LENGTH, ACCEPTANCE, HOPELESS = 2.0, 0.78, 30
FURTHEST = 30  # in SDs of the frame: beyond this, the density is not worth evaluating
FIRST_STEP, SHORTEST_STEP, LONGEST_STEP = 0.42, 0.2, 0.8
HIGHEST_R_HAT, FEWEST_DRAWS, FEWEST_EFFECTIVE, LARGEST_MULTIPLE = 1.2, 40, 15, 8


@dataclass(frozen=True, eq=False)
class Posterior:
    density: Density
    points: np.ndarray
    slopes: np.ndarray
    """By draw and coordinate."""
    effective: float
    """The effective size that all but the worst twentieth of the clouds reach, in the worst chain."""

    @property
    def hierarchy(self) -> Hierarchy:
        return self.density.hierarchy

    @cached_property
    def _share_between(self) -> float:
        """Of the variance, between halves of chains, for the coordinate where that is most."""
        halves = self.points.reshape(-1, DRAWS // 2, self.hierarchy.size)
        return (halves.mean(axis=1).var(axis=0, ddof=1) / self.points.var(axis=0)).max()

    @property
    def r_hat(self) -> float:
        return max(1 - self._share_between, 1e-6) ** -0.5

    @property
    def effective_draws(self) -> float:
        return len(self.points) / (DRAWS // 2) / self._share_between

    @property
    def converged(self) -> bool:
        enough = self.effective_draws >= FEWEST_DRAWS and self.effective >= FEWEST_EFFECTIVE
        return bool(len(self.points) >= CHAINS * DRAWS and enough and self.r_hat <= HIGHEST_R_HAT)

    @cached_property
    def shapes(self) -> Shape:
        """With a first axis for the draws."""
        return Shape(*map(np.array, zip(*map(self.hierarchy.shape, self.points), strict=True)))

    @cached_property
    def weights(self) -> np.ndarray:
        """For averaging over draws. The slope's true mean is 0, and making it so removes most sampling error."""
        count = len(self.points)
        if count < 3 * self.hierarchy.size or not self.converged:
            return np.full(count, 1 / count)
        return np.linalg.pinv(np.column_stack([np.ones(count), self.slopes]))[0]


class Frame(NamedTuple):
    """Coordinates in which the posterior is nearly standard normal. The first axis follows a parabola."""

    centre: np.ndarray
    axes: np.ndarray
    bend: np.ndarray

    def point(self, place: np.ndarray) -> np.ndarray:
        return self.centre + self.axes @ place + self.bend * place[0] ** 2

    def pull(self, place: np.ndarray, slope: np.ndarray) -> np.ndarray:
        pull = slope @ self.axes
        pull[0] += 2 * place[0] * (slope @ self.bend)
        return pull

    @classmethod
    def around(cls, points: np.ndarray, start: Approximation) -> Frame:
        """The normal approximation is too short along a curved ridge, so the draws stretch and bend it."""
        count, size = points.shape
        centre = points.mean(axis=0)
        white = np.linalg.solve(start.axes, (points - centre).T).T
        variances, ways = (part[..., ::-1] for part in np.linalg.eigh(white.T @ white / count))
        # Even a perfect frame shows this much, by chance.
        stretch = np.sqrt(np.maximum(variances - (1 + np.sqrt(size / count)) ** 2, 0) + 1)
        along = white @ ways[:, 0] / stretch[0]
        fitted = np.linalg.lstsq(along[:, None] ** [0, 1, 2], white @ ways[:, 1:])[0]
        bend = start.axes @ ways[:, 1:] @ fitted[2] * (1 - stretch[0] ** -2)
        return cls(centre - bend * np.mean(along**2), start.axes @ ways * stretch, bend)


class Chain(NamedTuple):
    points: np.ndarray
    slopes: np.ndarray
    effective: float
    next_step: float


def sample(density: Density, start: Approximation) -> Posterior:
    """Chains are added until the latest agree well enough. Any before those count as warming up."""
    step, multiple = FIRST_STEP * min(30 / density.hierarchy.size, 1) ** 0.25, 2
    chains: list[Chain] = []
    frame, centre = Frame(start.centre, start.axes, 0 * start.centre), start.centre
    while True:
        density.redraw(centre, multiple, memory=0.8)
        chains.append(_run_chain(density, frame, DRAWS, step))
        for block in density.blocks if chains[-1].effective >= FEWEST_EFFECTIVE else ():
            block.keep()
        # A chain that outran its clouds has no valid draws. It still shows the next clouds where to reach.
        sound = [chain for chain in chains if chain.effective >= FEWEST_EFFECTIVE]
        kept = (sound or chains)[-MOST_KEPT:]
        latest = [_pooled(density, kept[first:]) for first in range(max(len(kept) - CHAINS, 0) + 1)]
        posterior = next((each for each in latest if each.converged), latest[0])
        if posterior.converged or len(chains) >= (MOST_CHAINS if sound else MOST_CHAINS // 2):
            return posterior
        frame, centre = Frame.around(posterior.points, start), posterior.points.mean(axis=0)
        step = kept[-1].next_step
        if chains[-1].effective < FEWEST_EFFECTIVE:
            multiple = min(2 * multiple, LARGEST_MULTIPLE)


def _pooled(density: Density, chains: list[Chain]) -> Posterior:
    points, slopes, effective, _ = zip(*chains, strict=True)
    return Posterior(density, np.concatenate(points), np.concatenate(slopes), min(effective))


@np.errstate(all="ignore")  # a path that overflows is rejected
def _run_chain(density: Density, frame: Frame, count: int, step: float) -> Chain:
    random, size = density.random, len(frame.centre)
    place = random.normal(size=size)
    height, slope, integrals = density(frame.point(place))
    points, slopes, chances, effective = [], [], [], []
    for number in range(-WARM_UP, count):
        velocity = random.normal(size=size)
        # Short steps now and then let the chain out of narrow places.
        energy, length = velocity @ velocity / 2 - height, step * random.uniform(0.5, 1.4)
        there, pull = place, frame.pull(place, slope)
        for _ in range(round(PATH_LENGTH / step)):
            velocity += length / 2 * pull
            there = there + length * velocity
            if not np.abs(there).max() < FURTHEST:
                rise: Any = np.inf
                break
            height_there, slope_there, integrals_there = density(frame.point(there))
            pull = frame.pull(there, slope_there)
            velocity += length / 2 * pull
            rise = np.nan_to_num(velocity @ velocity / 2 - height_there - energy, nan=np.inf)
            if rise > HOPELESS:
                break
        chances.append(float(np.exp(-np.maximum(rise, 0))))
        if random.random() < chances[-1]:
            place, height, slope, integrals = there, height_there, slope_there, integrals_there
        if number < 0:
            step = _tuned(step, chances[-1], 0.15)
            continue
        points.append(frame.point(place))
        slopes.append(slope)
        density.note(integrals)
        if number % 10 == 0:
            effective.append(
                np.concatenate(list(map(Block.effective_draws, density.blocks, integrals, strict=True)))
            )
    reached = np.quantile(np.median(effective, axis=0), 0.05, method="lower")
    return Chain(np.array(points), np.array(slopes), reached, _tuned(step, sum(chances) / len(chances), 1))


def _tuned(step: float, accepted: float, haste: float) -> float:
    return float(np.clip(step * np.exp(haste * (accepted - ACCEPTANCE)), SHORTEST_STEP, LONGEST_STEP))
