"""Each fitted model as the distribution of responses that it predicts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from wayfit.observer.response import Line, gaussian_responses


def predicted(model: str, parameters: Mapping[str, Any], stimuli: np.ndarray) -> Line:
    """`stimuli` are all of the listener's, whose mean and spread are the true prior."""
    p = parameters
    match model:
        case "no_prior":
            return Line(1.0, 0.0, p["sigma"], p["lapse"])
        case "true_prior":
            return gaussian_responses(p["sigma"], stimuli.mean(), stimuli.std(), p["lapse"])
        case "own_prior":
            return gaussian_responses(p["sigma"], p["mu"], p["sigma_s"], p["lapse"])
        case "gain":
            return Line(p["gain"], p["offset"], p["tau"], p["lapse"])
    raise ValueError(f"there is no model {model!r}")
