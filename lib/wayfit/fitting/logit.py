"""A conditional logit on fixed features, with a normal penalty on the weights: convex, so Newton's method solves it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wayfit.compiled.cache import inline, lean_kernel
from wayfit.compiled.lanes import LANES, as_rows, local_rows, sum_of_lanes

MOST_STEPS = 100
SMALLEST_FALL = 1e-9
ROWS_AT_ONCE = 64
FIXED_SD = 1e-9  # holds a weight at its mean


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Choices as a design matrix. A problem's choices are together, and so are a choice's rows."""

    rows: np.ndarray
    """For each door that was not taken, its features minus those of the door that was, `in_blocks`."""
    rejected: np.ndarray
    """By choice: how many rows it has."""
    first_choice: np.ndarray
    """Where each problem starts among the choices, and at the end their total."""

    @cached_property
    def most_doors(self) -> int:
        return int(self.rejected.max(initial=0)) + 1

    @cached_property
    def first_row(self) -> np.ndarray:
        return np.append(0, np.cumsum(self.rejected))[self.first_choice]

    @property
    def problem(self) -> np.ndarray:
        """By choice."""
        return np.repeat(np.arange(len(self.first_choice) - 1), np.diff(self.first_choice))

    def only(self, choices: np.ndarray, problems: np.ndarray) -> Contrasts:
        """The choices that a mask marks, which must all belong to the problems at these positions."""
        first_choice = np.append(0, np.cumsum(choices))[np.append(self.first_choice[problems], len(choices))]
        return Contrasts(self.rows[np.repeat(choices, self.rejected)], self.rejected[choices], first_choice)

    def by_choice(self, by_row: np.ndarray, operation: np.ufunc = np.add) -> np.ndarray:
        return operation.reduceat(by_row, np.cumsum(self.rejected) - self.rejected)

    def logits(self, weights: np.ndarray) -> np.ndarray:
        """By row, under each problem's weights. The door taken has 0."""
        parts = np.split(self.rows, self.first_row[1:-1])
        return np.concatenate([part @ own for part, own in zip(parts, in_blocks(weights), strict=True)])

    def surprise(self, logits: np.ndarray) -> np.ndarray:
        """Each choice's NLL."""
        return np.logaddexp(0, self.by_choice(logits, np.logaddexp))


class Score(NamedTuple):
    """By problem: the NLL, and its derivatives in the weights."""

    nll: np.ndarray
    gradient: np.ndarray
    hessian: np.ndarray


def score(contrasts: Contrasts, weights: np.ndarray, problems: np.ndarray | None = None) -> Score:
    """For these problems, or all, each at its own row of `weights`."""
    problems = np.arange(len(weights)) if problems is None else problems
    size, width, most_doors = weights.shape[1], contrasts.rows.shape[1], contrasts.most_doors
    wide = Score(*(np.zeros((len(problems), *[width] * axes)) for axes in range(3)))
    design = contrasts.rows, contrasts.rejected, contrasts.first_choice, contrasts.first_row
    working = np.empty(most_doors), np.empty((ROWS_AT_ONCE + most_doors, width))
    _score(*design, problems, in_blocks(weights), *working, wide)
    hessian = wide.hessian[:, :size, :size]
    return Score(wide.nll, wide.gradient[:, :size], np.where(np.tri(size, dtype=bool), hessian, hessian.mT))


def in_blocks(table: np.ndarray) -> np.ndarray:
    """A copy with columns of zeros added, up to a whole number of blocks."""
    wide = np.zeros((len(table), -(-table.shape[1] // LANES) * LANES))
    wide[:, : table.shape[1]] = table
    return wide


def fit_logit(
    contrasts: Contrasts,
    mean: np.ndarray,
    sd: np.ndarray,
    start: np.ndarray | None = None,
    smallest_fall: float = SMALLEST_FALL,
) -> tuple[np.ndarray, Score]:
    """By problem, the weights that minimise NLL + Σ (weight - mean)² / (2 sd²), and the score there."""
    shape = (len(contrasts.first_choice) - 1, np.shape(sd)[-1])
    mean, precision = np.broadcast_to(mean, shape), np.broadcast_to(sd, shape) ** -2.0
    weights = np.array(mean if start is None else start, float)
    now, length, unsettled = score(contrasts, weights), np.ones(shape[0]), np.arange(shape[0])

    def penalty(at: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return (precision[rows] * (at - mean[rows]) ** 2).sum(axis=1) / 2

    for _ in range(MOST_STEPS):
        slope = now.gradient[unsettled] + (precision * (weights - mean))[unsettled]
        curvature = now.hessian[unsettled] + precision[unsettled, None] * np.eye(shape[1])
        step = -np.linalg.solve(curvature, slope[..., None])[..., 0] * length[unsettled, None]
        goes_on = -(slope * step).sum(axis=1) / 2 > smallest_fall
        unsettled, trial = unsettled[goes_on], (weights[unsettled] + step)[goes_on]
        if not len(unsettled):
            break
        tried = score(contrasts, trial, unsettled)
        is_lower = tried.nll + penalty(trial, unsettled) <= (
            now.nll[unsettled] + penalty(weights[unsettled], unsettled)
        )
        for kept, new in zip((weights, *now), (trial, *tried), strict=True):
            kept[unsettled[is_lower]] = new[is_lower]
        length[unsettled] = np.where(is_lower, 1.0, length[unsettled] / 3)
    return weights, now


@lean_kernel
def _score(
    rows: np.ndarray,
    rejected: np.ndarray,
    first_choice: np.ndarray,
    first_row: np.ndarray,
    problems: np.ndarray,
    weights: np.ndarray,
    odds: np.ndarray,
    deviations: np.ndarray,
    result: Score,
) -> None:
    """NLL = Σ log(1 + Σ exp(weights · row)). The lanes run along the features, eight to a block."""
    features, n_blocks = as_rows(rows), rows.shape[1] // LANES
    for job, problem in enumerate(problems):
        own, gradient, spread = as_rows(weights[job]), as_rows(result.gradient[job]), as_rows(deviations)
        row, waiting = first_row[problem], 0
        for choice in range(first_choice[problem], first_choice[problem + 1]):
            n_rejected, highest = rejected[choice], 0.0
            for door in range(n_rejected):
                terms = own[0] * features[(row + door) * n_blocks]
                for block in range(1, n_blocks):
                    terms += own[block] * features[(row + door) * n_blocks + block]
                odds[door] = sum_of_lanes(terms)
                highest = max(highest, odds[door])
            total = taken = math.exp(-highest) if highest else 1.0
            for door in range(n_rejected):
                odds[door] = math.exp(odds[door] - highest)
                total += odds[door]
            result.nll[job] += highest + math.log(total)

            # The Hessian is the features' covariance over the doors, of which the one taken has a row of zeros.
            for block in range(n_blocks):
                mean = 0.0 * own[0]
                for door in range(n_rejected):
                    mean += odds[door] / total * features[(row + door) * n_blocks + block]
                gradient[block] += mean
                spread[(waiting + n_rejected) * n_blocks + block] = math.sqrt(taken / total) * mean
                for door in range(n_rejected):
                    deviation = features[(row + door) * n_blocks + block] - mean
                    spread[(waiting + door) * n_blocks + block] = math.sqrt(odds[door] / total) * deviation
            row, waiting = row + n_rejected, waiting + n_rejected + 1
            if waiting >= ROWS_AT_ONCE or choice + 1 == first_choice[problem + 1]:
                _add_products(deviations, waiting, result.hessian[job])
                waiting = 0


@inline
def _add_products(deviations: np.ndarray, count: int, hessian: np.ndarray) -> None:
    """Add DᵀD, for the first rows of D, to the blocks on and below the diagonal."""
    spread, total, sums = as_rows(deviations), as_rows(hessian), local_rows(LANES)
    n_blocks = len(hessian) // LANES
    for down in range(n_blocks):
        for across in range(down + 1):
            for i in range(LANES):
                sums[i] = total[(down * LANES + i) * n_blocks + across]
            for row in range(count):
                for i in range(LANES):
                    sums[i] += deviations[row, down * LANES + i] * spread[row * n_blocks + across]
            for i in range(LANES):
                total[(down * LANES + i) * n_blocks + across] = sums[i]
