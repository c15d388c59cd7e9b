"""Step 2, inference: p(s|x) ∝ p(x|s) p(s)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wayfit.errors import InputError
from wayfit.observer.generative import Distribution, Gaussian, Grid, log_normal, normalised


def measurement_weight(noise: Any, prior_sd: Any) -> Any:
    """w = σ_s² / (σ_s² + σ²)."""
    return prior_sd**2 / (prior_sd**2 + noise**2)


def posterior(prior: Distribution, measurements: ArrayLike, noise: float) -> Distribution:
    """One posterior for each measurement: in closed form for a Gaussian prior, and otherwise on its grid."""
    x = np.asarray(measurements, float)
    if isinstance(prior, Gaussian):
        w = measurement_weight(noise, prior.sd)
        return Gaussian(w * x + (1 - w) * prior.mean, np.sqrt(w) * noise)
    with np.errstate(divide="ignore"):
        log_prior = np.log(prior.mass)
    return Grid(prior.places, normalised(log_normal(x[..., None], prior.places, noise) + log_prior))


def learn_prior(answers: ArrayLike) -> Gaussian:
    """A Gaussian belief from training trials whose answers were shown. `frequencies` assumes no shape."""
    shown = np.asarray(answers, float)
    if len(np.unique(shown)) < 2:
        raise InputError("A prior cannot be learned from sounds at one place: give more `training_trials`.")
    return Gaussian(shown.mean(), shown.std(ddof=1))
