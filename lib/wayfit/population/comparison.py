"""Which model wins in each family, by the evidence for its population."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from wayfit.models.names import PAPER_MODELS, TD_MODELS
from wayfit.population.verdicts import BEST, CANNOT_TELL, FEWEST_PEOPLE, NO_BETTER, SIMPLEST, WITHHELD, WORSE
from wayfit.stats.criteria import SIGNIFICANCE

# In log evidence: odds of 20 to 1.
STRONG = 3.0
FAR_OUT = 3.0  # Tukey's fence, in interquartile ranges


def compare_populations(evidence: pd.DataFrame) -> pd.DataFrame:
    """`evidence` is each model's `weigh_model`. Rows without a phase are for all phases together."""
    phases = dict(list(evidence.groupby("phase", sort=False)))
    models, tables = list(evidence["model"].unique()), []
    for phase, rows in (phases | ({"": evidence} if len(phases) > 1 else {})).items():
        td = _judge(rows, TD_MODELS)
        model_free = td.sort_values(["best", "log_evidence"])["model"].iloc[-1]
        families = {"td": td, "hybrid": _judge(rows, [model_free, "model_based", "hybrid"])}
        if set(models) - set(PAPER_MODELS):
            families["all"] = _judge(rows, models)
        tables += [table.assign(family=family, phase=phase) for family, table in families.items()]
    table = pd.concat(tables, ignore_index=True)
    return table[["family", "phase", *table.columns.drop(["family", "phase"])]]


def _gaps(evidence: pd.DataFrame, column: str, leader: str) -> pd.DataFrame:
    """Each model's total against the leader's, with its interval over participants."""
    shares = evidence.pivot_table(column, "participant", "model", aggfunc="sum")
    gaps, n = shares.sub(shares[leader], axis=0), len(shares)
    total, se, critical = gaps.sum(), gaps.std() * np.sqrt(n), stdtrit(n - 1, 1 - SIGNIFICANCE / 2)
    # One person who favours the leader hugely must not put it in doubt. Counting them for less is also a bound.
    low, high = gaps.quantile(0.25), gaps.quantile(0.75)
    tamed = gaps.clip(lower=low - FAR_OUT * (high - low), axis=1)
    bound = np.minimum(total + critical * se, tamed.sum() + critical * tamed.std() * np.sqrt(n))
    limits = {"ci_low": total - critical * se, "ci_high": bound}
    return pd.DataFrame({"n": n, "difference": total, "se": se, **limits, "share_ahead": (gaps > 0).mean()})


def _judge(evidence: pd.DataFrame, models: Sequence[str]) -> pd.DataFrame:
    """A model is worse than the leader if the odds are strong, and the gap is not down to a few people."""
    totals = {name: (name, "sum") for name in ("log_evidence", "shortfall")}
    table = evidence.groupby("model").agg(k=("k", "first"), **totals).loc[list(models)]
    leader = str(table["log_evidence"].idxmax())
    table = table.join(_gaps(evidence, "log_evidence", leader))
    in_fit, behind = _gaps(evidence, "log_likelihood", leader).loc[table.index], -table["difference"]
    # A richer model that only pays for its parameters is not refuted: the study has merely not needed them.
    fits_worse = (in_fit["difference"] < -STRONG) & (in_fit["ci_high"] < 0)
    worse = (behind > STRONG) & (table["ci_high"] < 0) & (fits_worse | (table["k"] <= table["k"][leader]))
    verdicts = pd.Series(np.where(worse, WORSE, CANNOT_TELL), table.index, dtype=str)
    simplest = table[~worse & (table["k"] == table["k"][~worse].min())]
    if len(simplest) == 1 and (
        -simplest["difference"].item() <= STRONG or simplest["share_ahead"].item() > 0.5
    ):
        verdicts[~worse] = NO_BETTER
        verdicts[simplest.index] = BEST if (~worse).sum() == 1 else SIMPLEST
    # A model whose fit had not settled might yet overtake the leader.
    if table["n"].max() < FEWEST_PEOPLE or (table["shortfall"] - behind).drop(leader).max() > STRONG:
        verdicts[:] = WITHHELD
    return (
        table.assign(verdict=verdicts, best=verdicts.isin([BEST, SIMPLEST]))
        .rename_axis("model")
        .reset_index()
    )
