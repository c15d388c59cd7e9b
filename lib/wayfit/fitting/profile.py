"""The outer problem: search the learning parameters, with the weights solved at every point."""

from functools import partial
from typing import NamedTuple

import numpy as np

from wayfit.compiled.lanes import LANES
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.objective import EXACT, ROUGH, Minimum, Objective
from wayfit.fitting.search import MOST_STARTS, minimise, try_seed
from wayfit.models.model import Model

GENTLE_START = {"theta": 3.0, "omega": 0.5}  # Newton's steps are safest from weights that are too small
NEAR_SEED = 1.0  # a nested model whose NLL is this close is worth a start of its own

# Where a looping path blows the learned values up, the likelihood is rugged, and the search looks closer if:
STUCK_REPEATS = 12  # a trial took one door this often, so that the walker's own values may have blown up; or
SMALL_GAIN = 6.0  # learning explains so little that the noise of blown-up values may explain more,
SWOLLEN, BLOWN_UP = 0.5, 100.0  # and the values' spread across doors reaches this
# A share of the weight below this would be lost in rounding ω, so the fit could not be reported.
SMALLEST_SHARE = 1e-10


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
    """The inner parameters of the result are the weights, followed by the NLL's curvature in each."""
    searched = [at for at, count in enumerate(nodes) if count > 1]
    objective = _profile(likelihood, problems, bounds, searched)
    point, box = bounds[:, : len(nodes), 0].copy(), bounds[:, searched]
    if not searched:
        values, inner = objective(np.arange(len(problems)), np.empty((len(problems), 1, 0)), None, EXACT)
        return Minimum(point, values[:, 0], inner[:, 0], np.ones(len(problems), bool))

    nodes = [nodes[at] for at in searched]
    hurried = (likelihood.choices.most_repeats[problems] >= STUCK_REPEATS) & (not thorough)
    best = minimise(objective, box, nodes, thrifty=True, most_starts=np.where(hurried, 1, MOST_STARTS))
    unstable, is_rugged = _unstable_part(likelihood.model, bounds)
    if thorough and is_rugged[searched].any():
        looks, unlearned = _closer_looks(likelihood, problems, bounds, unstable, best)
        for look, which in looks:
            rugged = objective if look.rounds else _profile(likelihood, problems, bounds, searched, unlearned)
            region = unstable[:, searched]
            look_closer = partial(minimise, most_starts=look.most_starts, problems=which)
            finer = np.where(is_rugged[searched], look.finer[0], 1.0)
            finer[np.flatnonzero(is_rugged[searched])[-1]] = look.finer[1]
            fine = (np.array(nodes) - 1) * finer + 1
            best = look_closer(rugged, region, fine.astype(int).tolist(), known=best)
            for closer in range(1, look.rounds + 1):
                reach = np.diff(region) / 8**closer * [-1, 1]
                region_around = (best.point[..., None] + reach).clip(box[..., :1], box[..., 1:])
                best = look_closer(objective, region_around, [2 * count for count in nodes], known=best)
    for seed in seeds:
        near = seed.nll < best.value + NEAR_SEED
        best = try_seed(objective, box, best, np.where(near[:, None], seed.point[:, searched], np.nan))
    point[:, searched] = best.point
    return best._replace(point=point)


def _profile(
    likelihood: Likelihood,
    problems: np.ndarray,
    bounds: np.ndarray,
    searched: list[int],
    start: np.ndarray | None = None,
) -> Objective:
    """A grid's points all begin at the weights in `start`. Without it, each batch begins where the last ended."""
    model = likelihood.model
    box, weight_bounds = np.split(bounds, [len(model.learning_bounds)], axis=1)
    gentle = {
        name: np.clip(GENTLE_START.get(name, 0.0), *weight_bounds[:, at].T)
        for at, name in enumerate(model.weight_bounds)
    }
    first = model.weights(gentle) if start is None else start

    def objective(
        rows: np.ndarray, some: np.ndarray, guess: np.ndarray | None, effort: int
    ) -> tuple[np.ndarray, np.ndarray]:
        points = np.repeat(box[rows, None, :, 0], some.shape[1], axis=1)
        points[..., searched] = some
        if guess is None:
            guess = np.repeat(first[rows, None], some.shape[1], axis=1)
            if start is None:
                guess[:, LANES:] = np.nan
        weights = guess[..., : first.shape[1]]
        found = likelihood.evaluate(problems[rows], points, weights, weight_bounds[rows], effort)
        nll = found.nll
        if model.mixes:
            free, based = found.weights[..., 0], found.weights[..., 1]
            nll = np.where((free > 0) & (free < SMALLEST_SHARE * based), np.inf, nll)
        return nll, np.concatenate([found.weights, found.curvature], axis=2)

    return objective


def _closer_looks(
    likelihood: Likelihood, problems: np.ndarray, bounds: np.ndarray, unstable: np.ndarray, best: Minimum
) -> tuple[list[tuple[Look, np.ndarray]], np.ndarray]:
    """Which problems need which further search, and the weights to begin it with."""
    choices, n_learning = likelihood.choices, unstable.shape[1]
    repeats = np.where((unstable[..., 0] <= unstable[..., 1]).all(axis=1), choices.most_repeats[problems], 0)
    looping = np.flatnonzero((repeats > 3) & (repeats < STUCK_REPEATS))
    weights = best.inner[:, : bounds.shape[1] - n_learning].copy()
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
    weak = looping[unlearned.nll[:, 0] - best.value[looping] < SMALL_GAIN]
    # With weights of 0, the curvature is each feature's variance across doors, summed over the choices.
    variance = (
        likelihood.evaluate(problems[weak], unstable[weak, None, :, 1], np.zeros(1))
        .curvature[:, 0]
        .max(axis=1)
    )
    spread = np.sqrt(variance.clip(0) / choices.table["n_choices"].to_numpy()[problems[weak]])
    looks = [
        (Look(finer=(5, 10), most_starts=48, rounds=2), np.flatnonzero(repeats >= STUCK_REPEATS)),
        (Look(finer=(1.5, 7), most_starts=16, rounds=0), weak[spread >= BLOWN_UP]),
        (Look(finer=(1, 2.5), most_starts=8, rounds=0), weak[(spread >= SWOLLEN) & (spread < BLOWN_UP)]),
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
