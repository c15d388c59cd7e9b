"""Reading the table of fits: the paper's families of models, the parameters and their flags."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from wayfit.fitting import selection
from wayfit.models.names import TD_MODELS

MEASURES = ("omega", "theta", "excessive_distance")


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
    return [name for name in numbers if name not in selection.MEASURES and numbers[name].notna().any()]


def flagged(fits: pd.DataFrame, flag: str, parameters: Iterable[str]) -> pd.Series:
    """Which fits name any of the parameters in the column `at_bound` or `unidentified`."""
    wanted = set(parameters)
    return fits[flag].isin([text for text in fits[flag].dropna().unique() if wanted & set(text.split())])


def only_product_identified(fits: pd.DataFrame) -> pd.Series:
    """The fits that pin down θω, but neither θ nor ω."""
    return flagged(fits, "unidentified", ["omega"])


def hybrid_measures(fits: pd.DataFrame, behaviour: pd.DataFrame) -> pd.DataFrame:
    """participant, phase, the hybrid's omega and theta, excessive_distance, and whether ω is `unidentified`."""
    hybrid = fits[fits["model"] == "hybrid"]
    keys = ["participant", "phase"]
    measures = hybrid[[*keys, "omega", "theta"]].assign(unidentified=only_product_identified(hybrid))
    return measures.merge(behaviour[[*keys, "excessive_distance"]], how="left", on=keys, validate="1:1")
