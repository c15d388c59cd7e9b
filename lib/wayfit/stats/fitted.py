"""Reading the table of fits: the paper's families of models, the parameters and their flags."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wayfit.fitting.selection import FIT_STATISTICS
from wayfit.models.names import TD_MODELS

TESTED = ("omega", "theta", "excessive_distance")  # against groups and covariates
FEWEST_CHOICES = 10  # in a fit whose parameters count in means and tests


def families(td_model: str) -> dict[str, list[str]]:
    """The models in each of the paper's two ANOVAs."""
    return {"td": list(TD_MODELS), "hybrid": [td_model, "model_based", "hybrid"]}


def phases_of(table: pd.DataFrame) -> list[str]:
    """In the study's order."""
    return list(pd.unique(table["phase"]))


def in_phase_order(table: pd.DataFrame, phases: Sequence[str]) -> pd.DataFrame:
    order = np.argsort(pd.Index(phases).get_indexer(table["phase"]), kind="stable")
    return table.iloc[order].reset_index(drop=True)


def parameters_of(fits: pd.DataFrame) -> list[str]:
    """The parameters that any of these fits has."""
    numbers = fits.select_dtypes("number")
    return [name for name in numbers if name not in FIT_STATISTICS and numbers[name].notna().any()]


def flagged(fits: pd.DataFrame, flag: str, parameters: Iterable[str]) -> pd.Series:
    """Which fits name any of the parameters in the column `at_bound` or `unidentified`."""
    wanted = set(parameters)
    return fits[flag].isin([text for text in fits[flag].dropna().unique() if wanted & set(text.split())])


def too_few_choices(fits: pd.DataFrame) -> pd.Series:
    return fits["n_choices"] < FEWEST_CHOICES


def at_chance(fits: pd.DataFrame) -> pd.Series:
    """The fits with an ω that are no better than chance. Neither weight does anything, so their ratio is empty."""
    return fits["omega"].notna() & (fits["nll"] >= fits["chance_nll"] - 1e-6)


def uninformative(fits: pd.DataFrame) -> pd.Series:
    """The fits whose parameters say nothing about the participant."""
    return too_few_choices(fits) | at_chance(fits)


def only_product_identified(fits: pd.DataFrame) -> pd.Series:
    """The fits that pin down θω, but neither θ nor ω."""
    return flagged(fits, "unidentified", ["omega"]) & ~uninformative(fits)


def estimates(fits: pd.DataFrame) -> pd.DataFrame:
    """participant, phase, omega and theta, empty for an uninformative fit, and whether ω is `unidentified`."""
    values = fits[["omega", "theta"]].mask(uninformative(fits), axis=0)
    return fits[["participant", "phase"]].assign(**values, unidentified=only_product_identified(fits))


def hybrid_measures(fits: pd.DataFrame, behaviour: pd.DataFrame) -> pd.DataFrame:
    """The hybrid's `estimates`, with excessive_distance."""
    keys = ["participant", "phase"]
    distances = behaviour[[*keys, "excessive_distance"]]
    return estimates(fits[fits["model"] == "hybrid"]).merge(distances, how="left", on=keys, validate="1:1")
