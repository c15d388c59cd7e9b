"""Tests that allow the spread to differ between groups, or along a score."""

import numpy as np
from scipy import special
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.meta_analysis import effectsize_smd
from statsmodels.stats.weightstats import CompareMeans

from wayfit.stats.guarded import Row, is_constant

WELCH_ANOVA = ["F_welch", "df1_welch", "df2_welch", "p_welch"]
_T_TEST = ["mean_a", "mean_b", "difference", "ci_low", "ci_high", "t", "df", "p", "hedges_g"]


def welch_test(a: np.ndarray, b: np.ndarray) -> Row:
    """Two-sided, on a − b, with its 95% interval."""
    row: Row = {"n_a": len(a), "n_b": len(b)} | dict.fromkeys(_T_TEST, np.nan) | {"undefined": ""}
    if min(len(a), len(b)) < 2:
        return row | {"undefined": "it needs two groups with 2 participants each"}
    row |= {"mean_a": a.mean(), "mean_b": b.mean(), "difference": a.mean() - b.mean()}
    if is_constant(a) and is_constant(b):
        return row | {"undefined": "the values are the same within each group"}
    groups = CompareMeans.from_data(a, b)
    (t, p, df), (low, high) = groups.ttest_ind(usevar="unequal"), groups.tconfint_diff(usevar="unequal")
    g, _ = effectsize_smd(a.mean(), a.std(ddof=1), len(a), b.mean(), b.std(ddof=1), len(b))
    return row | {"ci_low": low, "ci_high": high, "t": t, "df": df, "p": p, "hedges_g": g}


def welch_anova(values: np.ndarray, group: np.ndarray) -> list[Row]:
    """Group, phase and their interaction, from participants by phases, with a covariance for each group.

    This is Box's approximation (Brunner, Dette and Munk, 1997), which assumes neither equal variances nor
    sphericity. With two groups and at most two phases it is Welch's t-test. A group of one is left out.
    """
    samples = [sample for name in np.unique(group) if len(sample := values[group == name]) > 1]
    if len(samples) < 2:
        return [dict.fromkeys(WELCH_ANOVA, np.nan)] * 3
    sizes, means = np.array([len(x) for x in samples]), np.array([x.mean(axis=0) for x in samples])
    errors = np.array([np.atleast_2d(np.cov(x.T)) / len(x) for x in samples])
    (groups_mean, groups_differ), (phases_mean, phases_differ) = map(_projections, means.shape)
    rows = []
    for between, within in [
        (groups_differ, phases_mean),
        (groups_mean, phases_differ),
        (groups_differ, phases_differ),
    ]:
        spread = within @ errors
        expected = np.einsum("gg,gpp->", between, spread)
        squares = between**2 * np.einsum("gpq,hqp->gh", spread, spread)
        with np.errstate(divide="ignore", invalid="ignore"):
            f = np.square(between @ means @ within).sum() / expected
            df1, df2 = expected**2 / squares.sum(), expected**2 / (squares.diagonal() / (sizes - 1)).sum()
        rows.append(dict(zip(WELCH_ANOVA, (f, df1, df2, special.fdtrc(df1, df2, f)), strict=True)))
    return rows


def robust_slope_p(x: np.ndarray, y: np.ndarray) -> float:
    """That the least-squares line of y on x is flat, by the HC3 standard error and Student's t."""
    # A lone participant with one value of the score leaves no residual to judge the line by.
    with np.errstate(divide="ignore", invalid="ignore"):
        return float(OLS(y, np.column_stack([np.ones(len(x)), x])).fit(cov_type="HC3", use_t=True).pvalues[1])


def _projections(levels: int) -> tuple[np.ndarray, np.ndarray]:
    """Onto the levels' mean, and onto their differences from it."""
    mean = np.full((levels, levels), 1 / levels)
    return mean, np.eye(levels) - mean
