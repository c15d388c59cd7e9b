"""Global minimisation over a box, for many problems at once: a grid, then Newton steps from each dip in it.

The search runs on u, where x = lower + (upper - lower) (1 - cos πu) / 2. An even grid in u is finest near the
bounds, where learning models change fastest, and a minimum on a bound is an ordinary smooth minimum in u.
No random numbers are used, and no problem's result depends on the others.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

# (problems [m], points [m, n, d], guesses of the inner parameters [m, k] or None on the grid)
#     -> (values [m, n], inner parameters [m, n, k]).
# Inner parameters are those that the objective solves for by itself. On the grid, values may be approximate.
Objective = Callable[[np.ndarray, np.ndarray, np.ndarray | None], tuple[np.ndarray, np.ndarray]]

FIRST_NODE = (
    0.02  # just off the lower bound, where a rate of 0 would hide the effect of every other parameter
)
MOST_STARTS = 8
DIFFERENCE = 2e-4
SMALLEST_GAIN = 1e-7
MOST_STEPS = 60


class Minimum(NamedTuple):
    point: np.ndarray
    value: np.ndarray
    inner: np.ndarray


def plain(function: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Objective:
    """An objective from `function(problems, points) -> values`, with no inner parameters."""
    return lambda problems, points, _: (function(problems, points), np.empty((*points.shape[:2], 0)))


def minimise(
    objective: Objective, bounds: np.ndarray, nodes: Sequence[int], seeds: Sequence[np.ndarray] = ()
) -> Minimum:
    """Each problem's lowest point.

    `bounds` is by problem, dimension and (lower, upper), and `nodes` is the grid's size along each dimension.
    Each of `seeds` has a point for each problem, or NaN, that the result is to be no worse than.
    """
    lower, width = bounds[..., 0], bounds[..., 1] - bounds[..., 0]
    everyone = np.arange(len(bounds))

    def to_box(problems: np.ndarray, u: np.ndarray) -> np.ndarray:
        return lower[problems, None] + width[problems, None] * np.sin(np.pi / 2 * u) ** 2

    def evaluate(
        problems: np.ndarray, u: np.ndarray, guess: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray]:
        values, inner = objective(problems, to_box(problems, u), guess)
        return np.where(values < 1e100, values, 1e100), inner

    axes = [np.linspace(0, 1, count).clip(FIRST_NODE) for count in nodes]
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(1, -1, len(nodes))
    values, inner = evaluate(everyone, grid, None)
    problems, node = _dips(values.reshape(-1, *nodes))
    radius = 0.7 / max(max(nodes) - 1, 4)
    found = _descend(evaluate, problems, grid[0, node], inner[problems, node], radius)
    best = _best_of_each(problems, found)

    for seed in seeds:
        known = np.flatnonzero(~np.isnan(seed).any(axis=1))
        share = ((seed - lower) / np.where(width > 0, width, 1))[known].clip(0, 1)
        u = np.arcsin(np.sqrt(share)) * 2 / np.pi
        values, inner = evaluate(known, u[:, None], best.inner[known])
        lower_still = values[:, 0] < best.value[known] - 1e-9
        better = _descend(evaluate, known[lower_still], u[lower_still], inner[lower_still, 0], radius)
        for field, update in zip(best, better, strict=True):
            field[known[lower_still]] = update
    point = to_box(everyone, best.point[:, None])[:, 0]
    return best._replace(point=point.clip(bounds[..., 0], bounds[..., 1]))


def _dips(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The problems and grid nodes to start from: no higher than their neighbours, and possibly the deepest."""
    is_dip = np.ones(values.shape, dtype=bool)
    rise = np.zeros(values.shape)
    for axis in range(1, values.ndim):
        if values.shape[axis] > 1:
            padding = [(int(other == axis),) * 2 for other in range(values.ndim)]
            padded = np.moveaxis(np.pad(values, padding, mode="reflect"), axis, 0)
            before, after = (np.moveaxis(side, 0, axis) - values for side in (padded[:-2], padded[2:]))
            is_dip &= (before >= 0) & (after >= 0)
            rise += np.maximum(before, after)
    values, is_dip, rise = (array.reshape(len(values), -1) for array in (values, is_dip, rise))
    # A parabola dips below its lowest node by at most an eighth of the rise. Allow far more, for ridges.
    promising = is_dip & (rise > 1e-6) & (values - rise < values.min(axis=1, keepdims=True) + 0.5)
    promising[np.arange(len(values)), values.argmin(axis=1)] = True
    ranked = np.argsort(np.where(promising, values, np.inf), axis=1, kind="stable")[:, :MOST_STARTS]
    problems, rank = np.nonzero(np.take_along_axis(promising, ranked, axis=1))
    return problems, ranked[problems, rank]


def _descend(
    evaluate: Objective, problems: np.ndarray, u: np.ndarray, inner: np.ndarray, first_radius: float
) -> Minimum:
    """Trust-region Newton steps, with derivatives from finite differences."""
    count, dimensions = u.shape
    unit = np.eye(dimensions)
    pairs = list(combinations(range(dimensions), 2))
    stencil = DIFFERENCE * np.array([0 * unit[0], *unit, *-unit, *(unit[i] + unit[j] for i, j in pairs)])
    u, trial, inner = u.copy(), u.copy(), inner.copy()
    value, promised, stride = np.full(count, np.inf), np.zeros(count), np.zeros(count)
    radius = np.full(count, first_radius)
    around = np.zeros((count, len(stencil)))
    live = np.arange(count)
    for _ in range(MOST_STEPS):
        if not len(live):
            break
        values, solved = evaluate(problems[live], trial[live, None] + stencil, inner[live])
        gain = value[live] - values[:, 0]
        grown = np.where(
            gain > 0.7 * promised[live], np.maximum(radius[live], 2 * stride[live]), radius[live]
        )
        radius[live] = np.where(gain < 0.2 * promised[live], 0.3 * stride[live], np.minimum(grown, 0.25))
        better = gain > 0
        moved = live[better]
        u[moved], value[moved], inner[moved] = trial[moved], values[better, 0], solved[better, 0]
        around[moved] = values[better] - values[better, :1]
        step, promised[live], stride[live] = _newton_step(around[live], pairs, dimensions, radius[live])
        trial[live] = u[live] + step
        live = live[(promised[live] > SMALLEST_GAIN) & (radius[live] > 1e-6)]
        live = live[~_redundant(problems, live, trial, u, value)]
    return Minimum(u, value, inner)


def _newton_step(
    around: np.ndarray, pairs: list[tuple[int, int]], dimensions: int, radius: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The best step within `radius` along each axis of curvature, the fall that it promises, and its length."""
    up, down = around[:, 1 : 1 + dimensions], around[:, 1 + dimensions : 1 + 2 * dimensions]
    hessian = (up + down)[:, :, None] * np.eye(dimensions)
    for column, (i, j) in enumerate(pairs, start=1 + 2 * dimensions):
        hessian[:, i, j] = hessian[:, j, i] = around[:, column] - up[:, i] - up[:, j]
    curvature, directions = np.linalg.eigh(hessian / DIFFERENCE**2)
    slope = (directions * ((up - down) / (2 * DIFFERENCE))[:, :, None]).sum(axis=1)
    reach = radius[:, None]
    inside = np.abs(slope) < curvature * reach
    length = np.where(inside, -slope / np.where(inside, curvature, 1), -np.copysign(reach, slope))
    fall = -length * (slope + curvature * length / 2)
    length[fall < SMALLEST_GAIN / 10] = 0  # do not wander along a flat direction
    return (directions * length[:, None]).sum(axis=2), fall.sum(axis=1), np.abs(length).max(axis=1)


def _redundant(
    problems: np.ndarray, live: np.ndarray, trial: np.ndarray, u: np.ndarray, value: np.ndarray
) -> np.ndarray:
    """Which live descents are about to land where a better one for the same problem already stands."""
    leader = _leaders(problems, value)[np.searchsorted(np.unique(problems), problems[live])]
    apart = np.abs(np.arccos(np.cos(np.pi * trial[live])) - np.arccos(np.cos(np.pi * u[leader]))).max(axis=1)
    return (leader != live) & (apart < 0.01 * np.pi)


def _leaders(problems: np.ndarray, value: np.ndarray) -> np.ndarray:
    order = np.lexsort((value, problems))
    return order[np.diff(problems[order], prepend=-1) != 0]


def _best_of_each(problems: np.ndarray, found: Minimum) -> Minimum:
    best = _leaders(problems, found.value)
    return Minimum(*(field[best] for field in found))
