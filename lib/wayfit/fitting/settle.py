"""From an optimum to the parameters that are reported.

Where the likelihood is flat, an optimiser stops anywhere. Such parameters are flagged and moved to a stated
value, so that runs agree and no statistic is computed on the optimiser's noise.
"""

import numpy as np

from wayfit.compiled.lanes import LANES
from wayfit.fitting.likelihood import Evaluation, Likelihood
from wayfit.fitting.objective import Minimum
from wayfit.fitting.weights import EXACT
from wayfit.models.model import Model

SAME_NLL = 1e-8
NUDGE = 0.02  # of a parameter's range


def settle(
    likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, found: Minimum
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By problem: all parameters, the NLL there, and whether each parameter is unidentified."""
    model, n_learning = likelihood.model, found.point.shape[1]
    point, nll = found.point.copy(), found.nll.copy()
    weights, curvature = found.weights.copy(), found.curvature.copy()
    unidentified = np.zeros(bounds.shape[:2], bool)
    # A ridge ends where a weight meets its bound, and the corner there can pass for a sharp minimum.
    limits = bounds[:, n_learning:]
    gaps = np.abs(_weight_parameters(model, weights, curvature == 0, limits)[..., None] - limits)
    at_corner = (gaps < NUDGE * np.diff(limits)).any(axis=(1, 2))
    if (blunt := np.flatnonzero(~found.is_sharp | at_corner)).size:
        for at in range(n_learning):
            point[blunt], (nll[blunt], weights[blunt], curvature[blunt]), flags = _probe(
                likelihood, problems[blunt], bounds[blunt], point[blunt], weights[blunt], at
            )
            unidentified[blunt] |= flags

    inert = curvature == 0  # the feature is the same for every door
    of_weights = unidentified[:, n_learning:]
    of_weights |= inert
    if model.mixes:
        of_weights[:, :2] = of_weights[:, :2].any(axis=1, keepdims=True)
    scales = _weight_parameters(model, weights, inert, bounds[:, n_learning:])
    # Where the values have blown up, even the rounding of ω can change the NLL.
    reported = model.weights(dict(zip(model.weight_bounds, scales.T, strict=True)))
    if (rounded := np.flatnonzero((np.abs(reported - weights) > 1e-12 * np.abs(weights)).any(axis=1))).size:
        nll[rounded] = likelihood.evaluate(
            problems[rounded], point[rounded, None], reported[rounded, None]
        ).nll[:, 0]
    return np.hstack([point, scales]), nll, unidentified


def _probe(
    likelihood: Likelihood,
    problems: np.ndarray,
    bounds: np.ndarray,
    point: np.ndarray,
    weights: np.ndarray,
    at: int,
) -> tuple[np.ndarray, Evaluation, np.ndarray]:
    """Move one learning parameter to a bound that fits as well, the lower first, and flag what does not matter."""
    everyone, n_learning = np.arange(len(point)), point.shape[1]

    def at_values(rows: np.ndarray, values: np.ndarray) -> Evaluation:
        points = np.repeat(point[rows, None], values.shape[1], axis=1)
        points[..., at] = values
        return likelihood.evaluate(
            problems[rows], points, weights[rows, None], bounds[rows, n_learning:], EXACT
        )

    lowest, highest, value = bounds[:, at, 0], bounds[:, at, 1], point[:, at]
    nudge = NUDGE * (highest - lowest)
    tried = np.column_stack(
        [lowest, highest, value, np.maximum(value - nudge, lowest), np.minimum(value + nudge, highest)]
    )
    probed = at_values(everyone, tried)
    rise = probed.nll - probed.nll[:, 2:3]
    flat = (np.abs(rise) < SAME_NLL) & (np.abs(tried - value[:, None]) > nudge[:, None] / 2)
    flags = np.zeros(bounds.shape[:2], bool)
    flags[:, at] = flat.any(axis=1)
    # On a ridge the weights make up for the change, so they are no better known.
    flags[:, n_learning:] = (flat[..., None] & (np.abs(probed.weights - probed.weights[:, 2:3]) > 1e-3)).any(
        axis=1
    )
    chosen = (rise[:, :3] <= SAME_NLL).argmax(axis=1)
    value, result = tried[everyone, chosen], Evaluation(*(field[everyone, chosen] for field in probed))

    # A ridge that reaches neither bound is followed to its highest value. For α, that gives the largest ω.
    if (ridge := np.flatnonzero(flags[:, at] & (chosen == 2))).size:
        span = (highest - value)[ridge]
        for _ in range(8):
            span = span / LANES
            further = at_values(ridge, value[ridge, None] + span[:, None] * np.arange(LANES))
            last = (further.nll[:, 1:] <= probed.nll[ridge, 2:3] + SAME_NLL).cumprod(axis=1).sum(axis=1)
            value[ridge] += span * last
            for field, update in zip(result, further, strict=True):
                field[ridge] = update[np.arange(len(ridge)), last]
    return np.column_stack([point[:, :at], value, point[:, at + 1 :]]), result, flags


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
