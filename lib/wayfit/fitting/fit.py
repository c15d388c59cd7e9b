"""One model's maximum-likelihood fit to each participant and phase."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.fitting.choices import Choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.search import Minimum, minimise
from wayfit.fitting.settle import settle
from wayfit.fitting.weights import EXACT, ROUGH
from wayfit.models.model import Model

# The grid's nodes along a parameter whose feature does not say, by how many parameters are searched.
DEFAULT_NODES = {1: 32, 2: 16, 3: 8}
FEWEST_NODES = 5


def fit_model(
    model: Model,
    choices: Choices,
    simpler: pd.DataFrame | None = None,
    fixed: Mapping[str, np.ndarray | float] | None = None,
) -> pd.DataFrame:
    """`choices.table` with the parameters, nll, k, at_bound and unidentified.

    `simpler` has fits of other models. The result is no worse than those that this model nests.
    `fixed` holds parameters at a value, or at one for each problem, as a profile likelihood needs.
    """
    table, names, fixed = choices.table, list(model.bounds), fixed or {}
    bounds = np.tile(np.reshape(list(model.bounds.values()), (-1, 2)).astype(float), (len(table), 1, 1))
    for name, values in fixed.items():
        bounds[:, names.index(name)] = np.reshape(values, (-1, 1))
    is_free = [name not in fixed and lowest < highest for name, (lowest, highest) in model.bounds.items()]
    parameters, unidentified = np.empty(bounds.shape[:2]), np.zeros(bounds.shape[:2], bool)
    nll = table["chance_nll"].to_numpy()

    if model.features and len(table):
        likelihood = Likelihood(model, choices)
        n_learning = len(model.learning_bounds)
        nodes = _nodes(model, is_free[:n_learning])
        seeds = _seeds(model, table, simpler)
        # With `carry: fitted` a phase waits for the one before it. Otherwise there is one round.
        rounds = np.arange(len(table)) - choices.problems.first_carried
        for number in range(rounds.max() + 1):
            now = np.flatnonzero(rounds == number)
            found = _search(likelihood, now, bounds[now], nodes, [seed[now] for seed in seeds])
            parameters[now], unidentified[now] = settle(likelihood, now, bounds[now], found)
            likelihood.carried[now] = parameters[now, :n_learning]
        nll = likelihood.nll(dict(zip(names, parameters.T[..., None], strict=True)))[:, 0]

    unidentified &= np.array(is_free, bool)
    at_bound = (parameters[..., None] == bounds).any(axis=2) & np.array(is_free, bool)
    return pd.DataFrame(
        {
            "participant": table["participant"],
            "phase": table["phase"],
            "model": model.name,
            **dict(zip(names, parameters.T, strict=True)),
            "nll": nll,
            "k": sum(is_free),
            **table[["n_choices", "n_trials", "chance_nll"]],
            "at_bound": _listed(names, at_bound),
            "unidentified": _listed(names, unidentified),
        }
    )


def _search(
    likelihood: Likelihood,
    problems: np.ndarray,
    bounds: np.ndarray,
    nodes: list[int],
    seeds: list[np.ndarray],
) -> Minimum:
    """Search the learning parameters, with the weights solved inside at every point."""
    model, n_learning = likelihood.model, len(nodes)
    box, weight_bounds = bounds[:, :n_learning], bounds[:, n_learning:]
    # Start from gentle weights: Newton's steps are safest from below.
    gentle = {"theta": 3.0, "omega": 0.5}
    start = model.weights(
        {
            name: np.clip(gentle.get(name, 0.0), *weight_bounds[:, at].T)
            for at, name in enumerate(model.weight_bounds)
        }
    )
    searched = [at for at, count in enumerate(nodes) if count > 1]

    def profile(
        jobs: np.ndarray, some: np.ndarray, guess: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray]:
        points = np.repeat(box[jobs, None, :, 0], some.shape[1], axis=1)
        points[..., searched] = some
        weights, effort = (start[jobs], ROUGH) if guess is None else (guess, EXACT)
        return likelihood.evaluate(problems[jobs], points, weights[:, None], weight_bounds[jobs], effort)[:2]

    point = box[..., 0].copy()
    if not searched:
        values, weights = profile(np.arange(len(problems)), np.empty((len(problems), 1, 0)), start)
        return Minimum(point, values[:, 0], weights[:, 0])
    found = minimise(
        profile, box[:, searched], [nodes[at] for at in searched], [seed[:, searched] for seed in seeds]
    )
    point[:, searched] = found.point
    return found._replace(point=point)


def _nodes(model: Model, is_free: list[bool]) -> list[int]:
    stated = {name: count for feature in model.features for name, count in feature.nodes.items()}
    default = DEFAULT_NODES.get(sum(is_free), FEWEST_NODES)
    return [
        stated.get(name, default) if free else 1
        for name, free in zip(model.learning_bounds, is_free, strict=True)
    ]


def _seeds(model: Model, table: pd.DataFrame, simpler: pd.DataFrame | None) -> list[np.ndarray]:
    """The learning parameters at which this model is each nested model's best fit."""
    seeds = []
    for name, further in model.nests.items():
        if simpler is not None and (nested := simpler["model"] == name).any():
            fits = table[["participant", "phase"]].merge(
                simpler[nested], how="left", on=["participant", "phase"]
            )
            fits = fits.dropna(axis=1, how="all")
            middle = {parameter: np.mean(bounds) for parameter, bounds in model.learning_bounds.items()}
            values = {
                parameter: further.get(parameter, fits.get(parameter, middle[parameter]))
                for parameter in middle
            }
            seeds.append(pd.DataFrame(values, index=fits.index).to_numpy(float))
    return seeds


def _listed(names: list[str], flags: np.ndarray) -> list[str]:
    return [" ".join(name for name, flag in zip(names, row, strict=True) if flag) for row in flags.tolist()]
