"""The inner problem: given the features, the weights that minimise the NLL within their bounds.

This is a conditional logit. In the weights (θ(1 - ω), θω, biases) it is convex, and the bounds enclose a convex
region, so damped Newton steps reach its one minimum. Each lane is a separate problem.
"""

import math
from functools import cache
from typing import Any

import numpy as np

from wayfit.compiled.cache import inline, specialise
from wayfit.compiled.lanes import any_lane, as_rows, local_rows, lowest_lane, where

# How hard to work on the weights.
AS_GIVEN, ROUGH, CLOSE, EXACT = range(4)

LARGEST_LOGIT = 300.0  # past this a rejected door's odds are counted outside the sum, which would overflow
LARGEST_PRODUCT = 2.0**500
CHOICES_AT_ONCE = 32
EXACT_TOLERANCE, CLOSE_TOLERANCE = 1e-9, 1e-4
MOST_STEPS = 50
# A rough solution, for the grid, stops when the fall still to come is small, or small beside the way to the best.
ROUGH_TOLERANCE, ROUGH_SHARE, MOST_ROUGH_STEPS = 0.02, 0.1, 12
FREE, AT_LOWER = 0, 1

# `solver` sets these, so that loops over the weights unroll into registers.
K = SQUARE = FACES = 1


def _logit(contrasts: np.ndarray, row: int, weights: Any) -> Any:
    rows = as_rows(contrasts)
    logit = weights[0] * rows[row]
    for i in range(1, K):
        logit += weights[i] * rows[i * contrasts.shape[1] + row]
    return logit


def _score(
    contrasts: np.ndarray, rejected: np.ndarray, odds: Any, weights: Any, gradient: Any, hessian: Any
) -> Any:
    """NLL = Σ log(1 + Σ exp(weights · contrast)), with its gradient and the lower half of its Hessian."""
    rows, stride = as_rows(contrasts), contrasts.shape[1]
    mean, square = local_rows(K), local_rows(SQUARE)
    for i in range(K):
        gradient[i] = 0.0
        for j in range(K):
            hessian[i * K + j] = 0.0
    zero = gradient[0]
    nll, product, highest, row = zero, zero + 1.0, zero, 0
    for first in range(0, len(rejected), CHOICES_AT_ONCE):
        # The exponentials have a loop of their own, in which none waits for another. That halves the time.
        some, first_row, n_rows = rejected[first : first + CHOICES_AT_ONCE], row, 0
        for n_rejected in some:
            n_rows += n_rejected
        for at in range(n_rows):
            logit = _logit(contrasts, first_row + at, weights)
            highest = max(highest, logit)
            odds[at] = math.exp(min(logit, LARGEST_LOGIT))
        for n_rejected in some:
            total = zero + 1.0
            for i in range(K):
                mean[i] = 0.0
                for j in range(K):
                    square[i * K + j] = 0.0
            for _ in range(n_rejected):
                total += odds[row - first_row]
                for i in range(K):
                    weighted = odds[row - first_row] * rows[i * stride + row]
                    mean[i] += weighted
                    for j in range(K):
                        if j <= i:
                            square[i * K + j] += weighted * rows[j * stride + row]
                row += 1
            share = 1.0 / total
            for i in range(K):
                mean[i] *= share
                gradient[i] += mean[i]
                for j in range(K):
                    if j <= i:
                        hessian[i * K + j] += share * square[i * K + j] - mean[i] * mean[j]
            # One logarithm serves all the choices.
            product *= total
            is_large = product > LARGEST_PRODUCT
            nll = where(is_large, nll + math.log(LARGEST_PRODUCT), nll)
            product = where(is_large, product * (1 / LARGEST_PRODUCT), product)
    if any_lane(highest > LARGEST_LOGIT):
        row = 0
        for n_rejected in rejected:
            highest = zero + LARGEST_LOGIT
            for _ in range(n_rejected):
                highest = max(highest, _logit(contrasts, row, weights))
                row += 1
            nll += highest - LARGEST_LOGIT
    return nll + math.log(product)


def _newton_target(
    bounds: np.ndarray, mixes: bool, weights: Any, gradient: Any, hessian: Any, target: Any
) -> Any:
    """Where the quadratic approximation is lowest within the bounds, and how far it falls there.

    That point is the free minimum of one face of the region: each parameter is free or on one of its bounds.
    """
    curvature, basis, system = local_rows(SQUARE), local_rows(SQUARE), local_rows(SQUARE)
    point, slope, free = local_rows(K), local_rows(K), local_rows(K)
    for i in range(K):
        target[i] = weights[i]
        for j in range(K):
            curvature[i * K + j] = hessian[i * K + j] if j <= i else hessian[j * K + i]
        # A little extra curvature keeps the system solvable where a feature is constant.
        curvature[i * K + i] = max(curvature[i * K + i], 0.0) * (1 + 1e-10) + 1e-14
    zero = 0.0 * weights[0]
    best_fall = zero
    for face in range(FACES):
        # On this face, point + basis · y. A parameter on a bound has an empty column.
        code = face
        for i in range(K):
            state, code = code % 3, code // 3
            point[i] = 0.0 if state == FREE else bounds[i, state - AT_LOWER]
            for j in range(K):
                basis[j * K + i] = 1.0 if state == FREE and i == j else 0.0
        theta_free, omega_free = face % 3 == FREE, face // 3 % 3 == FREE
        if K > 1 and mixes:
            theta, omega = point[0], point[1]
            point[0], point[1] = theta * (1.0 - omega), theta * omega
            if theta_free and not omega_free:
                basis[0], basis[K] = 1.0 - omega, omega
            elif omega_free and not theta_free:
                basis[1] = -1.0

        for i in range(K):
            slope[i] = gradient[i]
            for j in range(K):
                slope[i] += curvature[i * K + j] * (point[j] - weights[j])
        for i in range(K):
            free[i] = 0.0
            for j in range(K):
                system[i * K + j] = 1e-300 if i == j else 0.0
            for a in range(K):
                free[i] -= basis[a * K + i] * slope[a]
                bent = zero
                for b in range(K):
                    bent += curvature[a * K + b] * basis[b * K + i]
                for j in range(K):
                    system[i * K + j] += bent * basis[a * K + j]
        for i in range(K):  # Gauss-Jordan elimination
            pivot = 1.0 / system[i * K + i]
            free[i] *= pivot
            for j in range(K):
                system[i * K + j] *= pivot
            for other in range(K):
                if other != i:
                    factor = system[other * K + i]
                    free[other] -= factor * free[i]
                    for j in range(K):
                        system[other * K + j] -= factor * system[i * K + j]
        for i in range(K):
            for j in range(K):
                point[i] += basis[i * K + j] * free[j]

        fall, inside, code = zero, zero < 1.0, face
        for i in range(K):
            rise = gradient[i]
            for j in range(K):
                rise += 0.5 * curvature[i * K + j] * (point[j] - weights[j])
            fall -= rise * (point[i] - weights[i])
            state, code = code % 3, code // 3
            if state == FREE:
                lowest, highest = bounds[i, 0], bounds[i, 1]
                if K > 1 and mixes and i == 1:  # lowest <= ω <= highest, multiplied through by θ
                    inside = inside & (point[1] * (1 - lowest) >= point[0] * lowest)
                    inside = inside & (point[1] * (1 - highest) <= point[0] * highest)
                else:
                    value = point[0] + point[1] if K > 1 and mixes and i == 0 else point[i]
                    inside = inside & (value >= lowest) & (value <= highest)
        better = inside & (fall > best_fall)
        best_fall = where(better, fall, best_fall)
        for i in range(K):
            target[i] = where(better, point[i], target[i])
        if face == 0 and not any_lane(~inside):
            break
    return best_fall


def _solve(
    contrasts: np.ndarray,
    rejected: np.ndarray,
    bounds: np.ndarray,
    mixes: bool,
    state: np.ndarray,
    odds: np.ndarray,
    effort: int,
    lowest: float,
) -> None:
    """Improve the weights in the first K rows of `state`. Each weight's curvature goes next, then the NLL.

    `lowest` is the problem's best NLL so far, and `odds` is working memory.
    """
    rows = as_rows(state)
    trial, best, target, proposal = local_rows(K), local_rows(K), local_rows(K), local_rows(K)
    gradient, hessian = local_rows(K), local_rows(SQUARE)
    for i in range(K):
        trial[i] = best[i] = target[i] = rows[i]
    zero = 0.0 * rows[0]
    best_nll, fall, length, settled = zero + 1e300, zero, zero + 1.0, zero > 1.0
    for _ in range(MOST_ROUGH_STEPS if effort == ROUGH else MOST_STEPS):
        nll = _score(contrasts, rejected, as_rows(odds), trial, gradient, hessian)
        accepted = nll <= best_nll + 1e-11
        # After a step too far, go back to where a parabola through what is known has its minimum.
        shorter = length * min(max(fall * length / (nll - best_nll + 2.0 * fall * length), 0.02), 0.5)
        best_nll, length = (
            where(accepted, nll, best_nll),
            where(accepted, 1.0, where(shorter > 0.0, shorter, 0.0)),
        )
        if effort == AS_GIVEN:
            break
        fall = where(accepted, _newton_target(bounds, mixes, trial, gradient, hessian, proposal), fall)
        for i in range(K):
            best[i], target[i] = where(accepted, trial[i], best[i]), where(accepted, proposal[i], target[i])
            trial[i] = where(accepted, target[i], best[i] + length * (target[i] - best[i]))
        lowest = min(lowest, lowest_lane(best_nll))
        tolerance = zero + (EXACT_TOLERANCE if effort == EXACT else CLOSE_TOLERANCE)
        if effort == ROUGH:
            tolerance = max(ROUGH_SHARE * (best_nll - fall - lowest), ROUGH_TOLERANCE)
        settled = accepted & (fall < tolerance)
        if not any_lane(fall * length >= tolerance):
            break
    # The last step is taken on trust: its error is far smaller than the step.
    rows[2 * K] = where(settled, best_nll - fall, best_nll)
    for i in range(K):
        rows[i] = where(settled, target[i], best[i])
        rows[K + i] = hessian[i * K + i]


@inline
def score_as_given(
    contrasts: np.ndarray,
    rejected: np.ndarray,
    bounds: np.ndarray,
    mixes: bool,
    state: np.ndarray,
    odds: np.ndarray,
    effort: int,
    lowest: float,
) -> None:
    """In place of `_solve`, only the NLL at the weights given, however many there are."""
    rejected_odds, weights, n_weights = as_rows(odds), as_rows(state), len(contrasts)
    zero, n_rows = 0.0 * weights[0], 0
    nll, product, highest = zero, zero + 1.0, zero
    for n_rejected in rejected:
        n_rows += n_rejected
    for row in range(n_rows):
        logit = _any_logit(contrasts, row, weights)
        highest = max(highest, logit)
        rejected_odds[row] = math.exp(min(logit, LARGEST_LOGIT))
    overflows, row = any_lane(highest > LARGEST_LOGIT), 0
    for n_rejected in rejected:
        total, highest = zero + 1.0, zero + LARGEST_LOGIT
        for _ in range(n_rejected):
            total += rejected_odds[row]
            if overflows:
                highest = max(highest, _any_logit(contrasts, row, weights))
            row += 1
        nll, product = nll + (highest - LARGEST_LOGIT), product * total
        if any_lane(product > LARGEST_PRODUCT):
            nll, product = nll + math.log(product), zero + 1.0
    weights[2 * n_weights] = nll + math.log(product)


@inline
def _any_logit(contrasts: np.ndarray, row: int, weights: Any) -> Any:
    rows = as_rows(contrasts)
    logit = weights[0] * rows[row]
    for i in range(1, len(contrasts)):
        logit += weights[i] * rows[i * contrasts.shape[1] + row]
    return logit


@cache
def solver(n_weights: int) -> Any:
    """`_solve` for this many weights."""
    names = {"K": n_weights, "SQUARE": n_weights**2, "FACES": 3**n_weights}
    for part in (_logit, _score, _newton_target, _solve):
        names[part.__name__] = inline(specialise(part, **names))
    return names["_solve"]
