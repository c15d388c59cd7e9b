"""The fit of a model whose weights have a weak penalty in place of bounds."""

import numpy as np

from wayfit.fitting.choices import Choices
from wayfit.fitting.contrasts import contrasts_of
from wayfit.fitting.logit import FIXED_SD, fit_logit
from wayfit.models.model import Model

# To tell what the penalty decides, the fit is repeated with its SD this many times larger.
RELAXED = 30.0
# Shares of that penalty's variance: with more left the choices put no limit on a weight, or say nothing of it.
UNLIMITED, UNINFORMED = 0.01, 0.25


def fit_penalised(
    model: Model, choices: Choices, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """By problem: the weights, their NLL without the penalty, and two flags for each weight.

    The first marks a weight that only the penalty holds, as when one strategy predicts every choice. The second
    marks one that the choices say nothing about. Equal `bounds` fix a weight.
    """
    contrasts, is_fixed = contrasts_of(model.features, choices), bounds[..., 0] == bounds[..., 1]
    mean, sd = np.where(is_fixed, bounds[..., 0], 0.0), np.where(is_fixed, FIXED_SD, model.penalty_sd)
    weights, found = fit_logit(contrasts, mean, sd)
    _, there = fit_logit(contrasts, mean, RELAXED * sd, weights, smallest_fall=1e-5)
    scale = RELAXED * sd
    information = there.hessian * scale[:, None] * scale[..., None]
    left = np.linalg.inv(information + np.eye(sd.shape[1])).diagonal(axis1=1, axis2=2)
    held = (left > UNLIMITED) & (np.abs(weights) > 1e-6)
    return np.where(is_fixed, mean, weights), found.nll, held, left > UNINFORMED
