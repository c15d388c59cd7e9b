"""The observer study's statistics, and a few lines that say what they show."""

import pandas as pd

from wayfit.companions.compare import compare_study, describe_size, describe_study
from wayfit.observer.adequacy import check_fits, mean_errors
from wayfit.observer.parameters import PARAMETERS
from wayfit.stats.comparison import TIE, best_fitted, bic_by_participant
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.wording import listed
from wayfit.tables.results import is_simulated


def assess_observer(
    trials: pd.DataFrame, fits: pd.DataFrame, refits: pd.DataFrame, quality: pd.DataFrame
) -> tuple[dict[str, pd.DataFrame], str]:
    errors, adequacy = check_fits(trials, fits)
    bics = bic_by_participant(fits)
    adequacy = adequacy.join((best_fitted(bics).stack() > 0).rename("best"), on=["participant", "model"])
    tables = compare_study(fits, refits, PARAMETERS)
    tables |= {"errors": errors, "mean_errors": mean_errors(errors), "adequacy": adequacy}

    low, high = fits[["lowest_response", "highest_response"]].iloc[0]
    size = describe_size(fits, "listener", is_simulated(fits))
    lines = [f"Observer: fits to {size}, lapses uniform from {low:.4g} to {high:.4g}"]
    lines += describe_study(fits, quality, tables)
    steep = (fits.loc[fits["model"] == "gain", "gain"] > 1).sum()
    tied = ((bics["own_prior"] - bics["gain"]).abs() <= TIE).sum()
    lines.append(
        f"  Slope above 1, which no Gaussian prior gives: {steep:,}. own_prior and gain fit the same line: {tied:,}."
    )
    if len(mirrored := fits.loc[fits["gain"] < 0, "participant"]):
        lines.append(f"  Responses fall as the stimulus rises, so check their sign: {listed(mirrored, 8)}.")
    p = adequacy[adequacy["best"]].drop_duplicates("participant")["p"].dropna()
    lines.append(
        f"  The best model misses the bias or spread (p < .05) for {(p < SIGNIFICANCE).sum():,} of {len(p):,} tested."
        if len(p)
        else "  There are too few trials at each place to test the fits against the data."
    )
    return tables, "\n".join(lines) + "\n"
