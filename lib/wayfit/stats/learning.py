"""Learning curves, and tests of them. They use the walks alone, and no model.

Each participant's trials are reduced to a mean and a straight line, and the tests compare participants. So trials
that resemble their neighbours, and people who learn at different rates, cannot pass for evidence.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd
from statsmodels.stats.weightstats import DescrStatsW

from wayfit.stats.changes import FELL, MAYBE_STOPPING, ROSE, UNCHANGED
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.guarded import Row, complete_cases, is_constant, with_holm
from wayfit.stats.published import UNDEFINED
from wayfit.stats.welch import welch_test

WHOLE_STUDY = ""  # in place of a phase
FEWEST_TRIALS = 3  # that a participant needs for a line
MOST_POINTS = 100  # on a curve: longer studies are pooled into blocks of trials
CURVES = ("efficiency", "excessive_distance")
_CHANGE = ["change", "ci_low", "ci_high", "t", "df", "p", "cohen_dz"]


def learning_tables(trials: pd.DataFrame, groups: Mapping[str, pd.Series]) -> dict[str, pd.DataFrame]:
    """`groups` has each participant's group, for each column that is compared."""
    lines = participant_lines(trials)
    tables = {"learning_curves": learning_curves(trials, groups), "learning": change_tests(lines)}
    return tables | ({"learning_groups": group_tests(lines, groups)} if groups else {})


def learning_curves(trials: pd.DataFrame, groups: Mapping[str, pd.Series]) -> pd.DataFrame:
    """The mean over participants in each block of trials, for everyone (with no `column`) and for each group."""
    length = trials.groupby("phase")["in_phase"].max().sum()
    size = max(1, -(-length // MOST_POINTS))
    blocks = trials.assign(
        order=pd.factorize(trials["phase"])[0], first_trial=(trials["in_phase"] - 1) // size * size + 1
    )
    keys = ["order", "phase", "first_trial"]
    own = blocks.groupby([*keys, "participant"])[list(CURVES)].mean().reset_index()
    everyone = pd.Series("", index=own["participant"].unique(), dtype=str)
    curves = []
    for column, members in {"": everyone, **groups}.items():
        group = pd.Categorical(own["participant"].map(members), members.unique())
        for measure in CURVES:
            cells = own.assign(group=group).groupby(["group", *keys], observed=True)[measure]
            curve = cells.agg(n="count", mean="mean", sd="std").reset_index().astype({"group": str})
            margin = margin_of_mean(curve["sd"].to_numpy(), curve["n"].to_numpy())
            limits = {"ci_low": curve["mean"] - margin, "ci_high": curve["mean"] + margin}
            curves.append(curve.assign(column=column, measure=measure, **limits))
    table = pd.concat(curves, ignore_index=True)
    table["last_trial"] = table["first_trial"] + size - 1
    first = ["column", "group", "measure", "phase", "first_trial", "last_trial"]
    return table[[*first, "n", "mean", "ci_low", "ci_high"]]


def participant_lines(trials: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For the whole study, and each phase if there are several: a row for each participant."""
    lines = {WHOLE_STUDY: _lines(trials, "in_study")}
    if trials["phase"].nunique() > 1:
        lines |= {str(phase): _lines(part, "in_phase") for phase, part in trials.groupby("phase", sort=False)}
    return lines


def change_tests(lines: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Whether efficiency changes from the first trial to the last.

    Training to a criterion ends everyone on good trials, which alone gives a rise. So where participants have
    different numbers of trials, a rise must also show in the first half of each one's trials.
    """
    rows = []
    for phase, people in lines.items():
        tested, early = people.dropna(subset="change"), _change_test(people["first_half"])
        counts = {"fewest_trials": tested["trials"].min(), "most_trials": tested["trials"].max()}
        row = {"phase": phase, "mean": tested["mean"].mean()} | _change_test(people["change"]) | counts
        if row["mean"] == 0:
            row["undefined"] = "no trial reached its goal"
        rows.append(row | {"change_first_half": early["change"], "p_first_half": early["p"]})
    table = with_holm(pd.DataFrame(rows))
    rose_early = (table["change_first_half"] > 0) & (table["p_first_half"] < SIGNIFICANCE)
    verdicts = {
        UNDEFINED: table["p"].isna(),
        UNCHANGED: table["p_holm"] >= SIGNIFICANCE,
        FELL: table["change"] < 0,
        ROSE: rose_early | (table["fewest_trials"] == table["most_trials"]),
    }
    return table.assign(verdict=np.select(list(verdicts.values()), list(verdicts), MAYBE_STOPPING))


def group_tests(lines: Mapping[str, pd.DataFrame], groups: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Whether two groups differ in mean efficiency, or in its change. Holm's correction is within a column."""
    rows = []
    for column, members in groups.items():
        for phase, people in lines.items():
            group = members.reindex(people.index)
            for measure in ("mean", "change"):
                for a, b in list(combinations(members.unique(), 2)) or [(members.iloc[0], "")]:
                    keys = {"column": column, "phase": phase, "measure": measure, "group_a": a, "group_b": b}
                    values = (people.loc[group == name, measure].dropna().to_numpy() for name in (a, b))
                    rows.append(keys | welch_test(*values))
    return with_holm(pd.DataFrame(rows), within=["column"])


def _lines(trials: pd.DataFrame, place: str) -> pd.DataFrame:
    people = trials.groupby("participant", sort=False)
    is_early = trials[place] <= (people[place].transform("min") + people[place].transform("max")) / 2
    lines = people.agg(mean=("efficiency", "mean"), trials=(place, "max"))
    return lines.assign(change=_rises(trials, place), first_half=_rises(trials[is_early], place))


def _rises(trials: pd.DataFrame, place: str) -> pd.Series:
    """Of each participant's least-squares line, from their first trial to their last."""
    known = trials.dropna(subset="efficiency")
    places = known.groupby("participant", sort=False)[place]
    centred = known[place] - places.transform("mean")
    products = pd.DataFrame({"xy": centred * known["efficiency"], "xx": centred**2})
    sums = products.groupby(known["participant"], sort=False).sum()
    return (sums["xy"] / sums["xx"] * (places.max() - places.min())).where(places.size() >= FEWEST_TRIALS)


def _change_test(rises: pd.Series) -> Row:
    values, row = complete_cases(rises.to_frame(), _CHANGE, needs=2)
    if row["undefined"]:
        return row | {"undefined": f"it needs 2 participants with {FEWEST_TRIALS} trials"}
    if is_constant(values):
        return row | {"change": values.mean(), "undefined": "the change is the same for every participant"}
    changes = DescrStatsW(values[:, 0])
    (t, p, df), (low, high) = changes.ttest_mean(), changes.tconfint_mean()
    test = {"ci_low": low, "ci_high": high, "t": t, "df": df, "p": p, "cohen_dz": t / np.sqrt(len(values))}
    return row | {"change": changes.mean} | test
