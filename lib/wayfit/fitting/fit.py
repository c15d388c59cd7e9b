"""One model's maximum-likelihood fit to each participant and phase."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.fitting.choices import Choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.penalised import fit_penalised
from wayfit.fitting.search import Seed, search
from wayfit.fitting.settle import settle
from wayfit.models.model import Model

# The grid's nodes along a parameter whose feature does not say, by how many parameters are searched.
DEFAULT_NODES = {1: 31, 2: 15, 3: 9}
FEWEST_NODES = 5


def fit_model(
    model: Model,
    choices: Choices,
    simpler: pd.DataFrame | None = None,
    fixed: Mapping[str, np.ndarray | float] | None = None,
    *,
    thorough: bool = True,
) -> pd.DataFrame:
    """`choices.table` with the parameters, nll, k, at_bound and unidentified.

    `simpler` has fits of other models. The result is no worse than those that this model nests.
    `fixed` holds parameters at a value, or at one for each problem, as a profile likelihood needs.
    Unless `thorough`, there is no closer look where values blow up, which takes seconds for a walker who loops.
    """
    table, names, fixed = choices.table, list(model.bounds), fixed or {}
    bounds = np.tile(np.reshape(list(model.bounds.values()), (-1, 2)).astype(float), (len(table), 1, 1))
    for name, values in fixed.items():
        bounds[:, names.index(name)] = np.reshape(values, (-1, 1))
    is_free = [name in model.free_parameters and name not in fixed for name in names]
    parameters, unidentified = np.empty(bounds.shape[:2]), np.zeros(bounds.shape[:2], bool)
    nll = table["chance_nll"].to_numpy(copy=True)
    at_bound = np.zeros(bounds.shape[:2], bool)

    if model.is_penalised and model.features and len(table):
        parameters, nll, at_bound, unidentified = fit_penalised(model, choices, bounds)
    elif model.features and len(table):
        likelihood = Likelihood(model, choices)
        n_learning = len(model.learning_bounds)
        nodes = grid_nodes(model, is_free[:n_learning])
        seeds = _seeds(model, table, simpler)
        # With `carry: fitted` a phase waits for the one before it. Otherwise there is one round.
        rounds = np.arange(len(table)) - choices.problems.first_carried
        for number in range(rounds.max() + 1):
            now = np.flatnonzero(rounds == number)
            found = search(
                likelihood,
                now,
                bounds[now],
                nodes,
                [Seed(points[now], known[now]) for points, known in seeds],
                thorough=thorough,
            )
            parameters[now], nll[now], unidentified[now] = settle(likelihood, now, bounds[now], found)
            likelihood.carried[now] = parameters[now, :n_learning]

    unidentified &= np.array(is_free, bool)
    at_bound = (at_bound | (parameters[..., None] == bounds).any(axis=2)) & np.array(is_free, bool)
    return pd.DataFrame(
        {
            "participant": table["participant"].array,
            "phase": table["phase"].array,
            "model": model.name,
            **dict(zip(names, parameters.T, strict=True)),
            "nll": nll,
            "k": sum(is_free),
            **{name: table[name].to_numpy() for name in ("n_choices", "n_trials", "chance_nll")},
            "at_bound": _listed(names, at_bound),
            "unidentified": _listed(names, unidentified),
        }
    )


def grid_nodes(model: Model, is_free: list[bool]) -> list[int]:
    stated = {name: count for feature in model.features for name, count in feature.nodes.items()}
    default = DEFAULT_NODES.get(sum(is_free), FEWEST_NODES)
    return [
        stated.get(name, default) if free else 1
        for name, free in zip(model.learning_bounds, is_free, strict=True)
    ]


def _seeds(model: Model, table: pd.DataFrame, simpler: pd.DataFrame | None) -> list[Seed]:
    """The learning parameters at which this model is each nested model's best fit."""
    if simpler is None or not model.nests:
        return []
    # Plain lists, as a merge would take longer than a small study's fit.
    keys = zip(*(simpler[column].tolist() for column in ("model", "participant", "phase")), strict=True)
    row_of, seeds = {key: row for row, key in enumerate(keys)}, []
    problems = list(zip(table["participant"].tolist(), table["phase"].tolist(), strict=True))
    for name, further in model.nests.items():
        rows = np.array([row_of.get((name, *problem), -1) for problem in problems])
        point = np.empty((len(rows), len(model.learning_bounds)))
        for at, (parameter, bounds) in enumerate(model.learning_bounds.items()):
            fitted = _column(simpler, parameter, rows)
            point[:, at] = further.get(parameter, np.where(np.isnan(fitted), np.mean(bounds), fitted))
        seeds.append(Seed(point, _column(simpler, "nll", rows)))
    return seeds


def _column(fits: pd.DataFrame, name: str, rows: np.ndarray) -> np.ndarray:
    """NaN for a row of -1, or where there is no such column."""
    return np.append(fits[name].to_numpy(float), np.nan)[rows] if name in fits else np.full(len(rows), np.nan)


def _listed(names: list[str], flags: np.ndarray) -> list[str]:
    return [" ".join(name for name, flag in zip(names, row, strict=True) if flag) for row in flags.tolist()]
