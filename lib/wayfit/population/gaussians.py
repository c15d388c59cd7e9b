"""Arithmetic on many small normal distributions at once."""

from typing import NamedTuple

import numpy as np

from wayfit.compiled.inverse import invert

# In log likelihood, and the most precision that is added for it.
HIGHEST_RISE, ENOUGH = 1.5, 2.0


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
    inverse, log_determinant = invert(matrix)
    result = times(inverse, vector)
    return result, inverse, (np.einsum("ni,ni->n", vector, result) - log_determinant) / 2


def divergence(new: Moments, old: Moments) -> np.ndarray:
    """Kullback and Leibler's, of each new distribution from the old."""
    moved = new.mean - old.mean
    pull, precision, _ = other_form(moved, old.covariance)
    ratio = precision @ new.covariance
    spread = np.einsum("nii->n", ratio) - moved.shape[1] - np.linalg.slogdet(ratio).logabsdet
    return ((pull * moved).sum(axis=1) + spread) / 2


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
