"""The four observers' likelihoods written out from their equations, sharing no code with wayfit."""

import numpy as np
from scipy.optimize import minimize


def reference_nll(model, values, s, r, limits):
    """`values` are the model's parameters in their usual order, with the lapse rate last."""
    *own, lapse = values
    if model == "gain":
        mean, sd = own[0] * s + own[1], own[2]
    elif model == "no_prior":
        mean, sd = s, own[0]
    else:
        sigma, mu, sigma_s = own if model == "own_prior" else (own[0], np.mean(s), np.std(s))
        w = (1 / sigma**2) / (1 / sigma**2 + 1 / sigma_s**2)
        mean, sd = mu + w * (s - mu), w * sigma
    density = np.exp(-((r - mean) ** 2) / (2 * sd**2)) / np.sqrt(2 * np.pi * sd**2)
    return -np.log((1 - lapse) * density + lapse / (limits[1] - limits[0]) + 1e-300).sum()


def many_starts(model, s, r, limits, starts, rng):
    """The least NLL that Nelder and Mead's simplex finds from random starts, for stimuli in degrees."""
    own = {"gain": [(-1, 3), (-20, 20), (0.5, 30)], "own_prior": [(0.5, 40), limits, (1, 300)]}
    bounds = [*own.get(model, [(0.5, 40)]), (0, 0.5)]

    def descend(start):
        return minimize(
            lambda x: reference_nll(model, x, s, r, limits), start, method="Nelder-Mead", bounds=bounds
        )

    return min(descend(rng.uniform(*np.transpose(bounds))).fun for _ in range(starts))


def straight_line_nll(s, r):
    residuals = r - np.polyval(np.polyfit(s, r, 1), s)
    return len(r) / 2 * (np.log(2 * np.pi * residuals.var()) + 1)
