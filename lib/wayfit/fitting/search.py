"""The outer problem: search the learning parameters, with the weights solved at every point."""

from typing import NamedTuple

import numpy as np

from wayfit.fitting.grid import MOST_STARTS, minimise, try_seeds
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.objective import Minimum, Objective
from wayfit.fitting.weights import EXACT, ROUGH
from wayfit.models.model import Model

FIRST_WEIGHTS = {"theta": 3.0, "omega": 0.5}  # Newton's steps are safest from weights that are too small
NEAR_SEED = 1.0  # a nested model whose NLL is this close is worth a start of its own

# Where a looping path blows the learned values up, the likelihood is rugged, and the search looks closer if:
STUCK_REPEATS = 12  # a trial took one door this often, so that the walker's own values may have blown up; or
SMALL_GAIN = 6.0  # learning explains so little that the noise of blown-up values may explain more,
LARGE_SPREAD, HUGE_SPREAD = 0.5, 100.0  # and the values' SD across doors reaches this


class Look(NamedTuple):
    finer: tuple[float, float]
    """Than the first grid: along most unstable parameters, and along the last, where the valleys are narrowest."""
    most_starts: int
    rounds: int
    """Of closing in on the best point."""


class Seed(NamedTuple):
    """By problem: the learning parameters that give a nested model's best fit, and its NLL."""

    point: np.ndarray
    nll: np.ndarray


def search(
    likelihood: Likelihood,
    problems: np.ndarray,
    bounds: np.ndarray,
    nodes: list[int],
    seeds: list[Seed],
    *,
    thorough: bool = True,
) -> Minimum:
    """Each problem's lowest point within its `bounds`. A learning parameter with one node is not searched."""
    model, n_learning, rows = likelihood.model, len(nodes), np.arange(len(problems))
    point, weight_bounds = bounds[:, :n_learning, 0].copy(), bounds[:, n_learning:]
    first_weights = model.weights(
        {
            name: np.clip(FIRST_WEIGHTS.get(name, 0.0), *weight_bounds[:, at].T)
            for at, name in enumerate(model.weight_bounds)
        }
    )
    if not (searched := [at for at, count in enumerate(nodes) if count > 1]):
        nll, *solved = likelihood.evaluate(
            problems, point[:, None], first_weights[:, None], weight_bounds, EXACT
        )
        return Minimum(point, np.dstack([*solved, nll])[:, 0], np.ones(len(rows), bool))

    def within(region: np.ndarray) -> Objective:
        narrowed = bounds.copy()
        narrowed[:, searched] = region[:, searched]
        return Objective.of(likelihood, problems, narrowed, searched)

    whole, nodes = within(bounds), [nodes[at] for at in searched]
    best = Minimum(point, np.full((len(rows), 2 * whole.n_weights + 1), np.inf), np.zeros(len(rows), bool))
    starts_once = (likelihood.choices.most_repeats[problems] >= STUCK_REPEATS) & (not thorough)
    minimise(
        whole,
        rows,
        nodes,
        first_weights,
        best,
        coarse_first=True,
        most_starts=np.where(starts_once, 1, MOST_STARTS),
    )
    unstable, is_rugged = _unstable_part(model, bounds)
    if thorough and is_rugged[searched].any():
        looks, least = _closer_looks(likelihood, problems, bounds, unstable, best)
        for look, which in looks:
            finer = np.where(is_rugged[searched], look.finer[0], 1.0)
            finer[np.flatnonzero(is_rugged[searched])[-1]] = look.finer[1]
            fine = ((np.array(nodes) - 1) * finer + 1).astype(int).tolist()
            start, chained = (first_weights, True) if look.rounds else (least, False)
            minimise(
                within(unstable), which, fine, start, best, most_starts=look.most_starts, chained=chained
            )
            for closer in range(1, look.rounds + 1):
                around = best.point[..., None] + np.diff(unstable) / 8**closer * [-1, 1]
                around = around.clip(bounds[:, :n_learning, :1], bounds[:, :n_learning, 1:])
                doubled = [2 * count for count in nodes]
                minimise(within(around), which, doubled, first_weights, best, most_starts=look.most_starts)
    for seed in seeds:
        near = np.flatnonzero(
            (seed.nll < best.nll + NEAR_SEED) & ~np.isnan(seed.point[:, searched]).any(axis=1)
        )
        try_seeds(whole, near, seed.point[near], best)
    return best


def _closer_looks(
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
    # With weights of 0, the curvature is each feature's variance across doors, summed over the choices.
    variance = (
        likelihood.evaluate(problems[weak], unstable[weak, None, :, 1], np.zeros(1))
        .curvature[:, 0]
        .max(axis=1)
    )
    spread = np.sqrt(variance.clip(0) / choices.table["n_choices"].to_numpy()[problems[weak]])
    looks = [
        (Look(finer=(5, 10), most_starts=48, rounds=2), np.flatnonzero(repeats >= STUCK_REPEATS)),
        (Look(finer=(1.5, 7), most_starts=16, rounds=0), weak[spread >= HUGE_SPREAD]),
        (
            Look(finer=(1, 2.5), most_starts=8, rounds=0),
            weak[(spread >= LARGE_SPREAD) & (spread < HUGE_SPREAD)],
        ),
    ]
    # A few problems at a time, as these grids are large.
    return [(look, which[at : at + 32]) for look, which in looks for at in range(0, len(which), 32)], weights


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
