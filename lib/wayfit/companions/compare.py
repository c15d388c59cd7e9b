"""A companion study's model comparison and recovery, as tables and in words."""

import pandas as pd

from wayfit.companions.fits import Parameters
from wayfit.companions.quality import MISSED
from wayfit.stats.comparison import TIE, best_fitted, bic_by_participant, compare_models
from wayfit.stats.guarded import by_participant, correlation, paired_tests
from wayfit.stats.wording import counted, listed

POORLY_RECOVERED = 0.5


def compare_study(
    fits: pd.DataFrame, refits: pd.DataFrame, parameters: Parameters
) -> dict[str, pd.DataFrame]:
    return {
        "comparison": compare_models(fits),
        "paired_tests": paired_tests(by_participant(fits, "model", "bic")),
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


def describe_study(fits: pd.DataFrame, quality: pd.DataFrame, tables: dict[str, pd.DataFrame]) -> list[str]:
    """Lines of a summary, from the tables that `compare_study` gives."""
    comparison, shares, parameters = (
        tables[name] for name in ("comparison", "model_recovery", "parameter_recovery")
    )
    recovered = shares[shares["true_model"] == shares["model"]].set_index("model")["share"]
    at_bound = (fits["at_bound"].astype("str").fillna("") != "").groupby(fits["model"]).sum()
    lines = [
        f"  {'model':<12} ΔBIC (sum)  best for  protected exceedance  fits at a bound  recovered (simulated)"
    ]
    lines += [
        f"  {row.model:<12} {row.delta_bic:10.1f}  {row.share_best:8.0%}  {row.protected_exceedance:20.2f}  "
        f"{at_bound[row.model]:15,}  {recovered[row.model]:21.0%}"
        for row in comparison.itertuples()
    ]
    best = comparison.loc[comparison["delta_bic"] <= TIE * comparison["n"], "model"]
    lines.append(f"  Lowest summed BIC: {' and '.join(best)}.")
    if len(missed := recovered.index[recovered < POORLY_RECOVERED]):
        lines.append(f"  Seldom picked in data simulated from them, so hard to detect: {listed(missed)}.")
    poor = parameters[parameters["spearman"].round(2) < POORLY_RECOVERED]
    if len(poor):
        names = listed(f"{row.parameter} of {row.model} ({row.spearman:.2f})" for row in poor.itertuples())
        lines.append(f"  Poorly recovered in simulation, by Spearman's ρ: {names}.")
    for (problem, action), rows in quality.groupby(["problem", "action"], sort=False):
        if problem == MISSED:
            lines.append(f"  Skipped: {counted(int(rows['trials'].sum()), 'missed response')}.")
        else:
            lines.append(f"  {problem.capitalize()} ({action}): {listed(rows['participant'], 8)}.")
    return lines


def describe_size(fits: pd.DataFrame, noun: str, simulated: bool) -> str:
    people = fits.drop_duplicates("participant")
    who = counted(len(people), f"simulated {noun}" if simulated else noun)
    return f"{who}, {counted(int(people['n'].sum()), 'trial')}"
