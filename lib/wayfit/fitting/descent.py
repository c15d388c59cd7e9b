"""Local minimisation from many starts at once: trust-region Newton steps, with finite differences."""

from itertools import combinations

import numpy as np

from wayfit.fitting.objective import CLOSE, EXACT, Minimum, Objective

DIFFERENCE = 2e-4
MOST_STEPS = 60
SMALLEST_GAIN = 1e-7
SHARP_CURVATURE = 0.3
SHARP_GAIN = 1e-4  # in a sharp minimum, one more step from here leaves next to nothing


def descend(
    evaluate: Objective, problems: np.ndarray, u: np.ndarray, inner: np.ndarray, first_radius: float
) -> tuple[np.ndarray, Minimum]:
    """The distinct problems, and the lowest point that any start of each leads to.

    The function must mirror itself at u = 0 and u = 1, so that no step needs a bound.
    """
    count, dimensions = u.shape
    unit = np.eye(dimensions)
    pairs = list(combinations(range(dimensions), 2))
    stencil = DIFFERENCE * np.array([0 * unit[0], *unit, *-unit, *(unit[i] + unit[j] for i, j in pairs)])
    distinct, owner = np.unique(problems, return_inverse=True)
    u, trial, inner = u.copy(), u.copy(), inner.copy()
    value, promised, stride = np.full(count, np.inf), np.zeros(count), np.zeros(count)
    radius, is_sharp = np.full(count, first_radius), np.zeros(count, bool)
    around = np.zeros((count, len(stencil)))
    live = leader = np.arange(count)
    if not count:
        return distinct, Minimum(u, value, inner, is_sharp)

    for _ in range(MOST_STEPS):
        values, solved = evaluate(problems[live], trial[live, None] + stencil, inner[live, None], CLOSE)
        gain = value[live] - values[:, 0]
        grown = np.where(
            gain > 0.7 * promised[live], np.maximum(radius[live], 2 * stride[live]), radius[live]
        )
        radius[live] = np.where(gain < 0.2 * promised[live], 0.3 * stride[live], np.minimum(grown, 0.25))
        better = gain > 0
        moved = live[better]
        u[moved], value[moved], inner[moved] = trial[moved], values[better, 0], solved[better, 0]
        around[moved] = values[better] - values[better, :1]
        step, promised[live], is_sharp[live] = _newton_step(around[live], pairs, dimensions, radius[live])
        stride[live] = np.minimum(np.sqrt((step**2).sum(axis=1)), radius[live])
        trial[live] = np.abs((u[live] + step + 1) % 2 - 1)

        order = np.lexsort((value, owner))
        leader = order[np.searchsorted(owner[order], np.arange(len(distinct)))]
        ahead = leader[owner[live]]
        # Drop a descent that is about to join a better one, or that has all but ended well above it.
        joins = np.abs(trial[live] - u[ahead]).max(axis=1) < first_radius / 5
        trails = is_sharp[live] & (promised[live] < 0.01) & (value[live] - value[ahead] > 0.3)
        unfinished = promised[live] > np.where(is_sharp[live], SHARP_GAIN, SMALLEST_GAIN)
        live = live[unfinished & (radius[live] > 1e-7) & ((ahead == live) | ~(joins | trails))]
        if not len(live):
            break

    last = trial[leader]
    tried = np.stack(
        [np.where(np.abs(last - last.round()) < 1e-3, last.round(), last), last, u[leader]], axis=1
    )
    values, solved = evaluate(distinct, tried, inner[leader, None], EXACT)
    best = np.arange(len(distinct)), (values <= values.min(axis=1, keepdims=True) + 1e-10).argmax(axis=1)
    return distinct, Minimum(tried[best], values[best], solved[best], is_sharp[leader])


def _newton_step(
    around: np.ndarray, pairs: list[tuple[int, int]], dimensions: int, radius: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The best step within `radius` along each axis of curvature, its fall, and whether it ends in a sharp dip."""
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
    length[~inside & (fall < SMALLEST_GAIN / 10)] = 0  # do not wander along a flat direction
    is_sharp = (inside & (curvature > SHARP_CURVATURE)).all(axis=1)
    return (directions * length[:, None]).sum(axis=2), fall.sum(axis=1), is_sharp
