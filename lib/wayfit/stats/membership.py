"""Each participant's groups and scores, checked, from the participants table in long form."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.stats.published import paper_phases
from wayfit.study.names import folded
from wayfit.tables.missing import SPREADSHEET_ERROR, is_missing
from wayfit.tables.problems import listed

MOST_GROUPS = 20


def tested_values(measures: pd.DataFrame, participants: pd.DataFrame, settings: Statistics) -> pd.DataFrame:
    """The rows of `measures` once for each tested column, with the participant's `group` or `value` in it."""
    people = measures["participant"]
    tables = [
        measures.assign(
            column=column, group=people.map(groups_in(participants, column, people)), value=np.nan
        )
        for column in settings.groups
    ] + [
        measures.assign(column=column, group=None, value=people.map(scores_in(participants, column)))
        for column in settings.covariates
    ]
    return pd.concat(tables, ignore_index=True).dropna(subset=["group", "value"], how="all")


def unmatched_participants(
    fits: pd.DataFrame, participants: pd.DataFrame, settings: Statistics
) -> pd.DataFrame:
    """Who is missing from the fits or the participants table, or has no value in a column that is tested."""
    fitted, known = (pd.Index(pd.unique(table["participant"])) for table in (fits, participants))
    rows = [(name, "", "in the participants table, but has no fit") for name in known.difference(fitted)]
    rows += [(name, "", "not in the participants table") for name in fitted.difference(known)]
    values = {column: groups_in(participants, column, fitted) for column in settings.groups}
    values |= {column: scores_in(participants, column) for column in settings.covariates}
    for column, present in values.items():
        rows += [(name, column, "no value") for name in fitted.intersection(known).difference(present.index)]
    return pd.DataFrame(rows, columns=["participant", "column", "reason"])


def check_settings(
    settings: Statistics, participants: pd.DataFrame, names: Sequence[str], phases: Sequence[str]
) -> None:
    """Raise now what the tests would raise after the fits."""
    paper_phases(phases, settings)
    for column in settings.groups:
        groups_in(participants, column, names)
    for column in settings.covariates:
        scores_in(participants, column)


def groups_in(participants: pd.DataFrame, column: str, fitted: Sequence[str]) -> pd.Series:
    """Each fitted participant's group, where they have one. Its `unique()` gives the groups' order."""
    groups = _cells(participants, column, "groups")["group"].dropna()
    groups = groups[(groups != "") & groups.index.isin(fitted)]
    names = pd.Series(pd.unique(groups), dtype=str)
    if names.empty:
        raise InputError(
            f"No fitted participant has a value in the participants table's column '{column}'. "
            "Check that the participants' names are written as in the steps."
        )
    if len(names) > MOST_GROUPS:
        raise InputError(
            f"The column '{column}' has {len(names)} different values, and `statistics.groups` compares at most "
            f"{MOST_GROUPS}. A score belongs in `statistics.covariates`."
        )
    if len(alike := names[names.str.strip().map(folded).duplicated(keep=False)]):
        raise InputError(
            f"In the column '{column}', the groups {listed(map(repr, alike))} differ only in case, accents or spaces. "
            "Write each group in one way."
        )
    # "None" is a usual name for the untreated group.
    maybe_missing = is_missing(names) & (names.str.casefold() != "none")
    if len(unclear := names[maybe_missing | names.str.fullmatch(SPREADSHEET_ERROR.pattern)]):
        raise InputError(
            f"In the column '{column}', '{unclear.iloc[0]}' could be a group or a missing value. "
            "Leave the cell empty if it is missing, or give the group another name."
        )
    # Groups that differ only in a number go by it: A1, A2, A10. Others keep the table's order.
    if names.str.replace(r"\d+", "0", regex=True).nunique() == 1:
        order = sorted(names, key=lambda name: [int(digits) for digits in re.findall(r"\d+", name)])
        return groups.sort_values(key=lambda group: group.map(order.index), kind="stable")
    return groups


def scores_in(participants: pd.DataFrame, column: str) -> pd.Series:
    """Each participant's score, where they have one."""
    cells = _cells(participants, column, "covariates")
    is_number = np.isfinite(cells["value"])
    text = cells.loc[~is_number, "group"].fillna("")
    if len(wrong := text[~is_missing(text)]):
        examples = listed((f"'{cell}' for {name}" for name, cell in wrong.items()), 5)
        raise InputError(
            f"The covariate '{column}' should hold numbers or blanks, but has {examples}. "
            "A column of names belongs in `statistics.groups`."
        )
    return cells.loc[is_number, "value"]


def _cells(participants: pd.DataFrame, column: str, key: str) -> pd.DataFrame:
    headers = [header for header in pd.unique(participants["column"]) if header]
    matches = [column] if column in headers else [h for h in headers if h.casefold() == column.casefold()]
    if len(matches) != 1:
        valid = f"Its columns are: {listed(headers, 50)}." if headers else "Give one in `data.participants`."
        raise InputError(
            f"`statistics.{key}` names '{column}', but no participants table has that column. {valid}"
        )
    return participants[participants["column"] == matches[0]].set_index("participant")
