"""One model's maximum-likelihood fit to each participant and phase."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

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

Fits = Mapping[str, Any]  # columns by name, as in a table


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
    known = [] if simpler is None else [simpler]
    return as_table([fit_columns(model, choices, known, fixed, thorough=thorough)])


def fit_columns(
    model: Model,
    choices: Choices,
    simpler: Sequence[Fits],
    fixed: Mapping[str, np.ndarray | float] | None = None,
    *,
    thorough: bool = True,
) -> Fits:
    """`fit_model` as plain arrays, since making and joining tables takes longer than a small study's fits."""
    table, names, fixed = choices.columns, list(model.bounds), fixed or {}
    count = len(table["phase"])
    bounds = np.tile(np.reshape(list(model.bounds.values()), (-1, 2)).astype(float), (count, 1, 1))
    for name, values in fixed.items():
        bounds[:, names.index(name)] = np.reshape(values, (-1, 1))
    is_free = [name in model.free_parameters and name not in fixed for name in names]
    parameters, unidentified = np.empty(bounds.shape[:2]), np.zeros(bounds.shape[:2], bool)
    nll = table["chance_nll"].copy()
    at_bound = np.zeros(bounds.shape[:2], bool)

    if model.is_penalised and model.features and count:
        parameters, nll, at_bound, unidentified = fit_penalised(model, choices, bounds)
    elif model.features and count:
        likelihood = Likelihood(model, choices)
        n_learning = len(model.learning_bounds)
        nodes = grid_nodes(model, is_free[:n_learning])
        seeds = _seeds(model, table, simpler)
        # With `carry: fitted` a phase waits for the one before it. Otherwise there is one round.
        rounds = np.arange(count) - choices.problems.first_carried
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
    return {
        **{name: table[name] for name in ("participant", "phase")},
        "model": np.full(count, model.name, object),
        **dict(zip(names, parameters.T, strict=True)),
        "nll": nll,
        "k": np.full(count, sum(is_free)),
        **{name: table[name] for name in ("n_choices", "n_trials", "chance_nll")},
        "at_bound": _listed(names, at_bound),
        "unidentified": _listed(names, unidentified),
    }


def as_table(parts: Sequence[Fits]) -> pd.DataFrame:
    columns = {name: _joined(parts, name) for name in dict.fromkeys(name for part in parts for name in part)}
    text = {name: pd.array(values, dtype="str") for name, values in columns.items() if values.dtype == object}
    return pd.DataFrame(columns | text)


def _joined(parts: Sequence[Fits], name: str) -> np.ndarray:
    """One column of them all, with NaN where a model lacks the parameter."""
    return np.concatenate(
        [part[name] if name in part else np.full(len(part["nll"]), np.nan) for part in parts]
    )


def grid_nodes(model: Model, is_free: list[bool]) -> list[int]:
    stated = {name: count for feature in model.features for name, count in feature.nodes.items()}
    default = DEFAULT_NODES.get(sum(is_free), FEWEST_NODES)
    return [
        stated.get(name, default) if free else 1
        for name, free in zip(model.learning_bounds, is_free, strict=True)
    ]


def _seeds(model: Model, table: Fits, simpler: Sequence[Fits]) -> list[Seed]:
    """The learning parameters at which this model is each nested model's best fit."""
    if not simpler or not model.nests:
        return []
    keys = zip(
        *(_joined(simpler, column).tolist() for column in ("model", "participant", "phase")), strict=True
    )
    row_of, seeds = {key: row for row, key in enumerate(keys)}, []
    problems = list(zip(table["participant"].tolist(), table["phase"].tolist(), strict=True))
    for name, further in model.nests.items():
        rows = np.array([row_of.get((name, *problem), -1) for problem in problems])
        point = np.empty((len(rows), len(model.learning_bounds)))
        for at, (parameter, bounds) in enumerate(model.learning_bounds.items()):
            fitted = np.append(_joined(simpler, parameter), np.nan)[rows].astype(float)
            point[:, at] = further.get(parameter, np.where(np.isnan(fitted), np.mean(bounds), fitted))
        seeds.append(Seed(point, np.append(_joined(simpler, "nll"), np.nan)[rows]))
    return seeds


def _listed(names: list[str], flags: np.ndarray) -> np.ndarray:
    listed = [" ".join(compress(names, row)) for row in flags.tolist()]
    return np.array(listed, object)
