import math

import numba
import numpy as np
import pytest

from wayfit.compiled.lanes import LANES, aligned_rows, as_rows, where


def test_lanes_compute_what_numpy_does():
    @numba.njit
    def apply(array):
        rows = as_rows(array)
        for row in range(len(array)):
            x = rows[row]
            rows[row] = where(x > 1, math.exp(x), math.exp(x) / max(abs(x), 2) * math.log(3 - x))

    array = aligned_rows(500)
    array[:] = x = np.random.default_rng(0).normal(0, [1, 1, 5, 5, 30, 30, 150, 150], (500, LANES))
    apply(array)
    expected = np.exp(x) * np.where(x > 1, 1, np.log(3 - x.clip(max=1)) / np.maximum(abs(x), 2))
    assert array == pytest.approx(expected, rel=1e-13, abs=0)
