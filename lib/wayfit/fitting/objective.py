"""What the search minimises: the NLL over the learning parameters, with the weights solved at every point.

It runs on u, where x = lower + (upper - lower) (1 - cos πu) / 2. An even grid in u is finest near the bounds,
where learning models change fastest, and a minimum on a bound is an ordinary smooth minimum in u.
"""

import math
from typing import NamedTuple

import numpy as np

from wayfit.compiled.cache import inline, lean_kernel
from wayfit.compiled.lanes import LANES
from wayfit.fitting.likelihood import Engine, Likelihood, evaluate_batch

# A share of the weight below this would be lost in rounding ω, so the fit could not be reported.
SMALLEST_SHARE = 1e-10
WORST = 1e100


class Objective(NamedTuple):
    """The search knows a problem by its row in `problems`."""

    engine: Engine
    problems: np.ndarray
    bounds: np.ndarray
    """By row, parameter and (lower, upper)."""
    searched: np.ndarray
    """The learning parameter along each dimension of u. The others stay at their lower bounds."""
    points: np.ndarray
    """Working memory."""

    @classmethod
    def of(
        cls, likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, searched: list[int]
    ) -> Objective:
        return cls(
            likelihood.engine,
            np.array(problems, np.int64),
            np.array(bounds, float, order="C"),
            np.array(searched, np.int64),
            np.empty((LANES, len(likelihood.model.learning_bounds))),
        )

    @property
    def n_weights(self) -> int:
        return len(self.engine.learners.address)

    def evaluate(
        self, rows: np.ndarray, u: np.ndarray, weights: np.ndarray, effort: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The NLL and the weights at `u` (job, point, dimension), starting from these weights.

        Where a batch of points has NaN weights, it starts from those that the batch before it found.
        """
        found = np.empty((len(rows), u.shape[1], 2 * self.n_weights + 1))
        found[..., : self.n_weights] = weights
        _evaluate_rows(self, np.array(rows, np.int64), np.array(u, float, order="C"), effort, found)
        return found[..., -1], found[..., : self.n_weights]


class Minimum(NamedTuple):
    """By row."""

    point: np.ndarray
    found: np.ndarray
    """The weights, the curvature in each, and the NLL."""
    is_sharp: np.ndarray
    """Whether the NLL clearly rises in every direction."""

    @property
    def nll(self) -> np.ndarray:
        return self.found[:, -1]

    @property
    def weights(self) -> np.ndarray:
        return self.found[:, : self.found.shape[1] // 2]

    @property
    def curvature(self) -> np.ndarray:
        return self.found[:, self.found.shape[1] // 2 : -1]


def to_unit_box(bounds: np.ndarray, points: np.ndarray) -> np.ndarray:
    width = np.diff(bounds)[..., 0]
    share = (points - bounds[..., 0]) / np.where(width > 0, width, 1)
    return np.arcsin(np.sqrt(share.clip(0, 1))) * 2 / np.pi


@inline
def from_unit_box(bounds: np.ndarray, searched: np.ndarray, u: np.ndarray, point: np.ndarray) -> None:
    for at in range(len(point)):
        point[at] = bounds[at, 0]
    for dimension in range(len(u)):
        at, share = searched[dimension], math.sin(math.pi / 2 * u[dimension]) ** 2
        lower, upper = bounds[at, 0], bounds[at, 1]
        point[at] = min(max(lower * (1 - share) + upper * share, lower), upper)


@inline
def evaluate_row(objective: Objective, row: int, u: np.ndarray, effort: int, found: np.ndarray) -> None:
    engine, bounds, lowest = objective.engine, objective.bounds[row], np.inf
    for first in range(0, len(u), LANES):
        results = found[first : first + LANES]
        points = objective.points[: len(results)]
        for lane in range(len(points)):
            from_unit_box(bounds, objective.searched, u[first + lane], points[lane])
        problem, weight_bounds = objective.problems[row], bounds[points.shape[1] :]
        evaluate_batch(engine.address, (engine, problem, points, weight_bounds, effort, lowest, results))
        for result in results:
            if not result[-1] < WORST or (engine.mixes and 0 < result[0] < SMALLEST_SHARE * result[1]):
                result[-1] = WORST
            lowest = min(lowest, result[-1])


@lean_kernel
def _evaluate_rows(
    objective: Objective, rows: np.ndarray, u: np.ndarray, effort: int, found: np.ndarray
) -> None:
    """`u` may be one set of points for all the jobs."""
    for job in range(len(rows)):
        evaluate_row(objective, rows[job], u[job % len(u)], effort, found[job])
