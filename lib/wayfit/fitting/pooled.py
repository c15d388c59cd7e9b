"""Each person's weights, shrunk towards a normal distribution that is estimated from everyone (empirical Bayes)."""

from typing import NamedTuple

import numpy as np

from wayfit.compiled.inverse import invert
from wayfit.fitting.logit import FIXED_SD, Contrasts, Score, fit_logit

ROUNDS, UPDATES = 3, 4
# Before any data, a mean has this SD, and a variance is as if one person had shown this one.
MEAN_SD, USUAL_VARIANCE = 5.0, 0.02


class Pooled(NamedTuple):
    weights: np.ndarray
    """By person and feature."""
    score: Score
    mean: np.ndarray
    sd: np.ndarray
    covariance: np.ndarray
    """Of the estimated mean, among the features that were kept."""


def fit_pooled(contrasts: Contrasts, kept: np.ndarray, start: Pooled | None = None) -> Pooled:
    """Each problem is a person. The features that `kept` does not mark have no weight.

    A round takes each person's NLL as a parabola at their weights, moves the distribution to suit the parabolas,
    and fits the weights again. `start` is a fit with more features, which saves a round.
    """
    mean, sd = np.zeros(len(kept)), np.where(kept, 1.0 if start is None else start.sd, FIXED_SD)
    weights, score = fit_logit(contrasts, mean, sd, smallest_fall=0.1) if start is None else start[:2]
    for rounds_left in reversed(range(ROUNDS if start is None else ROUNDS - 1)):
        pull = np.matvec(score.hessian, weights) - score.gradient
        hessian, weights = score.hessian[:, kept][:, :, kept], np.zeros_like(weights)
        for _ in range(UPDATES):
            mean[kept], sd[kept], weights[:, kept], information = _update(
                hessian, pull[:, kept], sd[kept] ** 2
            )
        weights, score = fit_logit(contrasts, mean, sd, weights, smallest_fall=0.1 if rounds_left else 1e-3)
    return Pooled(weights * kept, score, mean, sd, np.linalg.inv(information))


def _update(hessian: np.ndarray, pull: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, ...]:
    """The mean by generalised least squares, then MacKay's update of the SDs, for NLL = wᵀ H w / 2 - pull · w."""
    covariance = invert(hessian + np.diag(1 / variance))[0]
    shrinkage = covariance / variance[:, None]
    information = (shrinkage @ hessian).sum(axis=0) + np.eye(len(variance)) / MEAN_SD**2
    mean = np.linalg.solve(information, np.matvec(shrinkage, pull).sum(axis=0))
    weights = np.matvec(covariance, pull + mean / variance)
    informative_people = (1 - shrinkage.diagonal(axis1=1, axis2=2)).sum(axis=0)
    squares = ((weights - mean) ** 2).sum(axis=0)
    return mean, np.sqrt((squares + USUAL_VARIANCE) / (informative_people + 1)), weights, information
