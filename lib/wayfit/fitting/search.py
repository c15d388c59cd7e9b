"""The outer problem: search the learning parameters, with the weights solved at every point."""

from typing import NamedTuple

import numpy as np

from wayfit.fitting.grid import MOST_STARTS, descend_from, minimise
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.objective import Minimum, Objective
from wayfit.fitting.rugged import STUCK_REPEATS, look_closer
from wayfit.fitting.weights import EXACT

FIRST_WEIGHTS = {"theta": 3.0, "omega": 0.5}  # Newton's steps are safest from weights that are too small
NEAR_SEED = 1.0  # a nested model whose NLL is this close is worth a start of its own


class Seed(NamedTuple):
    """By problem: the learning parameters that give a nested model's best fit, and its NLL."""

    point: np.ndarray
    nll: np.ndarray


def search(
    likelihood: Likelihood,
    problems: np.ndarray,
    bounds: np.ndarray,
    nodes: list[int],
    seeds: list[Seed],
    *,
    thorough: bool = True,
) -> Minimum:
    """Each problem's lowest point within its `bounds`. A learning parameter with one node is not searched."""
    model, n_learning, rows = likelihood.model, len(nodes), np.arange(len(problems))
    point, weight_bounds = bounds[:, :n_learning, 0].copy(), bounds[:, n_learning:]
    first_weights = model.weights(
        {
            name: np.clip(FIRST_WEIGHTS.get(name, 0.0), *weight_bounds[:, at].T)
            for at, name in enumerate(model.weight_bounds)
        }
    )
    if not (searched := [at for at, count in enumerate(nodes) if count > 1]):
        nll, *solved = likelihood.evaluate(
            problems, point[:, None], first_weights[:, None], weight_bounds, EXACT
        )
        return Minimum(point, np.dstack([*solved, nll])[:, 0], np.ones(len(rows), bool))

    whole = Objective.of(likelihood, problems, bounds, searched)
    best = Minimum(point, np.full((len(rows), 2 * whole.n_weights + 1), np.inf), np.zeros(len(rows), bool))
    starts_once = (likelihood.choices.most_repeats[problems] >= STUCK_REPEATS) & (not thorough)
    most_starts, counts = np.where(starts_once, 1, MOST_STARTS), np.array(nodes)
    minimise(whole, rows, counts[searched], first_weights, best, coarse_first=True, most_starts=most_starts)
    for seed in seeds:
        near = np.flatnonzero(
            (seed.nll < best.nll + NEAR_SEED) & ~np.isnan(seed.point[:, searched]).any(axis=1)
        )
        descend_from(whole, near, seed.point[near], best.nll[near], best)
    if thorough:
        look_closer(likelihood, whole, counts, first_weights, best)
    return best
