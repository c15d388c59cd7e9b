"""Local minimisation: trust-region Newton steps, with finite differences taken in one batch.

The objective mirrors itself at u = 0 and u = 1, so no step needs a bound. All of a problem's descents run back to
back in compiled code, while its walk is still in the processor's cache.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wayfit.compiled.cache import inline, lean_kernel
from wayfit.fitting.objective import Minimum, Objective, evaluate_row, from_unit_box
from wayfit.fitting.weights import CLOSE, EXACT

DIFFERENCE = 2e-4
MOST_STEPS = 60
SMALLEST_GAIN = 1e-7
SHARP_CURVATURE = 0.3
SHARP_GAIN = 1e-4  # in a sharp minimum, one more step from here leaves next to nothing


class Descent(NamedTuple):
    """The lowest point so far, what was found there, and the point to try next."""

    u: np.ndarray
    found: np.ndarray
    trial: np.ndarray


class Stencil(NamedTuple):
    """The points around a trial, and the slope and curvature that they showed at the last one accepted."""

    offsets: np.ndarray
    u: np.ndarray
    found: np.ndarray
    gradient: np.ndarray
    hessian: np.ndarray
    axes: np.ndarray


def descend(
    objective: Objective,
    rows: np.ndarray,
    u: np.ndarray,
    weights: np.ndarray,
    first_radius: float,
    best: Minimum,
) -> None:
    """Improve `best` with the lowest point that these starts lead to. A row's starts are together, best first."""
    unit, width = np.eye(len(objective.searched)), best.found.shape[1]
    offsets = np.array([0 * unit[0], *unit, *-unit, *(a + b for a, b in combinations(unit, 2))])
    stencil = Stencil(
        DIFFERENCE * offsets, 0 * offsets, np.zeros((len(offsets), width)), 0 * unit[0], 0 * unit, 0 * unit
    )
    now, leader = (Descent(0 * unit[0], np.zeros(width), 0 * unit[0]) for _ in range(2))
    starts = np.array(rows, np.int64), np.array(u, order="C"), np.array(weights, order="C")
    _descend_rows(objective, *starts, first_radius, stencil, now, leader, best)


@inline
def _copy(source: np.ndarray, destination: np.ndarray) -> None:
    for at in range(len(source)):
        destination[at] = source[at]


@lean_kernel
def _descend_rows(
    objective: Objective,
    rows: np.ndarray,
    u: np.ndarray,
    weights: np.ndarray,
    first_radius: float,
    stencil: Stencil,
    now: Descent,
    leader: Descent,
    best: Minimum,
) -> None:
    leader.found[-1], is_sharp = np.inf, False
    for start in range(len(rows)):
        _copy(u[start], now.trial)
        _copy(weights[start], now.found)
        ends_sharp = _descend(objective, rows[start], first_radius, stencil, now, leader)
        if now.found[-1] < leader.found[-1]:
            now, leader, is_sharp = leader, now, ends_sharp
        if start + 1 == len(rows) or rows[start + 1] != rows[start]:
            _finish(objective, rows[start], stencil, leader, is_sharp, best)
            leader.found[-1] = np.inf


@inline
def _descend(
    objective: Objective, row: int, first_radius: float, stencil: Stencil, now: Descent, leader: Descent
) -> bool:
    """From `now.trial`. Returns whether it ends in a sharp dip."""
    now.found[-1], radius, promised, stride, is_sharp = np.inf, first_radius, 0.0, 0.0, False
    for _ in range(MOST_STEPS):
        for point in range(len(stencil.u)):
            _copy(now.found, stencil.found[point])
            for i in range(len(now.u)):
                stencil.u[point, i] = now.trial[i] + stencil.offsets[point, i]
        evaluate_row(objective, row, stencil.u, np.int64(CLOSE), stencil.found)
        gain = now.found[-1] - stencil.found[0, -1]
        if gain < 0.2 * promised:
            radius = 0.3 * stride
        elif gain > 0.7 * promised:
            radius = min(max(radius, 2 * stride), 0.25)
        if gain > 0:
            _copy(now.trial, now.u)
            _copy(stencil.found[0], now.found)
            _differentiate(stencil)
        promised, stride, is_sharp = _step(stencil, radius, now)

        # Drop a descent that is about to join a better one, or that has all but ended well above it.
        behind, apart = now.found[-1] - leader.found[-1], 0.0
        for i in range(len(now.u)):
            apart = max(apart, abs(now.trial[i] - leader.u[i]))
        if (behind >= 0 and apart < first_radius / 5) or (is_sharp and promised < 0.01 and behind > 0.3):
            break
        if not (promised > (SHARP_GAIN if is_sharp else SMALLEST_GAIN) and radius > 1e-7):
            break
    return is_sharp


@inline
def _differentiate(stencil: Stencil) -> None:
    """The gradient, the axes of curvature as columns, and the curvature along each on the Hessian's diagonal."""
    nll, hessian, size = stencil.found[:, -1], stencil.hessian, len(stencil.gradient)
    corner = 1 + 2 * size
    for i in range(size):
        up, down = nll[1 + i] - nll[0], nll[1 + size + i] - nll[0]
        stencil.gradient[i], hessian[i, i] = (up - down) / (2 * DIFFERENCE), (up + down) / DIFFERENCE**2
        for j in range(i + 1, size):
            hessian[i, j] = hessian[j, i] = (nll[corner] - nll[1 + j] - up) / DIFFERENCE**2
            corner += 1
    diagonalise(hessian, stencil.axes)


@inline
def diagonalise(matrix: np.ndarray, axes: np.ndarray) -> None:
    """Jacobi's rotations. numba's own `eigh` allocates, which these kernels cannot."""
    size = len(matrix)
    for i in range(size):
        for j in range(size):
            axes[i, j] = i == j
    for _ in range(1 if size < 3 else 2 * size):
        for i in range(size):
            for j in range(i + 1, size):
                angle = (
                    math.atan(2 * matrix[i, j] / (matrix[i, i] - matrix[j, j])) / 2 if matrix[i, j] else 0.0
                )
                _rotate(matrix[i], matrix[j], angle)
                _rotate(matrix[:, i], matrix[:, j], angle)
                _rotate(axes[:, i], axes[:, j], angle)


@inline
def _rotate(a: np.ndarray, b: np.ndarray, angle: float) -> None:
    cos, sin = math.cos(angle), math.sin(angle)
    for at in range(len(a)):
        a[at], b[at] = cos * a[at] + sin * b[at], cos * b[at] - sin * a[at]


@inline
def _step(stencil: Stencil, radius: float, now: Descent) -> tuple[float, float, bool]:
    """Set the trial to the best within `radius` along each axis.

    Returns the fall that it promises, the step's length, and whether it ends in a sharp dip.
    """
    promised, squared, is_sharp = 0.0, 0.0, True
    _copy(now.u, now.trial)
    for axis in range(len(now.u)):
        slope, curvature = 0.0, stencil.hessian[axis, axis]
        for i in range(len(now.u)):
            slope += stencil.axes[i, axis] * stencil.gradient[i]
        inside = abs(slope) < curvature * radius
        length = -slope / curvature if inside else -math.copysign(radius, slope)
        fall = -length * (slope + curvature * length / 2)
        if inside or fall >= SMALLEST_GAIN / 10:  # do not wander along a flat direction
            squared += length * length
            for i in range(len(now.u)):
                now.trial[i] += stencil.axes[i, axis] * length
        promised += fall
        is_sharp &= inside and curvature > SHARP_CURVATURE
    for i in range(len(now.u)):
        now.trial[i] = abs((now.trial[i] + 1) % 2 - 1)
    return promised, min(math.sqrt(squared), radius), is_sharp


@inline
def _finish(
    objective: Objective, row: int, stencil: Stencil, leader: Descent, is_sharp: bool, best: Minimum
) -> None:
    """Solve exactly at the last trial put on a bound that it is near, at the trial, and at the lowest point."""
    u, found = stencil.u[:3], stencil.found[:3]
    for i in range(len(leader.u)):
        trial, bound = leader.trial[i], np.rint(leader.trial[i])
        u[0, i], u[1, i], u[2, i] = bound if abs(trial - bound) < 1e-3 else trial, trial, leader.u[i]
    for result in found:
        _copy(leader.found, result)
    evaluate_row(objective, row, u, np.int64(EXACT), found)
    lowest, at = min(found[0, -1], found[1, -1], found[2, -1]), 0
    while found[at, -1] > lowest + 1e-10:
        at += 1
    if found[at, -1] < best.found[row, -1] - 1e-9:
        from_unit_box(objective.bounds[row], objective.searched, u[at], best.point[row])
        _copy(found[at], best.found[row])
        best.is_sharp[row] = is_sharp
