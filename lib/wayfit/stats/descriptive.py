"""What needs no test: means and spreads, who is left out, and how small an effect could be found."""

import numpy as np
import pandas as pd
import pingouin

from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.fitted import (
    FEWEST_CHOICES,
    at_chance,
    flagged,
    hybrid_measures,
    parameters_of,
    phases_of,
    too_few_choices,
    uninformative,
)
from wayfit.stats.guarded import too_few


def descriptive_tables(fits: pd.DataFrame, behaviour: pd.DataFrame) -> dict[str, pd.DataFrame]:
    measures = hybrid_measures(fits, behaviour)
    return {
        "parameters": parameter_table(fits),
        "excessive_distance": distance_table(behaviour, phases_of(fits)),
        "sensitivity": sensitivity(measures),
        "left_out": missing_values(fits, behaviour),
        "measures": measures,
    }


def describe(values: pd.Series) -> dict[str, float]:
    """Of the values that are known. The interval is the mean's, at 95%."""
    known = values.dropna().astype(float)
    n, mean, sd = len(known), known.mean(), known.std()
    margin = float(margin_of_mean(sd, n))
    q1, median, q3 = known.quantile([0.25, 0.5, 0.75])
    interval = {"ci_low": mean - margin, "ci_high": mean + margin}
    return {"n": n, "mean": mean, "sd": sd} | interval | {"median": median, "q1": q1, "q3": q3}


def parameter_table(fits: pd.DataFrame) -> pd.DataFrame:
    """One row for each phase, model and parameter. Uninformative fits are counted, and otherwise left out."""
    rows = []
    for (phase, model), part in fits.groupby(["phase", "model"], sort=False, observed=True):
        used = part[~uninformative(part)]
        for name in parameters_of(part):
            counts = {f"n_{flag}": flagged(used, flag, [name]).sum() for flag in ("at_bound", "unidentified")}
            counts["n_uninformative"] = len(part) - len(used)
            rows.append({"phase": phase, "model": model, "parameter": name} | describe(used[name]) | counts)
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


def sensitivity(measures: pd.DataFrame) -> pd.DataFrame:
    """The smallest r that each phase's participants can detect, in a two-sided test."""
    rows = [
        {"phase": phase, "n": n, "power": POWER, "significance": SIGNIFICANCE}
        | {"smallest_r": pingouin.power_corr(n=n, power=POWER, alpha=SIGNIFICANCE) if n > 4 else np.nan}
        | {"undefined": "" if n > 4 else too_few(n, 5)}
        for phase, n in measures.groupby("phase", sort=False, observed=True)["omega"].count().items()
    ]
    return pd.DataFrame(rows)


def missing_values(fits: pd.DataFrame, behaviour: pd.DataFrame) -> pd.DataFrame:
    """Everyone who is left out of some test, in full: participant, phase and the reason."""
    keys, hybrid = ["participant", "phase"], fits[fits["model"] == "hybrid"]
    people = pd.unique(pd.concat([behaviour["participant"], fits["participant"]]).astype(str))
    cells = pd.MultiIndex.from_product([people, phases_of(fits)], names=keys)

    def among(table: pd.DataFrame) -> np.ndarray:
        return cells.isin(pd.MultiIndex.from_frame(table[keys]))

    reasons = {
        "no fit in this phase": ~among(fits),
        f"fewer than {FEWEST_CHOICES} choices, so no ω or θ": among(hybrid[too_few_choices(hybrid)]),
        "the hybrid is no better than chance, so no ω or θ": among(hybrid[at_chance(hybrid)]),
        "no finished trial gives an excessive distance": ~among(
            behaviour.dropna(subset="excessive_distance")
        ),
    }
    reason = np.select(list(reasons.values()), list(reasons), "")
    return cells.to_frame(index=False).assign(reason=reason)[reason != ""].reset_index(drop=True)


def _share_finished(behaviour: pd.DataFrame) -> float:
    trials = behaviour["n_trials"].sum()
    return (behaviour["share_finished"] * behaviour["n_trials"]).sum() / trials if trials else float("nan")
