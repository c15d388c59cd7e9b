"""Means and spreads: of the parameters, and of what people did."""

import pandas as pd

from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.fitted import flagged, parameters_of


def describe(values: pd.Series) -> dict[str, float]:
    """Of the values that are known. The interval is the mean's, at 95%."""
    known = values.dropna().astype(float)
    n, mean, sd = len(known), known.mean(), known.std()
    margin = float(margin_of_mean(sd, n))
    q1, median, q3 = known.quantile([0.25, 0.5, 0.75])
    interval = {"ci_low": mean - margin, "ci_high": mean + margin}
    return {"n": n, "mean": mean, "sd": sd} | interval | {"median": median, "q1": q1, "q3": q3}


def parameter_table(fits: pd.DataFrame) -> pd.DataFrame:
    """One row for each phase, model and parameter, with how many fits are on a bound or not identified."""
    rows = [
        {"phase": phase, "model": model, "parameter": name}
        | describe(part[name])
        | {f"n_{flag}": int(flagged(part, flag, [name]).sum()) for flag in ("at_bound", "unidentified")}
        for phase, in_phase in fits.groupby("phase", sort=False, observed=True)
        for model, part in in_phase.groupby("model", sort=False, observed=True)
        for name in parameters_of(part)
    ]
    return pd.DataFrame(rows)


def distance_table(behaviour: pd.DataFrame, phases: list[str]) -> pd.DataFrame:
    """Excessive distance in each phase, with the share of trials that were finished and so count towards it."""
    rows = [
        {"phase": phase}
        | describe(part["excessive_distance"])
        | {"share_finished": _share_finished(part.dropna(subset="share_finished"))}
        for phase in phases
        for part in [behaviour[behaviour["phase"] == phase]]
    ]
    return pd.DataFrame(rows)


def _share_finished(behaviour: pd.DataFrame) -> float:
    trials = behaviour["n_trials"].sum()
    return (behaviour["share_finished"] * behaviour["n_trials"]).sum() / trials if trials else float("nan")
