"""Each participant's likelihood in each phase, held as its values at a cloud of scores.

Reweighting the cloud gives the integral of the likelihood against any normal distribution near it, so the walks
need replaying only when the cloud is moved.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np
from scipy.special import chdtri, gammaln, ndtri
from scipy.stats import qmc

from wayfit.compiled.exponential import exponentiate
from wayfit.population.gaussians import Moments, Natural, outer, proper_factor, times

LogLikelihood = Callable[[np.ndarray], np.ndarray]
"""From scores by cell, point and parameter."""

WIDENING, DEEPEST_FALL = 1.0, 50
NEWTON_STEPS, STEP_LENGTHS, LONGEST_STEP = 15, np.array([0, 0.03, 0.1, 0.25, 0.5, 0.75, 1, 1.6]), 2.0


def _products(points: np.ndarray) -> np.ndarray:
    a, b = np.triu_indices(points.shape[1])
    return np.column_stack([np.ones(len(points)), points, points[:, a] * points[:, b]])


def _turned_axes(around: Moments, random: np.random.Generator) -> np.ndarray:
    """Each cell turns the same points its own way, so that their errors cancel over participants."""
    return np.linalg.cholesky(around.covariance) @ np.linalg.qr(random.normal(size=around.covariance.shape)).Q


@cache
def _standard_cloud(size: int, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Evenly spread points of a Student distribution, their products up to the second degree, and their density."""
    freedom = size + 1
    uniform = qmc.Sobol(size + 1, rng=0).random(count // 2)
    half = ndtri(uniform[:, :size]) * np.sqrt(freedom / chdtri(freedom, uniform[:, size:]))
    points = np.concatenate([half, -half])
    log_density = gammaln((freedom + size) / 2) - gammaln(freedom / 2) - size / 2 * np.log(freedom / 2)
    log_density -= (freedom + size) / 2 * np.log1p((points**2).sum(axis=1) / freedom)
    return points, _products(points).astype(np.float32), log_density


class Cloud:
    def __init__(
        self, log_likelihood: LogLikelihood, around: Moments, count: int, random: np.random.Generator
    ):
        self.centre = around.mean
        self.points, self.products, log_density = _standard_cloud(self.centre.shape[1], count)
        self.axes = WIDENING * _turned_axes(around, random)
        logs = log_likelihood(self.scores()) - log_density
        highest = logs.max(axis=1)
        self.logs = np.maximum(logs - highest[:, None], -1e30).astype(np.float32)
        self.log_unit = highest + np.linalg.slogdet(self.axes).logabsdet - np.log(count)
        self.upper = np.triu_indices(self.centre.shape[1])

    def scores(self) -> np.ndarray:
        return self.centre[:, None] + self.points @ self.axes.mT

    def weights(self, prior: Natural) -> tuple[np.ndarray, np.ndarray]:
        """Of likelihood times prior, by cell and point, and the log of what their sum is to be multiplied by."""
        (a, b), pulled = self.upper, times(prior.precision, self.centre)
        bent = self.axes.mT @ prior.precision @ self.axes
        slope = times(self.axes.mT, prior.shift - pulled)
        terms = np.column_stack([slope, bent[:, a, b] * np.where(a == b, -0.5, -1.0)])
        logs = terms.astype(np.float32) @ self.products[:, 1:].T
        logs += self.logs
        highest = logs.max(axis=1)
        exponentiate(logs, highest)
        at_centre = np.einsum("ni,ni->n", prior.shift - pulled / 2, self.centre)
        return logs, highest + at_centre + self.log_unit

    def posterior(self, prior: Natural) -> tuple[Moments, np.ndarray]:
        """The moments of likelihood times prior, and the log of its integral."""
        weights, log_unit = self.weights(prior)
        sums, size, (a, b) = (weights @ self.products).astype(float), self.centre.shape[1], self.upper
        averages = sums / sums[:, :1]
        mean, square = averages[:, 1 : 1 + size], np.empty_like(self.axes)
        square[:, a, b] = square[:, b, a] = averages[:, 1 + size :]
        covariance = square - outer(mean, mean) + 1e-4 * np.eye(size)
        moments = Moments(self.centre + times(self.axes, mean), self.axes @ covariance @ self.axes.mT)
        return moments, log_unit + np.log(sums[:, 0])


@cache
def _regression(size: int) -> tuple[np.ndarray, np.ndarray]:
    """Standard normal points, and the matrix that fits a quadratic to heights at them."""
    half = ndtri(qmc.Sobol(size, rng=0).random(2 ** int(np.log2(size * (size + 1)) + 1)))
    half = np.linalg.solve(np.linalg.cholesky(half.T @ half / len(half)), half.T).T
    points = np.concatenate([half, -half])
    return points, np.linalg.pinv(_products(points))


def fit_quadratic(
    log_likelihood: LogLikelihood, around: Moments, random: np.random.Generator
) -> tuple[Natural, np.ndarray]:
    """The normal factor nearest to each likelihood over these posteriors, and the log of its constant."""
    size, axes = around.mean.shape[1], _turned_axes(around, random)
    points, solver = _regression(size)
    heights = log_likelihood(around.mean[:, None] + points @ axes.mT)
    # Learned values that blow up would otherwise decide the whole fit.
    heights = np.maximum(heights, np.median(heights, axis=1, keepdims=True) - DEEPEST_FALL)
    terms, (a, b), bend = heights @ solver.T, np.triu_indices(size), np.zeros_like(axes)
    bend[:, a, b] = -terms[:, 1 + size :]
    inverse = np.linalg.inv(axes)
    factor = proper_factor(
        inverse.mT @ (bend + bend.mT) @ inverse, times(inverse.mT, terms[:, 1 : 1 + size]), around.mean
    )
    square = around.covariance + outer(around.mean, around.mean)
    mean_log_factor = (factor.shift * around.mean).sum(axis=1) - (factor.precision * square).sum(
        axis=(1, 2)
    ) / 2
    return factor, heights.mean(axis=1) - mean_log_factor


def find_peaks(log_likelihood: LogLikelihood, n_cells: int, size: int) -> Moments:
    """Where to put the first clouds: at each cell's peak under a standard normal prior, by Newton's method.

    The differences are taken over one SD, so that they see the breadth of a peak and not only its tip.
    """

    def height(scores: np.ndarray) -> np.ndarray:
        return log_likelihood(scores) - (scores**2).sum(axis=-1) / 2

    def highest_of(scores: np.ndarray) -> np.ndarray:
        return scores[np.arange(n_cells), height(scores).argmax(axis=1)]

    unit, (a, b) = np.eye(size), np.array(list(combinations(range(size), 2)), int).reshape(-1, 2).T
    stencil = np.concatenate(
        [np.zeros((1, size)), unit, -unit, (unit[a] + unit[b]) / 2, -(unit[a] + unit[b]) / 2]
    )
    starts = _standard_cloud(size, 64)[0]
    centre = highest_of(np.broadcast_to(starts, (n_cells, *starts.shape)))
    axes = np.tile(0.1 * unit, (n_cells, 1, 1))
    for _ in range(NEWTON_STEPS):
        heights = height(centre[:, None] + stencil @ axes.mT)
        up, down, both_up, both_down = np.split(
            heights[:, 1:] - heights[:, :1], np.cumsum([size, size, len(a)]), axis=1
        )
        bend = -(up + down)[:, :, None] * unit
        bend[:, a, b] = bend[:, b, a] = (
            (up + down)[:, a] / 2 + (up + down)[:, b] / 2 - 2 * (both_up + both_down)
        )
        values, vectors = np.linalg.eigh(bend)
        rescale = vectors / np.sqrt(np.clip(np.abs(values), 0.1, 100))[:, None]
        step = times(axes @ rescale, times(rescale.mT, (up - down) / 2))
        step /= np.maximum(np.linalg.norm(step, axis=1, keepdims=True) / LONGEST_STEP, 1)
        # No direction is wider than the prior.
        directions, lengths, _ = np.linalg.svd(axes @ rescale)
        axes = directions * np.minimum(lengths, 1)[:, None]
        before, centre = centre, highest_of(centre[:, None] + STEP_LENGTHS[:, None] * step[:, None])
        moved = np.linalg.norm(times(directions.mT, centre - before) / np.minimum(lengths, 1), axis=1)
        if np.quantile(moved, 0.95) < 0.7 and moved.max() < 2:
            break
    return Moments(centre, axes @ axes.mT)
