"""One test in words, for the navigation study and its companions alike."""

from collections.abc import Iterable

import pandas as pd

from wayfit.stats.comparison import TIE
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.words.labels import model_label
from wayfit.words.numbers import (
    Row,
    counted,
    f_statistic,
    interval,
    is_missing,
    joined,
    number,
    p_text,
    r_test,
    t_statistic,
    t_test,
)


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


def sphericity_corrected(anova: Row) -> str:
    """F with Greenhouse and Geisser's degrees of freedom and p."""
    degrees = {name: anova[name] * anova["epsilon_gg"] for name in ("df1", "df2")}
    return f"{f_statistic({**anova, **degrees})}, {p_text(anova['p_gg'])}"


def is_significant(row: Row) -> bool:
    """After Holm's correction."""
    return row["p_holm"] < SIGNIFICANCE


def corrected(row: Row) -> str:
    return "" if row["p_holm"] == row["p"] else f", Holm-corrected {p_text(row['p_holm'])}"


def welch_result(subject: str, row: Row) -> str:
    """A clause, from a row of `welch_test` on two groups."""
    if is_missing(row["p"]):
        between = f" between {row['group_a']} and {row['group_b']}" if row["group_b"] else ""
        return f"{subject} has no test{between}: {row['undefined']}"
    a, b = (
        f"{row[f'group_{side}']} (M = {number(row[f'mean_{side}'])}, n = {row[f'n_{side}']:,})"
        for side in "ab"
    )
    test = f"Welch's {t_statistic(row)}, {p_text(row['p'])}{corrected(row)}, g = {number(row['hedges_g'])}"
    return f"{subject} {compared(a, b, row, is_significant(row), 'group ')}, {difference(row)}, {test}"


def compared(a: str, b: str, row: Row, significant: bool, noun: str = "") -> str:
    if not significant:
        return f"did not differ significantly between {noun}{a} and {noun}{b}"
    return f"was {'higher' if row['difference'] > 0 else 'lower'} in {noun}{a} than in {noun}{b}"


def correlation_result(x: str, y: str, row: Row, significant: bool) -> str:
    if is_missing(row["p"]):
        return f"In {row['phase']}, {x} and {y} have no test: {row['undefined']}."
    verb = f"correlated {'positively' if row['r'] > 0 else 'negatively'}"
    verb = verb if significant else "did not correlate significantly"
    return f"In {row['phase']}, {x} {verb} with {y}, {r_test(row)}{corrected(row)}.{unidentified(row)}"


def unidentified(row: Row) -> str:
    count = row["n_unidentified"]
    if is_missing(row["p"]) or not count > 0:
        return ""
    return f" For {counted(int(count), 'participant')}, a fit identifies only θω."
