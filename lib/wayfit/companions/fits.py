"""Fitting each participant, and simulating cohorts whose truth the fits should recover."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from wayfit.running.log import with_progress
from wayfit.running.seeds import generator
from wayfit.stats.criteria import bic

Parameters = Mapping[str, Sequence[str]]  # each model's free parameters


def fit_each(
    trials: pd.DataFrame, parameters: Parameters, fit: Callable[[pd.DataFrame], Iterable[dict[str, Any]]]
) -> pd.DataFrame:
    """`fit` takes one participant's trials, and gives each model's name, parameters, `nll` and `at_bound`."""
    people = list(trials.groupby("participant", sort=False, observed=True))
    fits = pd.DataFrame(
        {"participant": name, **row, "k": len(parameters[row["model"]]), "n": len(own)}
        for name, own in with_progress(people, "Fitting")
        for row in fit(own)
    )
    fits["bic"] = bic(fits["nll"], fits["k"], fits["n"])
    first = ["participant", "model", *parameter_names(parameters), "nll", "k", "n", "bic"]
    return fits[[*first, *(column for column in fits if column not in first)]]


def parameter_names(parameters: Parameters) -> list[str]:
    return list(dict.fromkeys(name for names in parameters.values() for name in names))


def simulate_cohort[Model: str](
    count: int,
    models: Sequence[Model],
    simulate: Callable[[Model, np.random.Generator], tuple[pd.DataFrame, dict[str, float]]],
    seed: int,
    purpose: str,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials and the truth of participants who follow the models in turn."""
    parts, truth = [], []
    for number in range(count):
        name, model = f"sim{number + 1:03}", models[number % len(models)]
        trials, parameters = simulate(model, generator(seed, purpose, number))
        trials.insert(0, "participant", name)
        parts.append(trials)
        truth.append({"participant": name, "model": model, **parameters})
    return pd.concat(parts, ignore_index=True), pd.DataFrame(truth)


def cohort_like(
    trials: pd.DataFrame,
    fits: pd.DataFrame,
    parameters: Parameters,
    simulate: Callable[[pd.DataFrame, Mapping, np.random.Generator], pd.DataFrame],
    count: int,
    seed: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials and the truth of `count` participants for each model, simulated from its fits."""
    people = trials.groupby("participant", sort=False, observed=True)
    parts, truth = [], []
    for model, own in fits.groupby("model", sort=False):
        sources = np.resize(generator(seed, "recovery").permutation(len(own)), count)
        for number, source in enumerate(own.iloc[sources].to_dict("records")):
            name, rng = f"{model}-{number + 1}", generator(seed, "recovery", model, number)
            parts.append(
                simulate(people.get_group(source["participant"]), source, rng).assign(participant=name)
            )
            truth.append({"participant": name} | {key: source[key] for key in ("model", *parameters[model])})
    return pd.concat(parts, ignore_index=True), pd.DataFrame(truth)


def beside_truth(fits: pd.DataFrame, truth: pd.DataFrame) -> pd.DataFrame:
    """The fits, with `true_model` and each `true_` parameter."""
    return fits.join(truth.set_index("participant").add_prefix("true_"), on="participant")
