"""How often the population model finds each effect that the simulated studies have."""

from typing import Any

import numpy as np
import pandas as pd

from wayfit.audit.shares import share_interval
from wayfit.population.verdicts import FOUND, WITHHELD

QUESTION = ["kind", "parameter", "factor", "a", "b", "within"]


def population_power(tests: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """For each test and size: the share of studies that find it in its true direction. Withheld verdicts are misses.

    `members` has every simulated participant's group and true parameters, in columns such as "omega true".
    """
    truth = members.filter(regex=" true$").rename(columns=lambda name: name.removesuffix(" true"))
    truth = truth.assign(
        map_weight=truth["theta"] * truth["omega"],
        learned_weight=truth["theta"] * (1 - truth["omega"]),
        phase=members["phase"],
        group=members["group"],
    )
    questions = tests[QUESTION].drop_duplicates()
    tests = tests.merge(
        questions.assign(true_value=[_true_value(row, truth) for row in questions.to_dict("records")])
    )
    is_found = tests["verdict"].isin(FOUND)
    is_opposite = is_found & (tests["estimate"] * tests["true_value"] < 0)
    tests = tests.assign(
        found=is_found & ~is_opposite, opposite=is_opposite, withheld=tests["verdict"] == WITHHELD
    )
    table = tests.groupby(
        [*QUESTION, "trial_multiple", "trials", "participants"], sort=False, as_index=False
    ).agg(
        true_value=("true_value", "first"),
        estimate=("estimate", "mean"),
        n_studies=("found", "size"),
        n_found=("found", "sum"),
        n_opposite=("opposite", "sum"),
        n_withheld=("withheld", "sum"),
    )
    low, high = share_interval(table["n_found"], table["n_studies"])
    return table.assign(power=table["n_found"] / table["n_studies"], ci_low=low, ci_high=high)


def _true_value(question: dict[Any, str], truth: pd.DataFrame) -> float:
    """Over all of the simulated participants. It is NaN where their model lacks the parameter."""
    a, b = question["a"], question["b"]
    if question["kind"] in ("link", "link difference"):
        pair = truth[["omega", "theta"]]
        within_groups = pair - pair.groupby([truth["phase"], truth["group"]]).transform("mean")
        link = within_groups.groupby(truth["phase"]).corr().xs("omega", level=1)["theta"]
        return link[a] if question["kind"] == "link" else link[a] - link[b]
    if question["within"]:
        truth = truth[truth["phase"] == question["within"]]
    if question["parameter"] not in truth:
        return np.nan
    cells = truth.groupby(["phase", "group"])[question["parameter"]].mean()
    means = cells.groupby(question["factor"]).mean()
    return means[a] - means[b]
