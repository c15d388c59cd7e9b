"""Maximum-likelihood fits of the three learners.

The reset makes the likelihood jump, so the search uses no gradient in the rates: a dense grid, then ever
finer grids around its best points. β is solved exactly at each.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from wayfit.companions.fits import fit_each
from wayfit.config.relearning import Reset
from wayfit.relearning.learners import Session, choice_nll, profile
from wayfit.relearning.parameters import LARGEST_BETA, PARAMETERS

# Steps along each side of the first grid, and how many of its points are followed up.
_SEARCH = {"constant": (256, 16), "switched": (128, 256), "pearce_hall": (32, 32)}
_HALVINGS = 14
_FEWEST_FOLLOWED = 3
_ROUGH, _EXACT = 1e-2, 1e-10  # the gain in NLL below which the search for β stops
_SAME_NLL = 1e-7


def fit_learners(trials: pd.DataFrame, reset: Reset) -> pd.DataFrame:
    """One row for each participant and model."""
    return fit_each(trials, PARAMETERS, lambda own: _fit_session(Session.of(own), reset))


def fit_learner(session: Session, model: str, reset: Reset) -> dict[str, Any]:
    point = _search(session, model, reset)
    nll, beta = profile(session, _rates(model, point), reset, _EXACT)[:, 0]
    # Where a parameter has no effect, report the simpler learner, so that runs agree.
    for simpler in (point * [[1], [0]], point * 0):
        simpler_nll, simpler_beta = profile(session, _rates(model, simpler), reset, _EXACT)[:, 0]
        if simpler_nll <= nll + _SAME_NLL:
            point, beta = simpler, simpler_beta
    values = dict(zip(("alpha", "alpha_reset", "eta"), _rates(model, point)[:, 0], strict=True), beta=beta)
    parameters = {name: float(values[name]) for name in PARAMETERS[model]}
    bounds = {"alpha_reset": (values["alpha"], 1), "beta": (0, LARGEST_BETA)}
    at_bound = [
        name
        for name, value in parameters.items()
        if min(abs(value - bound) for bound in bounds.get(name, (0, 1))) < 1e-6
    ]
    return parameters | {"nll": choice_nll(session, model, parameters, reset), "at_bound": " ".join(at_bound)}


def _fit_session(session: Session, reset: Reset) -> Iterator[dict[str, Any]]:
    chance = len(session.choice) * np.log(2)
    for model in PARAMETERS:
        yield {"model": model, **fit_learner(session, model, reset), "chance_nll": chance}


def _rates(model: str, points: np.ndarray) -> np.ndarray:
    """Points of the unit square as α, α_reset and η. Small α and η are finer, and a reset never lowers α."""
    alpha = points[0] ** 1.5
    return np.array(
        [
            alpha,
            alpha + (1 - alpha) * points[1] * (model == "switched"),
            points[1] ** 2 * (model == "pearce_hall"),
        ]
    )


def _search(session: Session, model: str, reset: Reset) -> np.ndarray:
    """The best point, as a column. Points lie on a lattice of integers, so that none is tried twice a round."""
    steps, followed = _SEARCH[model]
    has_second = model != "constant"
    around = np.indices((5, 5 if has_second else 1)).reshape(2, 1, -1) - [[[2]], [[2 * has_second]]]
    points = np.indices((steps + 1, steps * has_second + 1)).reshape(2, -1)
    nll = profile(session, _rates(model, points / steps), reset, _ROUGH)[0]
    best = np.union1d(np.argsort(nll, kind="stable")[:followed], _hollows(nll.reshape(steps + 1, -1)))
    for _ in range(_HALVINGS):
        steps, followed = 2 * steps, max(_FEWEST_FOLLOWED, int(0.6 * followed))
        near = np.clip(2 * points[:, best, None] + around, 0, steps)
        points = np.array(np.divmod(np.unique(near[0] * (steps + 1) + near[1]), steps + 1))
        nll = profile(session, _rates(model, points / steps), reset, _ROUGH if followed > 32 else _EXACT)[0]
        best = np.argsort(nll, kind="stable")[:followed]
    return points[:, best[:1]] / steps


def _hollows(nll: np.ndarray, most: int = 24) -> np.ndarray:
    """The lowest points that no neighbour beats: basins that the best points, all in one, would crowd out."""
    neighbours = np.lib.stride_tricks.sliding_window_view(np.pad(nll, 1, mode="edge"), (3, 3))
    found = np.flatnonzero(nll <= neighbours.min(axis=(2, 3)))
    return found[np.argsort(nll.ravel()[found], kind="stable")[:most]]
