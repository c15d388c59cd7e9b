"""Whether ω, θ and excessive distance differ between groups, or go with a score.

`measures` is from `hybrid_measures`. `participants` is long: participant, column, group (the cell as text)
and value (as a number, where it is one).
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
import pingouin
from scipy import stats

from wayfit.config.statistics import Statistics
from wayfit.stats.comparison import compare_models
from wayfit.stats.descriptive import describe
from wayfit.stats.fitted import MEASURES, hybrid_measures, phases_of
from wayfit.stats.guarded import (
    SPHERICITY,
    Row,
    by_participant,
    complete_cases,
    correlation,
    is_constant,
    sphericity_fields,
    with_holm,
)
from wayfit.stats.membership import groups_in, scores_in, tested_values, unmatched_participants
from wayfit.stats.wording import ONE_PHASE

_EFFECTS = ("group", "phase", "group × phase")
_ANOVA = ["F", "df1", "df2", "p", "partial_eta2", *SPHERICITY]
_WELCH = ["difference", "ci_low", "ci_high", "t", "df", "p", "hedges_g"]


def participant_tables(
    fits: pd.DataFrame, behaviour: pd.DataFrame, participants: pd.DataFrame, settings: Statistics
) -> dict[str, pd.DataFrame]:
    """Every table on the groups and covariates in `settings`, each under its file's stem."""
    if not settings.groups and not settings.covariates:
        return {}
    measures = hybrid_measures(fits, behaviour)
    tables = group_tables(fits, measures, participants, settings.groups)
    if settings.covariates:
        tables["covariates"] = covariate_table(measures, participants, settings.covariates)
    return tables | {
        "unmatched": unmatched_participants(fits, participants, settings),
        "tested_values": tested_values(measures, participants, settings),
    }


def group_tables(
    fits: pd.DataFrame, measures: pd.DataFrame, participants: pd.DataFrame, columns: Sequence[str]
) -> dict[str, pd.DataFrame]:
    """group_anova, group_pairs, group_means and group_models. Holm's correction is within a column's table."""
    tables: dict[str, dict[str, pd.DataFrame]] = {}
    for column in columns:
        groups = groups_in(participants, column, measures["participant"])
        members = measures.assign(group=measures["participant"].map(groups))
        grouped_fits = fits.assign(group=fits["participant"].map(groups))
        names = list(pd.unique(groups))
        shares = [compare_models(grouped_fits[grouped_fits["group"] == name], by="phase") for name in names]
        results = {
            "group_anova": _anovas(members, groups),
            "group_pairs": _pairs(members, names),
            "group_means": _means(members, names),
            "group_models": _stacked(dict(zip(names, shares, strict=True)), "group"),
        }
        for name, table in results.items():
            tables.setdefault(name, {})[column] = table
    return {name: _stacked(by_column, "column") for name, by_column in tables.items()}


def covariate_table(
    measures: pd.DataFrame, participants: pd.DataFrame, columns: Sequence[str]
) -> pd.DataFrame:
    """Pearson's r of each score with each measure in each phase, Holm-corrected within the score."""
    tables = {}
    for column in columns:
        scores, rows = scores_in(participants, column), []
        scores = scores[scores.index.isin(measures["participant"])]
        # In its own range, a score cannot pass for the optimiser's noise, whatever its units.
        low, span = scores.min(), scores.max() - scores.min() or 1.0
        for measure in MEASURES:
            for phase in phases_of(measures):
                part = measures[measures["phase"] == phase].set_index("participant")
                score = ((scores - low) / span).reindex(part.index).rename(column)
                test = correlation(score, part[measure])
                test |= {
                    "slope": test["slope"] / span,
                    "intercept": test["intercept"] - test["slope"] * low / span,
                }
                rows.append(
                    {"measure": measure, "phase": phase} | test | _unidentified(part[score.notna()], measure)
                )
        tables[column] = with_holm(pd.DataFrame(rows))
    return _stacked(tables, "column")


def _anovas(members: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    rows = []
    for measure in MEASURES:
        wide = by_participant(members, "phase", measure)
        wide = wide.where(pd.Series(wide.index.isin(groups.index), wide.index), axis=0)
        tested = members[members["participant"].isin(wide.dropna().index)]
        for effect, test in zip(_EFFECTS, mixed_anova(wide, groups), strict=True):
            rows.append({"measure": measure, "effect": effect} | test | _unidentified(tested, measure))
    return with_holm(pd.DataFrame(rows))


def mixed_anova(wide: pd.DataFrame, groups: pd.Series) -> list[Row]:
    """Rows for group, phase and their interaction, from participants by phases. With one phase it is one-way."""
    values, row = complete_cases(wide, _ANOVA, needs=3)
    group = groups.reindex(wide.dropna().index).to_numpy()
    if not row["undefined"] and not 1 < len(set(group)) < len(group):
        row["undefined"] = "it needs two groups with every value, and two participants in one of them"
    if row["undefined"]:
        return [row] * 3
    residuals = values - pd.DataFrame(values).groupby(group).transform("mean").to_numpy()
    between = (
        "the values are the same within each group" if is_constant(residuals.mean(axis=1), values) else ""
    )
    within = (
        "the changes are the same within each group"
        if is_constant(residuals - residuals[:, :1], values)
        else ""
    )
    long = pd.DataFrame(values).assign(group=group).reset_index().melt(["index", "group"], var_name="phase")
    with np.errstate(divide="ignore", invalid="ignore"):
        if values.shape[1] == 1:
            within = ONE_PHASE
            anova = pingouin.anova(long, "value", "group").rename(columns={"ddof1": "DF1", "ddof2": "DF2"})
        else:
            anova = pingouin.mixed_anova(long, "value", "phase", "index", "group", correction=True)
    fields = {"F": "F", "df1": "DF1", "df2": "DF2", "p": "p_unc", "partial_eta2": "np2"}
    return [
        row | {"undefined": reason}
        if reason
        else row
        | {ours: anova[theirs].iloc[at] for ours, theirs in fields.items()}
        | sphericity_fields(anova.iloc[at])
        for at, reason in enumerate([between, within, within])
    ]


def welch_test(a: np.ndarray, b: np.ndarray) -> Row:
    """Two-sided, on a − b, without assuming equal variances."""
    row: Row = {"n_a": len(a), "n_b": len(b)} | dict.fromkeys(_WELCH, np.nan) | {"undefined": ""}
    if min(len(a), len(b)) < 2:
        return row | {"undefined": "it needs 2 participants in each group"}
    row["difference"] = a.mean() - b.mean()
    if is_constant(a) and is_constant(b):
        return row | {"undefined": "the values are the same within each group"}
    spreads = [statistic for x in (a, b) for statistic in (x.mean(), x.std(ddof=1), len(x))]
    t, p = stats.ttest_ind_from_stats(*spreads, equal_var=False)
    errors = np.array([x.var(ddof=1) / len(x) for x in (a, b)])
    df = errors.sum() ** 2 / (errors**2 / [len(a) - 1, len(b) - 1]).sum()
    low, high = stats.t.interval(0.95, df, row["difference"], np.sqrt(errors.sum()))
    g = pingouin.compute_effsize(a, b, eftype="hedges")
    return row | {"ci_low": low, "ci_high": high, "t": t, "df": df, "p": p, "hedges_g": g}


def _pairs(members: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    rows = []
    for measure in MEASURES:
        for phase in phases_of(members):
            part = members[members["phase"] == phase].dropna(subset=measure)
            for pair in list(combinations(names, 2)) or [(names[0], "")]:
                test = welch_test(
                    *(part.loc[part["group"] == name, measure].to_numpy(float) for name in pair)
                )
                keys = {"measure": measure, "phase": phase, "group_a": pair[0], "group_b": pair[1]}
                reason = {} if pair[1] else {"undefined": "there is only one group"}
                rows.append(keys | test | reason | _unidentified(part[part["group"].isin(pair)], measure))
    return with_holm(pd.DataFrame(rows))


def _means(members: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    rows = [
        {"measure": measure, "phase": phase, "group": name}
        | describe(members.loc[(members["phase"] == phase) & (members["group"] == name), measure])
        for measure in MEASURES
        for phase in phases_of(members)
        for name in names
    ]
    return pd.DataFrame(rows)


def _unidentified(tested: pd.DataFrame, measure: str) -> dict[str, float]:
    if measure == "excessive_distance":
        return {"n_unidentified": np.nan}
    return {"n_unidentified": tested.reset_index().query("unidentified")["participant"].nunique()}


def _stacked(tables: dict[str, pd.DataFrame], name: str) -> pd.DataFrame:
    return pd.concat(tables, names=[name]).reset_index(name).reset_index(drop=True)
