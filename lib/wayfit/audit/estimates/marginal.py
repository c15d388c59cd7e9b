"""One phase's population, by penalised maximum marginal likelihood.

The search runs over the means, the log SDs, and the entries below the diagonal of a triangle with 1 on its
diagonal, whose rows, scaled to length 1, are the Cholesky factor of the correlations.
"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from wayfit.audit.estimates.posterior import Draws, Normal, normalised

# The penalties are log priors: normal on each mean, gamma(2, 1) on each SD, and LKJ on the correlations.
# All peak at the population that is uniform over the bounds.
SD_OF_MEANS = 2.0
LKJ_SHAPE = 6.0
# An anchor pulls on a mean or a log SD as Student's t does, so that clear evidence can break free of it.
ANCHOR_SCALE, ANCHOR_DEGREES = 0.1, 4
MEAN_LIMITS, SD_LIMITS, SLOPE_LIMITS = (-5.0, 5.0), (0.02, 4.0), (-10.0, 10.0)


class MarginalLikelihood:
    def __init__(self, batches: Sequence[Draws], size: int, anchor: np.ndarray | None = None) -> None:
        """Over `size` parameters. `anchor` has a likely value for each mean and then each log SD, or NaN."""
        self._batches, self._size = batches, size
        self._n = sum(len(draws.log_ratio) for draws in batches)
        # Subtracting a constant keeps the search's relative tolerance apart from the length of the walks.
        self._offset = sum(draws.log_ratio.max(axis=1).sum() for draws in batches)
        self._below = np.tril_indices(self._size, -1)
        self._anchor = np.full(2 * self._size, np.nan) if anchor is None else anchor

    def fit(self, start: Normal, link: float | None = None) -> Normal:
        """`link` holds the correlation of the first two scores at a value, and the rest adjust to it."""
        factor = np.linalg.cholesky(start.covariance)
        slopes = (factor / np.diag(factor)[:, None])[self._below]
        point = np.concatenate([start.mean, np.log(np.diag(start.covariance)) / 2, slopes])
        limits = np.repeat(
            [MEAN_LIMITS, np.log(SD_LIMITS), SLOPE_LIMITS], [self._size, self._size, len(slopes)], axis=0
        )
        if link is not None:
            limits[2 * self._size] = link / np.sqrt(1 - link**2)
        options = {"ftol": 1e-6, "gtol": 1e-4, "maxcor": 30}
        found = minimize(self.loss, point.clip(*limits.T), jac=True, bounds=limits, options=options)
        mean, sd, rows = self._unpack(found.x)
        return Normal(mean, np.outer(sd, sd) * (rows @ rows.T))

    def loss(self, point: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative penalised log likelihood for each participant, and its gradient."""
        mean, sd, rows = self._unpack(point)
        factor, n = sd[:, None] * rows, self._n
        precision = np.linalg.inv(factor @ factor.T)
        log_likelihood, first, scatter = self._expect(Normal(mean, factor @ factor.T))
        log_likelihood -= np.log(np.diag(factor)).sum()

        # Fisher's identity: the gradient is the posterior mean of the log prior's gradient.
        by_factor = (precision @ scatter @ precision - precision) @ factor
        by_log_sd = (by_factor * factor).sum(axis=1)
        diagonal = np.diag(rows)[:, None]
        by_slope = diagonal * (sd[:, None] * by_factor - rows * by_log_sd[:, None])

        log_prior = np.sum(np.log(sd) - sd - (mean / SD_OF_MEANS) ** 2 / 2)
        log_prior += 2 * (LKJ_SHAPE - 1) * np.log(diagonal).sum()
        gaps = np.nan_to_num(point[: len(self._anchor)] - self._anchor)
        spread = ANCHOR_DEGREES * ANCHOR_SCALE**2
        log_prior -= (ANCHOR_DEGREES + 1) / 2 * np.log1p(gaps**2 / spread).sum()
        mean_pull, sd_pull = np.split((ANCHOR_DEGREES + 1) * gaps / (spread + gaps**2), 2)
        gradient = [
            precision @ (first - mean) - (mean / SD_OF_MEANS**2 + mean_pull) / n,
            by_log_sd + (1 - sd - sd_pull) / n,
            (by_slope - 2 * (LKJ_SHAPE - 1) * diagonal * rows / n)[self._below],
        ]
        return -(log_likelihood + log_prior / n), -np.concatenate(gradient)

    def _expect(self, prior: Normal) -> tuple[float, np.ndarray, np.ndarray]:
        """Means over participants: the log of the summed weights, the score, and its scatter about the prior's."""
        total, first, scatter = -self._offset, np.zeros(self._size), np.zeros((self._size, self._size))
        for draws in self._batches:
            weights, log_sums = normalised(draws.log_weights(prior))
            mean, covariance = draws.moments(weights)
            total += log_sums.sum()
            first += mean.sum(axis=0)
            scatter += covariance.sum(axis=0) + (mean - prior.mean).T @ (mean - prior.mean)
        return total / self._n, first / self._n, scatter / self._n

    def _unpack(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        mean, log_sd, slopes = np.split(point, [self._size, 2 * self._size])
        rows = np.eye(self._size)
        rows[self._below] = slopes
        return mean, np.exp(log_sd), rows / np.linalg.norm(rows, axis=1, keepdims=True)
