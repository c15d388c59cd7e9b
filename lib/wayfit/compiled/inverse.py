"""The inverses of many positive definite matrices."""

import math

import numpy as np
from scipy.linalg import lapack

from wayfit.compiled.cache import lean_kernel
from wayfit.compiled.lanes import LANES, aligned_rows, as_rows

LARGEST_IN_LANES = 50


def invert(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The inverses, and the log of each determinant, which is NaN unless the matrix is positive definite."""
    inverse, log_determinant = np.array(matrices, order="C"), np.empty(len(matrices))
    if (size := matrices.shape[1]) <= LARGEST_IN_LANES:
        _invert(inverse.reshape(len(matrices), size**2), size, aligned_rows(size**2 + 1), log_determinant)
    else:
        _invert_large(inverse, log_determinant)
    return inverse, log_determinant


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
