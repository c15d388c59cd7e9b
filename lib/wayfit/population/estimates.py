"""From draws of a population to numbers on the parameters' own scales, with intervals and verdicts."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import ndtr, ndtri

from wayfit.population.sampling import Posterior
from wayfit.population.verdicts import CANNOT_TELL, FIXED_LEARNING, NOT_A_TEST, REPLAYED, WITHHELD
from wayfit.stats.criteria import SIGNIFICANCE

CRITICAL = -ndtri(SIGNIFICANCE / 2)
NODES_BY_DIMENSIONS, NODES_IF_LINEAR = {1: 21, 2: 13, 3: 7, 4: 5}, 2


def spread_of(
    posterior: Posterior, terms: np.ndarray, wanted: Sequence[tuple[str, int]]
) -> tuple[np.ndarray, np.ndarray]:
    """The means and covariances, over people, of one or two quantities, each in a phase.

    Their first axes are the draw and the row of `terms`. The integrals are Gauss-Hermite sums.
    """
    scores, shapes = posterior.hierarchy.scores, posterior.shapes
    behind = [
        [(phase, scores.model.free_parameters.index(name)) for name in scores.quantities[quantity]]
        for quantity, phase in wanted
    ]
    needed = sorted(set().union(*behind))
    phase, parameter = np.array(needed).T
    count = NODES_IF_LINEAR if scores.model.is_penalised else NODES_BY_DIMENSIONS[len(needed)]
    nodes, weights = (np.array(list(product(part, repeat=len(needed)))) for part in hermegauss(count))
    weights = weights.prod(axis=1) / weights.prod(axis=1).sum()
    root = np.linalg.cholesky(shapes.correlation[:, phase[:, None], parameter[:, None], phase, parameter])
    mean, sd = (part[:, :, phase, parameter, None] for part in shapes.of(terms))
    at_nodes = mean + sd * (root @ nodes.T)[:, None]
    values = np.stack(
        [
            scores.value(quantity, *(at_nodes[:, :, needed.index(each)] for each in own))
            for (quantity, _), own in zip(wanted, behind, strict=True)
        ],
        axis=2,
    )
    means = values @ weights
    values -= means[..., None]
    return means, (values * weights) @ values.mT


def summarise(posterior: Posterior, draws: np.ndarray) -> dict[str, Any]:
    """The posterior mean and SD, with the interval and two-sided p of a normal distribution that has them."""
    estimate, se = posterior.weights @ draws, draws.std(ddof=1)
    with np.errstate(invalid="ignore"):
        p = 2 * ndtr(-np.abs(estimate) / se)
    return {
        "estimate": estimate,
        "se": se,
        "ci_low": estimate - CRITICAL * se,
        "ci_high": estimate + CRITICAL * se,
        "p": p,
    }


def summarise_correlation(posterior: Posterior, draws: np.ndarray) -> dict[str, Any]:
    """The interval and p come from Fisher's z, where the posterior is nearer to normal."""
    in_z = summarise(posterior, np.arctanh(np.clip(draws, -0.9999, 0.9999)))
    limits = {name: np.tanh(in_z[name]) for name in ("ci_low", "ci_high")}
    return summarise(posterior, draws) | limits | {"p": in_z["p"]}


def verdict(row: Any, p: float, words: Sequence[str]) -> str:
    """Saying that nothing is there takes an interval that excludes the smallest effect that matters."""
    if row["note"]:
        return NOT_A_TEST if row["note"] in (FIXED_LEARNING, REPLAYED) else WITHHELD
    if p < SIGNIFICANCE:
        return words[0] if row["estimate"] > 0 else words[1]
    return words[2] if max(-row["ci_low"], row["ci_high"]) < row["smallest"] else CANNOT_TELL
