"""From an optimum to the parameters that are reported.

Where the likelihood is flat, an optimiser stops anywhere. Such parameters are flagged and moved to a stated
value, so that runs agree and no statistic is computed on the optimiser's noise.
"""

import numpy as np

from wayfit.compiled.lanes import LANES
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.search import Minimum
from wayfit.fitting.weights import EXACT
from wayfit.models.model import Model

SAME_NLL = 1e-8
NUDGE = 0.02  # of a parameter's range


def settle(
    likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, found: Minimum
) -> tuple[np.ndarray, np.ndarray]:
    """All parameters by problem, and whether each is unidentified."""
    point, weights = found.point.copy(), found.inner
    everyone, n_learning = np.arange(len(point)), point.shape[1]
    unidentified = np.zeros(bounds.shape[:2], bool)
    traded = np.zeros(weights.shape, bool)
    curvature = None
    for at in range(n_learning):
        lowest, highest, value = bounds[:, at, 0], bounds[:, at, 1], point[:, at]
        nudged = [np.clip(value + sign * NUDGE * (highest - lowest), lowest, highest) for sign in (-1, 1)]
        tried = np.stack([lowest, highest, value, *nudged], axis=1)
        points = np.repeat(point[:, None], tried.shape[1], axis=1)
        points[..., at] = tried
        nll, solved, curvatures = likelihood.evaluate(
            problems, points, weights[:, None], bounds[:, n_learning:], EXACT
        )
        flat = (np.abs(nll - nll[:, 2:3]) < SAME_NLL) & (
            np.abs(tried - value[:, None]) > NUDGE / 2 * (highest - lowest)[:, None]
        )
        unidentified[:, at] = flat.any(axis=1)
        # On a ridge, the weights make up for the change, so they are no better known.
        traded |= (flat[..., None] & (np.abs(solved - solved[:, 2:3]) > 1e-3)).any(axis=1)
        first_as_good = (nll[:, :3] <= nll[:, 2:3] + SAME_NLL).argmax(axis=1)
        point[:, at], weights = tried[everyone, first_as_good], solved[everyone, first_as_good]
        curvature = curvatures[everyone, first_as_good]
        if (ridge := np.flatnonzero(unidentified[:, at] & (first_as_good == 2))).size:
            point[ridge], weights[ridge] = _end_of_ridge(
                likelihood,
                problems[ridge],
                bounds[ridge],
                Minimum(point[ridge], nll[ridge, 2], weights[ridge]),
                at,
            )
    if curvature is None:
        curvature = likelihood.evaluate(problems, point[:, None], weights[:, None]).curvature[:, 0]

    inert = curvature == 0  # the feature is the same for every door
    unidentified[:, n_learning:] = inert | traded
    if likelihood.model.mixes:
        unidentified[:, n_learning : n_learning + 2] = (inert | traded)[:, :2].any(axis=1, keepdims=True)
    return np.hstack(
        [point, _weight_parameters(likelihood.model, weights, inert, bounds[:, n_learning:])]
    ), unidentified


def _end_of_ridge(
    likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, found: Minimum, at: int
) -> tuple[np.ndarray, np.ndarray]:
    """The highest value of one parameter that fits as well. For α, that gives the largest ω."""
    point, weights, everyone = found.point, found.inner, np.arange(len(problems))
    span = bounds[:, at, 1] - point[:, at]
    for _ in range(8):
        span = span / LANES
        points = np.repeat(point[:, None], LANES, axis=1)
        points[..., at] += span[:, None] * np.arange(LANES)
        nll, solved, _ = likelihood.evaluate(
            problems, points, weights[:, None], bounds[:, point.shape[1] :], EXACT
        )
        last = (nll[:, 1:] <= found.value[:, None] + SAME_NLL).cumprod(axis=1).sum(axis=1)
        point, weights = points[everyone, last], solved[everyone, last]
    return point, weights


def _weight_parameters(
    model: Model, weights: np.ndarray, inert: np.ndarray, bounds: np.ndarray
) -> np.ndarray:
    """θ, ω and the biases. A weight with no effect is as near 0 as its bounds allow."""
    lowest, highest = bounds[..., 0], bounds[..., 1]
    parameters = np.where(inert, 0.0, weights)
    if model.mixes:
        free, based = parameters[:, 0].copy(), parameters[:, 1].copy()
        with np.errstate(divide="ignore", invalid="ignore"):
            # With one set of values inert, only the other's weight is known: give it the largest share that fits.
            theta = np.select(
                inert[:, :2].T, [based / highest[:, 1], free / (1 - lowest[:, 1])], free + based
            )
            theta = np.fmax(theta, lowest[:, 0])
            omega = np.where(inert[:, 1], 1 - free / theta, based / theta)
        parameters[:, 0] = theta
        parameters[:, 1] = np.where(inert[:, :2].all(axis=1) | (theta == 0), highest[:, 1], omega)
    for bound in (lowest, highest):
        parameters = np.where(np.abs(parameters - bound) <= 1e-14 * np.abs(bound), bound, parameters)
    return parameters.clip(lowest, highest)
