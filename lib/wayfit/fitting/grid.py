"""Global minimisation, for many problems at once: a grid, then Newton steps from each dip in it.

No random numbers are used, and no problem's result depends on the others.
"""

import numpy as np

from wayfit.compiled.lanes import LANES
from wayfit.fitting.descent import descend
from wayfit.fitting.objective import Minimum, Objective, to_unit_box
from wayfit.fitting.weights import EXACT, ROUGH

# Just off the lower bound, where a rate of 0 would hide the effect of every other parameter.
FIRST_NODE = 0.02
ROUGHNESS = 0.01  # a dip shallower than this may be only the error of a rough value
LEVEL = 0.7  # nodes this near the lowest may lie on one ridge with it
MOST_STARTS = 8
MARGIN = 1.0  # a coarse grid is filled in wherever it may come this near to the lowest value


def minimise(
    objective: Objective,
    rows: np.ndarray,
    nodes: np.ndarray,
    weights: np.ndarray,
    best: Minimum,
    *,
    most_starts: int | np.ndarray = MOST_STARTS,
    coarse_first: bool = False,
    chained: bool = True,
) -> None:
    """Improve `best` in these rows, from a grid with this many nodes along each dimension.

    With `coarse_first` it takes every second node first, and the rest only where they could matter. The weights start
    from `weights`, by row: at every node, or in a `chained` or coarse grid at the first few, and then from the
    nodes before.
    """
    axes = [np.linspace(0, 1, count).clip(FIRST_NODE) for count in nodes]
    to_beat = best.nll[rows]
    if coarse_first:
        values, weights = _coarse_then_fine(objective, rows, axes, weights[rows], to_beat)
    else:
        values, weights = _grid(objective, rows, axes, weights[rows], chained)
    which, node = _dips(values, to_beat, np.broadcast_to(most_starts, len(rows)))
    u = np.column_stack([axis[at] for axis, at in zip(axes, node, strict=True)])
    descend(objective, rows[which], u, weights[(which, *node)], 0.7 / max(max(nodes) - 1, 4), best)


def descend_from(
    objective: Objective, rows: np.ndarray, points: np.ndarray, to_beat: np.ndarray, best: Minimum
) -> None:
    """Descend from each of these rows' points, where it is lower than `to_beat`."""
    u = to_unit_box(objective.bounds[rows][:, objective.searched], points[:, objective.searched])
    values, weights = objective.evaluate(rows, u[:, None], best.weights[rows, None], EXACT)
    better = values[:, 0] < to_beat - 1e-9
    descend(objective, rows[better], u[better], weights[better, 0], 0.02, best)


def _grid(
    objective: Objective, rows: np.ndarray, axes: list[np.ndarray], weights: np.ndarray, chained: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Values and weights, by row and then by each axis."""
    # The first axis runs fastest, so that successive batches are near neighbours, point for point.
    mesh = np.moveaxis(np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1), 0, -2)
    u = mesh.reshape(1, -1, len(axes))
    weights = np.repeat(weights[:, None], u.shape[1], axis=1)
    if chained:
        weights[:, LANES:] = np.nan
    values, weights = objective.evaluate(rows, u, weights, ROUGH)
    shape = (len(rows), *mesh.shape[:-1])
    values, weights = values.reshape(shape), weights.reshape(*shape, objective.n_weights)
    return np.moveaxis(values, -1, 1), np.moveaxis(weights, -2, 1)


def _coarse_then_fine(
    objective: Objective, rows: np.ndarray, axes: list[np.ndarray], weights: np.ndarray, to_beat: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `_grid`, with infinity at the nodes that were passed over."""
    taken = [np.unique(np.append(np.arange(0, len(axis), 2), len(axis) - 1)) for axis in axes]
    coarse_axes = [axis[at] for axis, at in zip(axes, taken, strict=True)]
    coarse, weights = _grid(objective, rows, coarse_axes, weights, chained=True)
    is_dip, rise = _relief(coarse)
    lowest = np.minimum(coarse.reshape(len(coarse), -1).min(axis=1), to_beat)
    hope = coarse - np.where(is_dip, 0.5, 0.1) * rise
    for position, (axis, at) in enumerate(zip(axes, taken, strict=True), start=1):
        nodes = np.arange(len(axis))
        before, after = np.searchsorted(at, nodes, side="right") - 1, np.searchsorted(at, nodes)
        hope = np.minimum(hope.take(before, position), hope.take(after, position))
        weights = (weights.take(before, position) + weights.take(after, position)) / 2
    values = np.full(hope.shape, np.inf)
    values[np.ix_(np.arange(len(values)), *taken)] = coarse

    which, *node = np.nonzero(np.isinf(values) & (lowest + MARGIN > hope.T).T)
    if len(which):
        # Each row's nodes go in batches, the last filled up with copies.
        rank = np.arange(len(which)) - np.searchsorted(which, which)
        first = np.flatnonzero(rank % LANES == 0)
        entry = np.minimum(first[:, None] + np.arange(LANES), np.append(first[1:], len(which))[:, None] - 1)
        where = (which[entry], *(at[entry] for at in node))
        u = np.stack([axis[at] for axis, at in zip(axes, where[1:], strict=True)], axis=-1)
        values[where], weights[where] = objective.evaluate(rows[which[first]], u, weights[where], ROUGH)
    return values, weights


def _relief(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whether each node is no higher than its neighbours, and the rise to the higher one, summed over axes."""
    is_dip, rise = np.isfinite(values), np.zeros(values.shape)
    for axis, count in enumerate(values.shape[1:], start=1):
        nodes = np.arange(count)
        with np.errstate(invalid="ignore"):
            before, after = (
                values.take(at % count, axis) - values
                for at in (abs(nodes - 1), count - 1 - abs(count - 2 - nodes))
            )
        is_dip &= (before >= 0) & (after >= 0)
        rise += np.maximum(*(np.where(np.isfinite(side), side, 0) for side in (before, after))).clip(0)
    return is_dip, rise


def _dips(
    values: np.ndarray, to_beat: np.ndarray, most: np.ndarray
) -> tuple[np.ndarray, tuple[np.ndarray, ...]]:
    """The rows and grid nodes to start from: no higher than their neighbours, and possibly the deepest."""
    shape = values.shape[1:]
    values, is_dip, rise = (array.reshape(len(values), -1) for array in (values, *_relief(values)))
    lowest = values.min(axis=1)
    # A parabola dips below its lowest node by at most an eighth of the rise. Allow far more, for ridges.
    promising = is_dip & (rise > ROUGHNESS) & (values - rise < np.minimum(lowest, to_beat)[:, None] + 0.5)
    promising[np.arange(len(values)), values.argmin(axis=1)] |= lowest < to_beat - 1e-6
    # The grid cannot see the dips along a nearly level ridge, so start from both of its ends as well.
    columns = np.where(rise > 1e-6, values, np.inf).reshape(len(values), shape[0], -1)
    level = columns.min(axis=2) < np.minimum(lowest, to_beat)[:, None] + LEVEL
    centre = values.argmin(axis=1) // columns.shape[2]
    for end in (level.argmax(axis=1), shape[0] - 1 - level[:, ::-1].argmax(axis=1)):
        far = np.flatnonzero(level.any(axis=1) & (np.abs(end - centre) > 1))
        promising[far, end[far] * columns.shape[2] + columns[far, end[far]].argmin(axis=1)] = True
    rows, node = np.nonzero(promising)
    order = np.lexsort((values[rows, node], rows))
    order = order[np.arange(len(rows)) - np.searchsorted(rows, rows) < most[rows]]
    return rows[order], np.unravel_index(node[order], shape)
