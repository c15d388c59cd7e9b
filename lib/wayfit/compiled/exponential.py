"""Weights from their logarithms, in single precision, in a quarter of NumPy's time."""

import numpy as np

from wayfit.compiled.cache import inline, kernel

FLOOR = np.float32(-60)  # keeps out subnormal numbers, which are many times slower
TO_BASE_2 = np.float32(1 / np.log(2))
_NEAREST = np.polynomial.Chebyshev.interpolate(np.exp2, 5, [-1, 0]).convert(kind=np.polynomial.Polynomial)
TERMS = tuple(_NEAREST.coef[::-1].astype(np.float32))


@inline
def exp_single(log: np.float32) -> np.float32:
    """2^x = 2^n 2^r, where -1 < r <= 0. A loop that calls this can be vectorised."""
    x = max(log, FLOOR) * TO_BASE_2
    whole, series = np.ceil(x), np.float32(0)
    for term in TERMS:
        series = series * (x - whole) + term
    return series * np.int32(np.int32(whole + np.float32(127)) << 23).view(np.float32)


def _exponentiate(logs: np.ndarray, highest: np.ndarray) -> None:
    """In place, exp(logs - highest), with one `highest` for each row."""
    for row in range(len(logs)):
        own, top = logs[row], highest[row]
        for at in range(len(own)):
            own[at] = exp_single(own[at] - top)


exponentiate = kernel(_exponentiate, fastmath={"contract"}, _nrt=False)
