"""Draws from a population's posterior, by Hamiltonian Monte Carlo, and whether they can be trusted.

Only the population's few dozen coordinates are sampled, since the participants are integrated out. Each chain has
clouds of its own, so chains that agree vouch for those integrals too.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wayfit.population.approximation import Approximation, Density
from wayfit.population.hierarchy import Hierarchy, Shape
from wayfit.population.marginal import Block

CHAINS, WARM_UP, DRAWS = 4, 5, 76
# A quarter of a turn takes a normal posterior to an independent point.
PATH_LENGTH, ACCEPTANCE, HOPELESS = 2.0, 0.78, 30
FIRST_STEP, SHORTEST_STEP, LONGEST_STEP = 0.42, 0.1, 0.8
SMALL_STUDIES = (60, 20)
ATTEMPTS, HIGHEST_R_HAT, FEWEST_EFFECTIVE = 3, 1.1, 15


@dataclass(frozen=True, eq=False)
class Posterior:
    density: Density
    points: np.ndarray
    slopes: np.ndarray
    """By draw and coordinate."""
    r_hat: float
    effective: float
    """The effective size of the clouds, which all but the worst twentieth reach."""

    @property
    def hierarchy(self) -> Hierarchy:
        return self.density.hierarchy

    @property
    def converged(self) -> bool:
        return bool(self.r_hat <= HIGHEST_R_HAT and self.effective >= FEWEST_EFFECTIVE)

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


class Chain(NamedTuple):
    points: np.ndarray
    slopes: np.ndarray
    effective: np.ndarray
    """Each cloud's median effective size."""
    next_step: float


def sample(density: Density, start: Approximation) -> Posterior:
    """Longer chains on larger clouds are tried until they agree, or the attempts run out."""
    step = FIRST_STEP * min(30 / density.hierarchy.size, 1) ** 0.25
    # The fewer the people, the wider the posterior that each one's clouds must cover.
    multiple = 2 * 2 ** sum(len(density.hierarchy.design.people) < fewer for fewer in SMALL_STUDIES)
    for attempt in range(ATTEMPTS):
        chains: list[Chain] = []
        for _ in range(CHAINS):
            density.redraw(start.centre, multiple * 2**attempt)
            chains.append(_run_chain(density, start, DRAWS * 2**attempt, step))
            points, step = np.concatenate([chain.points for chain in chains]), chains[-1].next_step
            start = start._replace(centre=points.mean(axis=0))
        slopes = np.concatenate([chain.slopes for chain in chains])
        effective = np.quantile([chain.effective for chain in chains], 0.05, method="lower")
        posterior = Posterior(
            density, points, slopes, r_hat(points.reshape(2 * CHAINS, -1, points.shape[1])), effective
        )
        if posterior.converged:
            break
    return posterior


def r_hat(pieces: np.ndarray) -> float:
    """The spread of all draws over that within a piece of a chain, for the coordinate where it is highest."""
    with np.errstate(divide="ignore"):
        return np.sqrt(pieces.var(axis=(0, 1)) / pieces.var(axis=1, ddof=1).mean(axis=0)).max()


def _run_chain(density: Density, start: Approximation, count: int, step: float) -> Chain:
    random, axes = density.random, start.axes
    point = start.centre + axes @ random.normal(size=len(axes))
    height, slope, integrals = density(point)
    points, slopes, chances, effective = [], [], [], []
    for number in range(-WARM_UP, count):
        velocity = random.normal(size=len(axes))
        energy, length = velocity @ velocity / 2 - height, step * random.uniform(0.75, 1.25)
        there, slope_there = point, slope
        for _ in range(round(PATH_LENGTH / step)):
            velocity += length / 2 * slope_there @ axes
            there = there + length * axes @ velocity
            height_there, slope_there, integrals_there = density(there)
            velocity += length / 2 * slope_there @ axes
            rise = np.nan_to_num(velocity @ velocity / 2 - height_there - energy, nan=np.inf)
            if rise > HOPELESS:
                break
        chances.append(np.exp(-max(rise, 0)))
        if random.random() < chances[-1]:
            point, height, slope, integrals = there, height_there, slope_there, integrals_there
        if number < 0:
            step = _tuned(step, chances[-1], 0.25)
            continue
        points.append(point)
        slopes.append(slope)
        density.note(integrals)
        if number % 10 == 0:
            effective.append(np.concatenate(list(map(Block.effective_draws, density.blocks, integrals))))
    return Chain(
        np.array(points), np.array(slopes), np.median(effective, axis=0), _tuned(step, np.mean(chances), 1)
    )


def _tuned(step: float, accepted: float, haste: float) -> float:
    return float(np.clip(step * np.exp(haste * (accepted - ACCEPTANCE)), SHORTEST_STEP, LONGEST_STEP))
