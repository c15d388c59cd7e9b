"""A companion study's model comparison and recovery."""

import pandas as pd

from wayfit.companions.fits import Parameters
from wayfit.stats.comparison import best_fitted, bic_by_participant, compare_models
from wayfit.stats.guarded import by_participant, correlation, paired_tests


def comparison_tables(fits: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {
        "comparison": compare_models(fits),
        "paired_tests": paired_tests(by_participant(fits, "model", "bic")),
    }


def recovery_tables(refits: pd.DataFrame, parameters: Parameters) -> dict[str, pd.DataFrame]:
    return {
        "model_recovery": model_recovery(refits),
        "parameter_recovery": parameter_recovery(refits, parameters),
    }


def model_recovery(refits: pd.DataFrame) -> pd.DataFrame:
    """For each true model, the share of its participants that each model fits best."""
    return pd.DataFrame(
        {"true_model": true_model, "model": model, "share": share}
        for true_model, own in refits.groupby("true_model", sort=False)
        for model, share in best_fitted(bic_by_participant(own)).mean().items()
    )


def parameter_recovery(refits: pd.DataFrame, parameters: Parameters) -> pd.DataFrame:
    """True against refitted values. Ranks and medians, since a few fits at a bound would swamp means."""
    rows = []
    for model, names in parameters.items():
        own = refits[(refits["true_model"] == model) & (refits["model"] == model)]
        for name in names:
            true, fitted = own[f"true_{name}"], own[name]
            test = correlation(true.round(6).rank(), fitted.round(6).rank())
            errors = {"median_error": (fitted - true).median(), "median_miss": (fitted - true).abs().median()}
            rank = {"n": test["n"], "spearman": test["r"], "undefined": test["undefined"]}
            rows.append({"model": model, "parameter": name} | errors | rank)
    return pd.DataFrame(rows)
