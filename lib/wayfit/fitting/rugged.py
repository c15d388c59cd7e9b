"""A closer look for walkers who loop, where learned values can blow up and the likelihood is rugged."""

from typing import NamedTuple

import numpy as np

from wayfit.compiled.lanes import LANES
from wayfit.fitting.grid import descend_from, minimise
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.objective import Minimum, Objective
from wayfit.fitting.weights import ROUGH
from wayfit.models.model import Model

# The search looks closer if:
STUCK_REPEATS = 12  # a trial took one door this often, so that the walker's own values may have blown up,
BLOWN_SPREAD = 2.0  # and the values' SD across doors can reach this; or
SMALL_GAIN = 6.0  # learning explains so little that the noise of blown-up values may explain more,
LARGE_SPREAD, HUGE_SPREAD = 0.5, 100.0  # and that SD can reach this
MOST_RETURNS, NEW_LOW = 3, 1e-3


class Look(NamedTuple):
    finer: tuple[float, float]
    """Than the first grid: along most unstable parameters, and along the last, where the valleys are narrowest."""
    most_starts: int
    rounds: int
    """Of closing in on the best point."""


def look_closer(
    likelihood: Likelihood, whole: Objective, counts: np.ndarray, first_weights: np.ndarray, best: Minimum
) -> None:
    """Improve `best`, which a grid with these `counts` of nodes has given for the `whole` range."""
    problems, bounds, n_learning = whole.problems, whole.bounds, len(counts)
    unstable, is_rugged = _unstable_part(likelihood.model, bounds)
    rugged, smooth = ([at for at in whole.searched if is_rugged[at] == wanted] for wanted in (True, False))
    if not rugged:
        return

    def within(region: np.ndarray, axes: list[int]) -> Objective:
        """The other learning parameters are held at the best point."""
        narrowed = bounds.copy()
        narrowed[:, :n_learning, 0] = best.point
        narrowed[:, axes] = region[:, axes]
        return Objective.of(likelihood, problems, narrowed, axes)

    def close_in(rows: np.ndarray, look: Look) -> None:
        for closer in range(1, look.rounds + 1):
            around = best.point[..., None] + np.diff(unstable) / 8**closer * [-1, 1]
            near = within(around.clip(bounds[:, :n_learning, :1], bounds[:, :n_learning, 1:]), rugged)
            minimise(near, rows, 2 * counts[rugged], first_weights, best, most_starts=look.most_starts)

    looks, least = _needed_looks(likelihood, problems, bounds, unstable, best)
    for look, which in looks:
        before = best.nll.copy()
        finer = [look.finer[0]] * (len(rugged) - 1) + [look.finer[1]]
        fine = ((counts[rugged] - 1) * finer + 1).astype(int)
        start, chained = (first_weights, True) if look.rounds else (least, False)
        minimise(
            within(unstable, rugged), which, fine, start, best, most_starts=look.most_starts, chained=chained
        )
        # A new lowest point has surroundings of its own.
        for _ in range(MOST_RETURNS):
            close_in(which, look)
            if not (which := which[best.nll[which] < before[which] - NEW_LOW]).size:
                break
            earlier, before = before, best.nll.copy()
            if smooth:
                minimise(within(bounds, smooth), which, 2 * counts[smooth], best.weights, best, chained=False)
                descend_from(whole, which, best.point[which], earlier[which], best)


def _needed_looks(
    likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, unstable: np.ndarray, best: Minimum
) -> tuple[list[tuple[Look, np.ndarray]], np.ndarray]:
    """Which problems need which further search, and the weights to begin it with."""
    choices, n_learning = likelihood.choices, unstable.shape[1]
    repeats = np.where((unstable[..., 0] <= unstable[..., 1]).all(axis=1), choices.most_repeats[problems], 0)
    looping = np.flatnonzero((repeats > 3) & (repeats < STUCK_REPEATS))
    weights = best.weights.copy()
    unlearned = likelihood.evaluate(
        problems[looping],
        bounds[looping, None, :n_learning, 0],
        weights[looping, None],
        bounds[looping, n_learning:],
        ROUGH,
    )
    # Blown-up values fit only with next to no weight, so begin with the least that θ and ω allow.
    model, lowest, highest = (
        likelihood.model,
        bounds[looping, n_learning:, 0],
        bounds[looping, n_learning:, 1],
    )
    least = unlearned.weights[:, 0]
    if model.mixes:
        least[:, 0], least[:, 1] = (
            (least[:, 1] / highest[:, 1].clip(1e-9)).clip(lowest[:, 0], highest[:, 0]),
            highest[:, 1],
        )
    elif model.values:
        least[:, 0] = lowest[:, 0]
    weights[looping] = model.weights(dict(zip(model.weight_bounds, least.T, strict=True)))
    weak = looping[unlearned.nll[:, 0] - best.nll[looping] < SMALL_GAIN]
    stuck, spread = repeats >= STUCK_REPEATS, np.zeros(len(problems))
    suspect = np.union1d(weak, np.flatnonzero(stuck))
    spread[suspect] = _largest_spread(likelihood, problems[suspect], unstable[suspect])
    blown = stuck & (spread >= BLOWN_SPREAD)
    looks = [
        (Look(finer=(5, 10), most_starts=48, rounds=2), blown),
        (Look(finer=(1.5, 7), most_starts=16, rounds=0), ~blown & (spread >= HUGE_SPREAD)),
        (
            Look(finer=(1, 2.5), most_starts=8, rounds=0),
            ~blown & (spread >= LARGE_SPREAD) & (spread < HUGE_SPREAD),
        ),
    ]
    # A few problems at a time, as these grids are large.
    return [
        (look, np.flatnonzero(needed)[at : at + 32])
        for look, needed in looks
        for at in range(0, needed.sum(), 32)
    ], weights


def _largest_spread(likelihood: Likelihood, problems: np.ndarray, unstable: np.ndarray) -> np.ndarray:
    """The SD of a feature's values across doors, at worst. The far corner alone can be calm where others are not."""
    numbers = np.arange(2 * LANES)[:, None] // 4 ** (np.arange(unstable.shape[1]) % 2) % 4
    points = unstable[:, None, :, 0] + np.diff(unstable).mT * numbers / 3
    # With weights of 0, the curvature is each feature's variance across doors, summed over the choices.
    variance = likelihood.evaluate(problems, points, np.zeros(1)).curvature.max(axis=(1, 2))
    return np.sqrt(variance.clip(0) / np.diff(likelihood.choices.problems.first_choice)[problems])


def _unstable_part(model: Model, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The part of the learning parameters' bounds where a feature can blow up, and which parameters limit it."""
    names = list(model.learning_bounds)
    part, is_rugged = bounds[:, : len(names)].copy(), np.zeros(len(names), bool)
    for feature in model.features:
        constants = {
            name: value for name, value in feature.parameters.items() if not isinstance(value, tuple)
        }
        if all(
            low <= constants[name] <= high
            for name, (low, high) in feature.unstable.items()
            if name in constants
        ):
            for name in feature.unstable.keys() - constants:
                at, (low, high) = names.index(name), feature.unstable[name]
                part[:, at, 0], part[:, at, 1] = (
                    np.maximum(part[:, at, 0], low),
                    np.minimum(part[:, at, 1], high),
                )
                is_rugged[at] = True
    return part, is_rugged
