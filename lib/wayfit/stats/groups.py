"""Whether separate fits' ω and θ, and excessive distance, differ between groups or go with a score.

`measures` is from `hybrid_measures`. `participants` is long: participant, column, group (the cell as text)
and value (as a number, where it is one). Holm's correction covers one column's rows in one table.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import pandas as pd
import pingouin

from wayfit.config.statistics import Statistics
from wayfit.stats.analysis import count_unidentified
from wayfit.stats.comparison import compare_models
from wayfit.stats.descriptive import describe
from wayfit.stats.fitted import TESTED, hybrid_measures
from wayfit.stats.guarded import (
    ONE_PHASE,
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
from wayfit.stats.welch import WELCH_ANOVA, robust_slope_p, welch_anova, welch_test

EFFECTS = ("group", "phase", "group × phase")
_CLASSICAL = {"F": "F", "df1": "DF1", "df2": "DF2", "p": "p_unc", "partial_eta2": "np2"}


def participant_tables(
    fits: pd.DataFrame, behaviour: pd.DataFrame, participants: pd.DataFrame, settings: Statistics
) -> dict[str, pd.DataFrame]:
    """Every table on the groups and covariates in `settings`, each under its file's stem."""
    if not settings.groups and not settings.covariates:
        return {}
    measures = hybrid_measures(fits, behaviour)
    by_column: dict[str, dict[str, pd.DataFrame]] = {}
    for column in settings.groups:
        groups = groups_in(participants, column, measures["participant"])
        for name, table in _group_tables(fits, measures, groups).items():
            by_column.setdefault(name, {})[column] = table
    for column in settings.covariates:
        tests = _correlations(measures, scores_in(participants, column).rename(column))
        by_column.setdefault("covariates", {})[column] = with_holm(pd.DataFrame(tests), p="p_robust")
    return {name: _stacked(tables, "column") for name, tables in by_column.items()} | {
        "unmatched": unmatched_participants(fits, participants, settings),
        "tested_values": tested_values(measures, participants, settings),
    }


def mixed_anova(wide: pd.DataFrame, groups: pd.Series) -> list[Row]:
    """Rows for group, phase and their interaction, from participants by phases. With one phase it is one-way.

    F and p assume equal variances. The columns that end in _welch do not, and every claim rests on those.
    """
    values, row = complete_cases(wide, [*_CLASSICAL, *WELCH_ANOVA, *SPHERICITY], needs=3)
    group = groups.reindex(wide.dropna().index).to_numpy(str)
    if not row["undefined"] and not 1 < len(set(group)) < len(group):
        row["undefined"] = "it needs two groups with every value, and two participants in one of them"
    if row["undefined"]:
        return [row] * 3
    residuals = values - pd.DataFrame(values).groupby(group).transform("mean").to_numpy()
    between = within = ""
    if is_constant(residuals.mean(axis=1), values):
        between = "the values are the same within each group"
    if is_constant(residuals - residuals[:, :1], values):
        within = ONE_PHASE if values.shape[1] == 1 else "the changes are the same within each group"
    long = pd.DataFrame(values).assign(group=group).reset_index().melt(["index", "group"], var_name="phase")
    with np.errstate(divide="ignore", invalid="ignore"):
        if values.shape[1] == 1:
            anova = pingouin.anova(long, "value", "group").rename(columns={"ddof1": "DF1", "ddof2": "DF2"})
        else:
            anova = pingouin.mixed_anova(long, "value", "phase", "index", "group", correction=True)
    rows = []
    for at, (reason, welch) in enumerate(
        zip([between, within, within], welch_anova(values, group), strict=True)
    ):
        if reason:
            rows.append(row | {"undefined": reason})
        else:
            classical = {ours: anova[theirs].iloc[at] for ours, theirs in _CLASSICAL.items()}
            rows.append(row | classical | welch | sphericity_fields(anova.iloc[at]))
    return rows


def _group_tables(fits: pd.DataFrame, measures: pd.DataFrame, groups: pd.Series) -> dict[str, pd.DataFrame]:
    names = list(groups.unique())
    members = measures.assign(group=measures["participant"].map(groups))
    means = [
        {"measure": measure, "phase": phase, "group": name}
        | describe(part.loc[part["group"] == name, measure])
        for measure, phase, part in _cells(members)
        for name in names
    ]
    fits_group = fits["participant"].map(groups)
    return {
        "group_anova": with_holm(pd.DataFrame(_anovas(members, groups)), p="p_welch"),
        "group_pairs": with_holm(pd.DataFrame(_pairs(members, names))),
        "group_means": pd.DataFrame(means),
        "group_models": _stacked(
            {name: compare_models(fits[fits_group == name], by="phase") for name in names}, "group"
        ),
    }


def _anovas(members: pd.DataFrame, groups: pd.Series) -> Iterator[Row]:
    unidentified = members.groupby("participant", sort=False)["unidentified"].any()
    for measure in TESTED:
        wide = by_participant(members, "phase", measure)
        wide.loc[~wide.index.isin(groups.index)] = np.nan
        for effect, test in zip(EFFECTS, mixed_anova(wide, groups), strict=True):
            yield {"measure": measure, "effect": effect} | _counted(test, measure, unidentified, wide)


def _pairs(members: pd.DataFrame, names: list[str]) -> Iterator[Row]:
    for measure, phase, part in _cells(members):
        for a, b in list(combinations(names, 2)) or [(names[0], "")]:
            both = part[part["group"].isin([a, b])].dropna(subset=measure)
            test = welch_test(*(both.loc[both["group"] == name, measure].to_numpy(float) for name in (a, b)))
            keys = {"measure": measure, "phase": phase, "group_a": a, "group_b": b}
            yield keys | _counted(test, measure, both["unidentified"], both[[measure]])


def _correlations(measures: pd.DataFrame, scores: pd.Series) -> Iterator[Row]:
    scores = scores[scores.index.isin(measures["participant"])]
    # In its own range, a score cannot pass for the optimiser's noise, whatever its units.
    low, span = scores.min(), scores.max() - scores.min() or 1.0
    for measure, phase, part in _cells(measures):
        score = ((scores - low) / span).reindex(part.index)
        test = correlation(score, part[measure])
        test |= {"slope": test["slope"] / span, "intercept": test["intercept"] - test["slope"] * low / span}
        tested = pd.DataFrame({"score": score, measure: part[measure]})
        test["p_robust"] = np.nan if test["undefined"] else robust_slope_p(*tested.dropna().to_numpy().T)
        yield {"measure": measure, "phase": phase} | _counted(test, measure, part["unidentified"], tested)


def _cells(measures: pd.DataFrame) -> list[tuple[str, str, pd.DataFrame]]:
    phases = list(measures.set_index("participant").groupby("phase", sort=False, observed=True))
    return [(measure, str(phase), part) for measure in TESTED for phase, part in phases]


def _counted(test: Row, measure: str, unidentified: pd.Series, values: pd.DataFrame) -> Row:
    if measure == "excessive_distance":
        return test | {"n_unidentified": np.nan}
    return count_unidentified(test, unidentified, values)


def _stacked(tables: dict[str, pd.DataFrame], name: str) -> pd.DataFrame:
    return pd.concat(tables, names=[name]).reset_index(name).reset_index(drop=True)
