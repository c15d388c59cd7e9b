"""Scores that weigh a fit's likelihood against its size, or against chance."""

from typing import Any

import numpy as np

SIGNIFICANCE = 0.05
POWER = 0.8  # what a test needs before its silence means anything


def bic(nll: Any, k: Any, n: Any) -> Any:
    """BIC = k ln(n) + 2 NLL, for numbers, arrays or Series. With nothing observed there is no penalty."""
    return k * np.log(np.maximum(n, 1)) + 2 * nll


def pseudo_r2(nll: Any, chance_nll: Any) -> Any:
    """McFadden's 1 − NLL / chance NLL: 0 is chance, and 1 predicts every choice."""
    return 1 - nll / np.where(chance_nll > 0, chance_nll, np.nan)
