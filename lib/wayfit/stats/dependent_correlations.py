"""The difference between r(j, k) and r(h, m), when the same people give all four values."""

import numpy as np
import pandas as pd
from scipy import special

from wayfit.stats.guarded import Row, complete_cases, is_constant

_FIELDS = ["r_a", "r_b", "difference", "ci_low", "ci_high", "z", "p"]


def correlation_difference(wide: pd.DataFrame) -> Row:
    """Guarded like the tests in `guarded`. The columns are j, k, h and m, named for the reader."""
    values, row = complete_cases(wide, _FIELDS, needs=4)
    if row["undefined"]:
        return row
    for name, column in zip(wide.columns, values.T, strict=True):
        if is_constant(column):
            return row | {"undefined": f"{name} is the same for every participant"}
    r = np.corrcoef(values.T)
    row |= {"r_a": r[0, 1], "r_b": r[2, 3], "difference": r[0, 1] - r[2, 3]}
    if np.abs(r[[0, 2], [1, 3]]).max() > 1 - 1e-9:
        return row | {"undefined": "one of the correlations is perfect"}
    if _correlation_of_estimates(r, *[(r[0, 1] + r[2, 3]) / 2] * 2) > 1 - 1e-9:
        return row | {"undefined": "the two pairs of values are too alike to give a standard error"}
    z, (low, high) = steiger_z(r, len(values)), zou_interval(r, len(values))
    return row | {"ci_low": low, "ci_high": high, "z": z, "p": 2 * special.ndtr(-abs(z))}


def steiger_z(r: np.ndarray, n: int) -> float:
    """Steiger (1980), with the two correlations pooled. `r` is the correlation matrix of j, k, h and m."""
    pooled = (r[0, 1] + r[2, 3]) / 2
    c = _correlation_of_estimates(r, pooled, pooled)
    return float((np.arctanh(r[0, 1]) - np.arctanh(r[2, 3])) * np.sqrt((n - 3) / (2 - 2 * c)))


def zou_interval(r: np.ndarray, n: int) -> tuple[float, float]:
    """Zou's (2007) 95% interval for r(j, k) − r(h, m)."""
    both = r[[0, 2], [1, 3]]
    margin = special.ndtri(0.975) / np.sqrt(n - 3)
    below, above = both - np.tanh(np.arctanh(both) - margin), np.tanh(np.arctanh(both) + margin) - both
    c = _correlation_of_estimates(r, *both)
    down, up = (np.sqrt(a**2 + b**2 - 2 * c * a * b) for a, b in [(below[0], above[1]), (above[0], below[1])])
    return float(both[0] - both[1] - down), float(both[0] - both[1] + up)


def _correlation_of_estimates(r: np.ndarray, jk: float, hm: float) -> float:
    """Pearson and Filon's covariance of the two sample correlations, on Fisher's scale."""
    (jh, jm), (kh, km) = r[:2, 2:]
    covariance = (
        jk * hm * (jh**2 + jm**2 + kh**2 + km**2) / 2
        + jh * km
        + jm * kh
        - jk * (jh * jm + kh * km)
        - hm * (jh * kh + jm * km)
    )
    return covariance / ((1 - jk**2) * (1 - hm**2))
