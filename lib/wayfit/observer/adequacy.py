"""The fits against the data: bias and spread at each place, and a test of what a model leaves unexplained."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from wayfit.observer.response import Line
from wayfit.stats.comparison import best_fitted, bic_by_participant

MOST_PLACES = 9  # more distinct stimuli are pooled into this many bins of equal count
FEWEST_IN_TEST = 10  # trials in a bin, below which the χ² approximation is poor


def adequacy_tables(trials: pd.DataFrame, fits: pd.DataFrame) -> dict[str, pd.DataFrame]:
    errors, tests = check_fits(trials, fits)
    is_best = (best_fitted(bic_by_participant(fits)).stack() > 0).rename("best")
    measures = ["stimulus", "bias", "spread", "predicted_bias", "predicted_spread"]
    return {
        "errors": errors,
        "mean_errors": errors.groupby(["model", "bin"])[measures].mean().reset_index(),
        "adequacy": tests.join(is_best, on=["participant", "model"]),
    }


def check_fits(trials: pd.DataFrame, fits: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Observed and predicted errors for each listener, model and bin, and a test for each listener and model."""
    stimuli, responses = trials["stimulus"].to_numpy(), trials["response"].to_numpy()
    bins, rows_of = _bins(stimuli), trials.groupby("participant", sort=False).indices
    errors, tests = [], []
    for fit in fits.to_dict("records"):
        rows, labels = rows_of[fit["participant"]], {key: fit[key] for key in ("participant", "model")}
        own = (stimuli[rows], responses[rows], bins[rows])
        errors += [labels | row for row in _errors(fit, *own)]
        tests.append(labels | _test(fit, *own))
    return pd.DataFrame(errors), pd.DataFrame(tests)


def _bins(stimuli: np.ndarray) -> np.ndarray:
    places, bins = np.unique(stimuli, return_inverse=True)
    if len(places) <= MOST_PLACES:
        return bins
    return np.searchsorted(np.quantile(stimuli, np.linspace(0, 1, MOST_PLACES + 1)[1:-1]), stimuli)


def _line(fit: Mapping) -> tuple[Line, tuple[float, float]]:
    line = Line(fit["slope"], fit["intercept"], fit["spread"], fit["lapse"])
    return line, (fit["lowest_response"], fit["highest_response"])


def _errors(fit: Mapping, stimuli: np.ndarray, responses: np.ndarray, bins: np.ndarray) -> Iterator[dict]:
    line, limits = _line(fit)
    means, variances = line.moments(stimuli, limits)
    for number in np.unique(bins):
        here = bins == number
        observed, expected = responses[here] - stimuli[here], means[here] - stimuli[here]
        yield {
            "bin": number + 1,
            "stimulus": stimuli[here].mean(),
            "n": len(observed),
            "bias": observed.mean(),
            "spread": observed.std(ddof=1) if len(observed) > 1 else np.nan,
            "predicted_bias": expected.mean(),
            "predicted_spread": np.sqrt(variances[here].mean() + expected.var()),
        }


def _test(fit: Mapping, stimuli: np.ndarray, responses: np.ndarray, bins: np.ndarray) -> dict[str, Any]:
    """Under the model, each response's quantile is a standard normal z. Test z's mean and variance in each bin."""
    line, (low, high) = _line(fit)
    attentive = special.ndtr((responses - line.centre(stimuli)) / line.sd)
    quantile = (1 - line.lapse) * attentive + line.lapse * (responses - low) / (high - low)
    edge = 0.25 / len(responses)  # the extreme responses define the range, so their quantiles are 0 and 1
    z = special.ndtri(np.clip(quantile, edge, 1 - edge))
    counts, sums, squares = (np.bincount(bins, weights) for weights in (None, z, z**2))
    used = counts >= FEWEST_IN_TEST
    n, sums, squares = counts[used], sums[used], squares[used]
    # Wilson and Hilferty's cube root makes each bin's variance nearly normal.
    variance = np.maximum(squares - sums**2 / n, 0) / (n - 1)
    wobble = 2 / (9 * (n - 1))
    chi2 = np.sum(sums**2 / n + (np.cbrt(variance) - 1 + wobble) ** 2 / wobble)
    df = 2 * len(n) - (fit["k"] - 1)  # the lapse rate fits the tails, not these moments
    if df < 1:
        return {"chi2": np.nan, "df": np.nan, "p": np.nan, "undefined": "too few trials at each place"}
    return {"chi2": chi2, "df": df, "p": special.chdtrc(df, chi2), "undefined": ""}
