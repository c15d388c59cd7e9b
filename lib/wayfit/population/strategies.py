"""A model of strategies at hundreds of weights for each cell, in single precision, which is ample for a cloud."""

import numpy as np

from wayfit.compiled.cache import kernel
from wayfit.compiled.exponential import exp_single
from wayfit.fitting.logit import Contrasts

# A door's log odds are counted up to this, so that the product for so many choices cannot overflow.
LARGEST_LOGIT, CHOICES_AT_ONCE = np.float32(80), 8


def nll_at_weights(contrasts: Contrasts, problems: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """By problem and point, from weights by problem, point and feature."""
    nll = np.empty(weights.shape[:2])
    for job, problem in enumerate(problems):
        rows = contrasts.rows[slice(*contrasts.first_row[problem : problem + 2]), : weights.shape[2]]
        rejected = contrasts.rejected[slice(*contrasts.first_choice[problem : problem + 2])]
        products = np.ones((-(-len(rejected) // CHOICES_AT_ONCE), nll.shape[1]))
        multiply_odds(rows.astype(np.float32) @ weights[job].T.astype(np.float32), rejected, products)
        nll[job] = np.log(products).sum(axis=0)
    return nll


def _multiply_odds(logits: np.ndarray, rejected: np.ndarray, products: np.ndarray) -> None:
    """For each run of choices, the product of 1 + Σ exp(logit). A choice's first row is used to hold its sum."""
    row = 0
    for choice in range(len(rejected)):
        total, product = logits[row], products[choice // CHOICES_AT_ONCE]
        for point in range(len(total)):
            total[point] = np.float32(1) + exp_single(min(total[point], LARGEST_LOGIT))
        for other in range(row + 1, row + rejected[choice]):
            for point in range(len(total)):
                total[point] += exp_single(min(logits[other, point], LARGEST_LOGIT))
        for point in range(len(total)):
            product[point] *= total[point]
        row += rejected[choice]


multiply_odds = kernel(_multiply_odds, fastmath={"contract"}, _nrt=False)
