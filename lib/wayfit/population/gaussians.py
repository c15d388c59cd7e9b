"""Arithmetic on many small normal distributions at once."""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from wayfit.compiled.cache import lean_kernel
from wayfit.compiled.lanes import LANES, aligned_rows, as_rows

# In log likelihood, and the most precision that is added for it.
HIGHEST_RISE, ENOUGH = 1.5, 2.0
LARGEST_IN_LANES = 50


class Moments(NamedTuple):
    mean: np.ndarray
    covariance: np.ndarray


class Natural(NamedTuple):
    """exp(shift · z − z · precision z / 2), which need not be a proper distribution."""

    shift: np.ndarray
    precision: np.ndarray


def times(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    return np.einsum("...ij,...j->...i", matrices, vectors)


def outer(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("ni,nj->nij", a, b)


def other_form(vector: np.ndarray, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Moments from natural parameters or the reverse, and half of (vector · result − log det matrix).

    From natural parameters, that is the log of their integral, but for a constant. It is NaN if there is none.
    """
    inverse, log_determinant = np.array(matrix, order="C"), np.empty(len(matrix))
    if (size := matrix.shape[1]) <= LARGEST_IN_LANES:
        _invert(inverse.reshape(len(matrix), -1), size, aligned_rows(size**2 + 1), log_determinant)
    else:
        _invert_large(inverse, log_determinant)
    result = times(inverse, vector)
    return result, inverse, (np.einsum("ni,ni->n", vector, result) - log_determinant) / 2


def proper_factor(precision: np.ndarray, slope: np.ndarray, at: np.ndarray) -> Natural:
    """The factor with this slope at this place, and about this precision.

    A likelihood can be flat or curve upwards, but it cannot rise for ever. A factor that did would reward ever
    wider populations, so in each direction it gets the precision that limits the rise.
    """
    values, vectors = np.linalg.eigh(precision)
    least = times(vectors.mT, slope) ** 2 / (2 * HIGHEST_RISE)
    values = np.maximum(values, np.minimum(least, ENOUGH))
    precision = (vectors * values[:, None]) @ vectors.mT
    return Natural(slope + times(precision, at), precision)


def _invert_large(matrices: np.ndarray, log_determinants: np.ndarray) -> None:
    """By Cholesky's factor, in place. Many phases of many weights make them large."""
    for at, matrix in enumerate(matrices):
        root, failed = lapack.dpotrf(matrix.T)
        log_determinants[at] = np.nan if failed else 2 * np.log(root.diagonal()).sum()
        half = lapack.dpotri(root, overwrite_c=True)[0]
        np.add(half, half.T, out=matrix)
        np.fill_diagonal(matrix, half.diagonal())


@lean_kernel
def _invert(matrices: np.ndarray, size: int, room: np.ndarray, log_determinants: np.ndarray) -> None:
    """Gauss-Jordan, in place, eight at a time. For such small matrices NumPy takes ten times as long."""
    entries, total = as_rows(room), size * size
    for first in range(0, len(matrices), LANES):
        for lane in range(LANES):
            for entry in range(total):
                room[entry, lane] = matrices[min(first + lane, len(matrices) - 1), entry]
        entries[total] = 0.0
        for i in range(size):
            entries[total] += math.log(entries[i * size + i])
            share = 1.0 / entries[i * size + i]
            entries[i * size + i] = 1.0
            for j in range(size):
                entries[i * size + j] *= share
            for other in range(size):
                if other != i:
                    factor = entries[other * size + i]
                    entries[other * size + i] = 0.0
                    for j in range(size):
                        entries[other * size + j] -= factor * entries[i * size + j]
        for lane in range(min(LANES, len(matrices) - first)):
            log_determinants[first + lane] = room[total, lane]
            for entry in range(total):
                matrices[first + lane, entry] = room[entry, lane]
