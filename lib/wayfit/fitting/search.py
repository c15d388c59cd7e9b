"""Global minimisation over a box, for many problems at once: a grid, then Newton steps from each dip in it.

The search runs on u, where x = lower + (upper - lower) (1 - cos πu) / 2. An even grid in u is finest near the
bounds, where learning models change fastest, and a minimum on a bound is an ordinary smooth minimum in u.
No random numbers are used, and no problem's result depends on the others.
"""

from collections.abc import Callable, Sequence

import numpy as np

from wayfit.fitting.descent import descend
from wayfit.fitting.objective import EXACT, ROUGH, Minimum, Objective

FIRST_NODE = (
    0.02  # just off the lower bound, where a rate of 0 would hide the effect of every other parameter
)
ROUGHNESS = 0.01  # a dip shallower than this may be only the error of a rough value
LEVEL = 0.7  # nodes this near the lowest may lie on one ridge with it
MOST_STARTS = 8
BATCH = 8  # points that an objective is best given together
MARGIN = 1.0  # a thrifty grid is filled in wherever it may come this near to the lowest value


def plain(function: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> Objective:
    """An objective from `function(problems, points) -> values`, with no inner parameters."""
    return lambda problems, points, *_: (function(problems, points), np.empty((*points.shape[:2], 0)))


def minimise(
    objective: Objective,
    bounds: np.ndarray,
    nodes: Sequence[int],
    seeds: Sequence[np.ndarray] = (),
    *,
    thrifty: bool = False,
    most_starts: int | np.ndarray = MOST_STARTS,
    known: Minimum | None = None,
    problems: np.ndarray | None = None,
) -> Minimum:
    """Each problem's lowest point.

    `bounds` is by problem, dimension and (lower, upper), and `nodes` is the grid's size along each dimension.
    Each of `seeds` has a point for each problem, or NaN, that the result is to be no worse than.
    A `thrifty` grid takes every second node first, and the rest only where they could matter.
    Given a `known` result, only `problems` are searched, and it is kept where nothing beats it.
    """
    problems = np.arange(len(bounds)) if problems is None else problems
    evaluate = _in_unit_box(objective, bounds)
    axes = [np.linspace(0, 1, count).clip(FIRST_NODE) for count in nodes]
    to_beat = np.full(len(problems), np.inf) if known is None else known.value[problems]
    values, inner = (
        _thrifty_grid(evaluate, problems, axes, to_beat) if thrifty else _grid(evaluate, problems, axes)
    )
    rows, node = _dips(values, to_beat, np.broadcast_to(most_starts, len(problems)))
    u = np.column_stack([axis[at] for axis, at in zip(axes, node, strict=True)])
    radius = 0.7 / max(max(nodes) - 1, 4)
    best = _improved(known, bounds, *descend(evaluate, problems[rows], u, inner[(rows, *node)], radius))
    for seed in seeds:
        best = try_seed(objective, bounds, best, seed)
    return best


def try_seed(objective: Objective, bounds: np.ndarray, known: Minimum, seed: np.ndarray) -> Minimum:
    """Descend from each problem's seed, where it has one that is lower than what is known."""
    problems = np.flatnonzero(~np.isnan(seed).any(axis=1))
    if not len(problems):
        return known
    lower, width = bounds[problems, :, 0], np.diff(bounds[problems])[..., 0]
    u = np.arcsin(np.sqrt(((seed[problems] - lower) / np.where(width > 0, width, 1)).clip(0, 1))) * 2 / np.pi
    evaluate = _in_unit_box(objective, bounds)
    values, inner = evaluate(problems, u[:, None], known.inner[problems, None], EXACT)
    better = values[:, 0] < known.value[problems] - 1e-9
    return _improved(known, bounds, *descend(evaluate, problems[better], u[better], inner[better, 0], 0.02))


def _to_box(bounds: np.ndarray, u: np.ndarray) -> np.ndarray:
    share = np.sin(np.pi / 2 * u) ** 2
    return np.clip(bounds[..., 0] * (1 - share) + bounds[..., 1] * share, bounds[..., 0], bounds[..., 1])


def _in_unit_box(objective: Objective, bounds: np.ndarray) -> Objective:
    def evaluate(
        problems: np.ndarray, u: np.ndarray, guess: np.ndarray | None, effort: int
    ) -> tuple[np.ndarray, np.ndarray]:
        values, inner = objective(problems, _to_box(bounds[problems, None], u), guess, effort)
        return np.where(values < 1e100, values, 1e100), inner

    return evaluate


def _improved(known: Minimum | None, bounds: np.ndarray, problems: np.ndarray, found: Minimum) -> Minimum:
    found = found._replace(point=_to_box(bounds[problems], found.point))
    if known is None:
        return found
    better = found.value < known.value[problems] - 1e-9
    best = Minimum(*(field.copy() for field in known))
    for field, update in zip(best, found, strict=True):
        field[problems[better]] = update[better]
    return best


def _grid(evaluate: Objective, problems: np.ndarray, axes: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Values and inner parameters, by problem and then by each axis."""
    # The first axis runs fastest, so that successive batches are near neighbours, point for point.
    mesh = np.moveaxis(np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1), 0, -2)
    values, inner = evaluate(problems, mesh.reshape(1, -1, len(axes)), None, ROUGH)
    shape = (len(problems), *mesh.shape[:-1])
    return np.moveaxis(values.reshape(shape), -1, 1), np.moveaxis(
        inner.reshape(*shape, inner.shape[-1]), -2, 1
    )


def _thrifty_grid(
    evaluate: Objective, problems: np.ndarray, axes: list[np.ndarray], to_beat: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `_grid`, with infinity at the nodes that were passed over."""
    taken = [np.unique(np.append(np.arange(0, len(axis), 2), len(axis) - 1)) for axis in axes]
    coarse, inner = _grid(evaluate, problems, [axis[at] for axis, at in zip(axes, taken, strict=True)])
    is_dip, rise = _relief(coarse)
    lowest = np.minimum(coarse.reshape(len(coarse), -1).min(axis=1), to_beat)
    hope = coarse - np.where(is_dip, 0.5, 0.1) * rise
    for position, (axis, at) in enumerate(zip(axes, taken, strict=True), start=1):
        nodes = np.arange(len(axis))
        before, after = np.searchsorted(at, nodes, side="right") - 1, np.searchsorted(at, nodes)
        hope = np.minimum(hope.take(before, position), hope.take(after, position))
        inner = (inner.take(before, position) + inner.take(after, position)) / 2
    values = np.full(hope.shape, np.inf)
    values[np.ix_(np.arange(len(values)), *taken)] = coarse

    rows, *node = np.nonzero(np.isinf(values) & (lowest + MARGIN > hope.T).T)
    if len(rows):
        # Each problem's nodes go in batches, the last filled up with copies.
        rank = np.arange(len(rows)) - np.searchsorted(rows, rows)
        first = np.flatnonzero(rank % BATCH == 0)
        entry = np.minimum(first[:, None] + np.arange(BATCH), np.append(first[1:], len(rows))[:, None] - 1)
        where = (rows[entry], *(at[entry] for at in node))
        u = np.stack([axis[at] for axis, at in zip(axes, where[1:], strict=True)], axis=-1)
        values[where], inner[where] = evaluate(problems[rows[first]], u, inner[where], ROUGH)
    return values, inner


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
