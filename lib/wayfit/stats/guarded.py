"""Standard tests that check their input first, where pingouin would drop people or test rounding error.

Each takes values indexed by participant, and gives rows that always have the same fields. `undefined` is ""
or the reason that the test cannot run, and `left_out` names those who lack a value that it needs.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import pingouin
from scipy import special, stats

from wayfit.tables.problems import listed

Row = dict[str, Any]

ONE_PHASE = "the study has only one phase"
JITTER = 1e-6  # values that agree to this share of their size (or of 1) differ only by the optimiser's noise
_WHO = ["n", "n_left_out", "left_out", "undefined"]
# What stays true of the data where a test is withdrawn.
_DESCRIPTIVE = {*_WHO, "n_a", "n_b", "mean_a", "mean_b"}
SPHERICITY = {
    "epsilon_gg": "eps",
    "p_gg": "p_GG_corr",
    "mauchly_w": "W_spher",
    "p_mauchly": "p_spher",
}
_ANOVA = ["F", "df1", "df2", "p", "partial_eta2", "generalised_eta2", *SPHERICITY]
_PAIRED = ["mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "cohen_dz", "cohen_dav"]
_CORRELATION = ["r", "ci_low", "ci_high", "p", "slope", "intercept"]


def by_participant(table: pd.DataFrame, condition: str, value: str) -> pd.DataFrame:
    """Participants by conditions, in the table's order. Two rows for one cell are an error, never averaged."""
    wide = table.pivot(index="participant", columns=condition, values=value)
    return wide.reindex(index=pd.unique(table["participant"]), columns=pd.unique(table[condition]))


def repeated_measures_anova(wide: pd.DataFrame, *, brief: bool = False) -> Row:
    """One-way, over the columns. `p` is uncorrected, and `p_gg` is Greenhouse and Geisser's.

    `brief` gives only F and p, without pingouin's overhead, for the audit's thousands of simulated tests.
    """
    values, row = complete_cases(wide, _ANOVA, needs=3)
    n, levels = values.shape
    if levels < 2:
        return row | {"undefined": "there is only one condition to compare"}
    if row["undefined"]:
        return row
    if is_constant(values - values[:, :1], scale=values):
        return row | {"undefined": "the differences are the same for every participant"}
    # Centred, since pingouin subtracts sums of squares, and large differences between people would swamp them.
    centred = values - values.mean(axis=1, keepdims=True)
    effect = n * np.square(centred.mean(axis=0)).sum()
    if brief:
        f = (n - 1) * effect / np.square(centred - centred.mean(axis=0)).sum()
        return row | {"F": f, "p": special.fdtrc(levels - 1, (levels - 1) * (n - 1), f)}
    with np.errstate(divide="ignore", invalid="ignore"):
        anova = pingouin.rm_anova(pd.DataFrame(centred), correction=True, effsize="np2").iloc[0]
    return (
        row
        | {"F": anova["F"], "df1": anova["ddof1"], "df2": anova["ddof2"], "p": anova["p_unc"]}
        | {"partial_eta2": anova["np2"], "generalised_eta2": effect / (values.size * values.var())}
        | sphericity_fields(anova)
    )


def sphericity_fields(anova: pd.Series) -> Row:
    """Always there, though pingouin leaves them out for two conditions, which need no correction."""
    return {ours: anova.get(theirs, np.nan) for ours, theirs in SPHERICITY.items()}


def paired_test(a: pd.Series, b: pd.Series) -> Row:
    """Two-sided, on a − b, with its 95% interval. d_z uses the differences' SD, and d_av the two variances."""
    values, row = complete_cases(pd.DataFrame({"a": a, "b": b}), _PAIRED, needs=2)
    x, y = values.T
    if len(values):
        row |= {"mean_a": x.mean(), "mean_b": y.mean(), "difference": (x - y).mean()}
    if row["undefined"]:
        return row
    if is_constant(x - y, scale=values):
        return row | {
            "undefined": f"the difference is {round(row['difference'], 4) + 0:g} for every participant"
        }
    test = stats.ttest_rel(x, y)
    low, high = test.confidence_interval()
    return row | {
        "ci_low": low,
        "ci_high": high,
        "t": test.statistic,
        "df": test.df,
        "p": test.pvalue,
        "cohen_dz": test.statistic / np.sqrt(len(x)),
        "cohen_dav": row["difference"] / np.sqrt(values.var(axis=0, ddof=1).mean()),
    }


def paired_tests(wide: pd.DataFrame) -> pd.DataFrame:
    """Every pair of models, which are the columns, with Holm's correction over them."""
    pairs = combinations(wide.columns, 2)
    return with_holm(
        pd.DataFrame({"model_a": a, "model_b": b} | paired_test(wide[a], wide[b]) for a, b in pairs)
    )


def correlation(x: pd.Series, y: pd.Series) -> Row:
    """Pearson's r, paired by index, with its 95% interval and the least-squares line of y on x."""
    values, row = complete_cases(pd.DataFrame({"x": x, "y": y}), _CORRELATION, needs=3)
    if row["undefined"]:
        return row
    for column, name in zip(values.T, (x.name or "x", y.name or "y"), strict=True):
        if is_constant(column):
            return row | {"undefined": f"{name} is the same for every participant"}
    test, line = stats.pearsonr(*values.T), stats.linregress(*values.T)
    low, high = test.confidence_interval()
    row |= {"slope": line.slope, "intercept": line.intercept}
    return row | {"r": test.statistic, "ci_low": low, "ci_high": high, "p": test.pvalue}


def with_holm(tests: pd.DataFrame, within: Sequence[str] = (), p: str = "p") -> pd.DataFrame:
    """Adds `p_holm` after `p`, corrected over the rows that have one and that agree in the columns `within`."""

    def corrected(values: pd.Series) -> Any:
        # Not statsmodels' version, which collects all garbage at every call.
        return pingouin.multicomp(values.to_numpy(), method="holm")[1] if values.notna().any() else values

    families = [tests[column] for column in within] or np.zeros(len(tests))
    tests = tests.copy()
    holm = tests[p].astype(float).groupby(families, observed=True).transform(corrected)
    tests.insert(list(tests.columns).index(p) + 1, "p_holm", holm)
    return tests


def without_test(row: Row, reason: str) -> Row:
    """A test's row with its result withdrawn."""
    return {name: row[name] if name in _DESCRIPTIVE else np.nan for name in row} | {"undefined": reason}


def complete_cases(wide: pd.DataFrame, fields: Sequence[str], needs: int) -> tuple[np.ndarray, Row]:
    """The participants who have every column, and a row of empty `fields` that says who they are."""
    values = wide.to_numpy(float)
    complete = np.isfinite(values).all(axis=1)
    n = int(complete.sum())
    return values[complete], dict.fromkeys(fields, np.nan) | {
        "n": n,
        "n_left_out": len(values) - n,
        # With a word in front, no reader of the table can take a lone 007 for a number.
        "left_out": "" if complete.all() else f"without {listed(wide.index[~complete], 50)}",
        "undefined": too_few(n, needs) if n < needs else "",
    }


def too_few(n: int, needs: int) -> str:
    return f"it needs {needs} participants with every value, and there {'is' if n == 1 else 'are'} {n}"


def is_constant(values: np.ndarray, scale: np.ndarray | None = None) -> bool:
    """Whether no column varies by more than noise, given the size of the numbers that it came from."""
    size = np.abs(values if scale is None else scale).max()
    return bool(np.ptp(values, axis=0).max() <= JITTER * max(1.0, size))
