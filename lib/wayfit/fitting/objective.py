"""What the search asks of a function, and what it gives back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

# How hard an objective is to work on its inner parameters: those that it solves for by itself.
AS_GIVEN, ROUGH, CLOSE, EXACT = range(4)

# (problems [m], points [m, n, d], guesses at the inner parameters [m, n or 1, k] or None, effort)
#     -> (values [m, n], inner parameters [m, n, k])
Objective = Callable[[np.ndarray, np.ndarray, np.ndarray | None, int], tuple[np.ndarray, np.ndarray]]


class Minimum(NamedTuple):
    """By problem."""

    point: np.ndarray
    value: np.ndarray
    inner: np.ndarray
    is_sharp: np.ndarray
    """Whether the function clearly rises in every direction."""
