"""One phase's population, by penalised maximum marginal likelihood.

The search runs over the means, the log SDs, and the entries below the diagonal of a triangle with 1 on its
diagonal, whose rows, scaled to length 1, are the Cholesky factor of the correlations.
"""

import numpy as np
from scipy.optimize import minimize

from wayfit.audit.estimates.posterior import Draws, Normal

# The penalties are log priors: normal on each mean, gamma(2, 1) on each SD, and LKJ on the correlations.
# All peak at the population that is uniform over the bounds.
SD_OF_MEANS = 2.0
LKJ_SHAPE = 6.0
# An anchor pulls on a mean or a log SD as Student's t does, so that clear evidence can break free of it.
ANCHOR_SCALE, ANCHOR_DEGREES = 0.1, 4
MEAN_LIMITS, SD_LIMITS, SLOPE_LIMITS = (-5.0, 5.0), (0.02, 4.0), (-10.0, 10.0)


class MarginalLikelihood:
    def __init__(self, draws: Draws, anchor: np.ndarray | None = None) -> None:
        """`anchor` has a likely value for each mean and then each log SD, or NaN."""
        scores = np.moveaxis(draws.scores, -1, 0).reshape(draws.scores.shape[-1], -1)
        self._size, self._pairs = len(scores), np.triu_indices(len(scores))
        # A normal's log density is linear in these, so each evaluation is two matrix products.
        self._terms = np.empty((self._size + len(self._pairs[0]), scores.shape[1]))
        self._terms[: self._size] = scores
        for term, i, j in zip(self._terms[self._size :], *self._pairs, strict=True):
            np.multiply(self._terms[i], self._terms[j], out=term)
        self._log_ratio = draws.log_ratio - draws.log_ratio.max(axis=1, keepdims=True)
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
        factor, n = sd[:, None] * rows, len(self._log_ratio)
        precision = np.linalg.inv(factor @ factor.T)
        log_likelihood, first, second = self._expect(mean, precision)
        log_likelihood -= mean @ precision @ mean / 2 + np.log(np.diag(factor)).sum()

        # Fisher's identity: the gradient is the posterior mean of the log prior's gradient.
        scatter = second - np.outer(first, first) + np.outer(first - mean, first - mean)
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

    def _expect(self, mean: np.ndarray, precision: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """Averaged over participants: the log of the summed weights, and the first two posterior moments."""
        quadratic = (np.diag(np.diag(precision)) / 2 - precision)[self._pairs]
        weights = (np.concatenate([precision @ mean, quadratic]) @ self._terms).reshape(self._log_ratio.shape)
        weights += self._log_ratio
        highest = weights.max(axis=1, keepdims=True)
        weights -= highest
        # The floor avoids subnormal numbers, which are very slow.
        np.exp(np.maximum(weights, -100, out=weights), out=weights)
        total = weights.sum(axis=1, keepdims=True)
        weights /= total * len(total)
        moments = self._terms @ weights.ravel()
        second = np.empty_like(precision)
        second[self._pairs] = second[self._pairs[::-1]] = moments[self._size :]
        return float(np.mean(highest + np.log(total))), moments[: self._size], second

    def _unpack(self, point: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        mean, log_sd, slopes = np.split(point, [self._size, 2 * self._size])
        rows = np.eye(self._size)
        rows[self._below] = slopes
        return mean, np.exp(log_sd), rows / np.linalg.norm(rows, axis=1, keepdims=True)
