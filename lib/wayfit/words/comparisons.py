"""Comparisons of models in words, for the navigation study and its companions alike."""

from collections.abc import Iterable

import pandas as pd

from wayfit.stats.comparison import TIE
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.words.labels import model_label
from wayfit.words.numbers import Row, interval, is_missing, joined, number, t_test


def lowest_bic(comparison: pd.DataFrame) -> list[str]:
    """The model with the lowest summed BIC among these rows of `compare_models`, or all that tie for it."""
    excess = comparison["sum_bic"] - comparison["sum_bic"].min()
    return comparison.loc[excess <= TIE * comparison["n"], "model"].tolist()


def had_lowest_bic(models: Iterable[str]) -> str:
    labels = [model_label(model) for model in models]
    return f"{joined(labels)} {'had' if len(labels) == 1 else 'tied for'} the lowest summed BIC"


def model_pair(row: Row) -> str:
    """A row of `paired_tests` on BIC."""
    a, b = model_label(row["model_a"]), model_label(row["model_b"])
    if is_missing(row["p"]):
        return f"{a} and {b} have no test: {row['undefined']}."
    claim = f"{a} had a {'lower' if row['difference'] < 0 else 'higher'} BIC than {b}"
    if row["p"] >= SIGNIFICANCE:
        claim = f"BIC did not differ significantly between {a} and {b}"
    means = f"M = {number(row['mean_a'], 1)} and {number(row['mean_b'], 1)}"
    return f"{claim} ({means}; {difference(row, digits=1)}), {t_test(row)}."


def difference(row: Row, digits: int = 2) -> str:
    limits = interval(row["ci_low"], row["ci_high"], digits)
    return f"difference {number(row['difference'], digits)}, 95% CI {limits}"
