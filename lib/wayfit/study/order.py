"""Rows in any order to trials in the order walked."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.errors import InputError
from wayfit.tables.problems import Problems, cell, listed, place, shown

ROWS_AT_ONCE = 500_000
_BY_BLOCK = "number the blocks in a column and name it: `columns: {block: Session}`"


def order_trials(
    steps: pd.DataFrame, clock: np.ndarray, phases: Sequence[str]
) -> tuple[pd.DataFrame, np.ndarray]:
    """Each trial's first row, in the order walked, and for each row of `steps` its trial's position.

    The trials gain `number`, which rises through all of a participant's phases. It is the user's own `trial`
    unless that starts again. If `phases` is given, the phases' categories must be in that order.
    """
    blocks = ["participant", *(["block"] if "block" in steps else [])]
    first_row, trial_of_row = group_rows(steps[[*blocks, "trial", "phase"]])
    trials = steps.iloc[first_row].reset_index(drop=True)

    if trials.duplicated([*blocks, "trial"]).any():
        start = np.full(len(trials), np.inf)
        np.minimum.at(start, trial_of_row, clock)
        _check_restarts(trials.assign(start=start), blocks, phases)
        trials = trials.sort_values([*blocks, "phase", "trial"])
        trial_of_row = np.argsort(trials.index).astype(np.int32)[trial_of_row]
        trials = trials.reset_index(drop=True)

    by_person = trials.groupby("participant", observed=True)
    position = by_person.cumcount() + 1
    rises = ~(by_person["trial"].diff() <= 0).groupby(trials["participant"], observed=True).transform("any")
    trials["number"] = trials["trial"].where(rises, position).astype(np.int64)
    if not phases:
        starts = position.groupby([trials["phase"], trials["participant"]], observed=True).min()
        usual = starts.groupby("phase", observed=True).mean().sort_values(kind="stable")
        trials["phase"] = trials["phase"].cat.reorder_categories(usual.index.astype(str).rename(None))
    return trials, trial_of_row


def order_rows(trial_of_row: np.ndarray, step: np.ndarray) -> np.ndarray:
    """The rows' positions, by trial and then by step."""
    # Most files have each trial's rows in order already, which spares the slow sort.
    order = np.argsort(trial_of_row, kind="stable").astype(np.int32)
    for start in range(0, len(order), ROWS_AT_ONCE):
        rows = order[start : start + ROWS_AT_ONCE + 1]
        if ((np.diff(step[rows]) < 0) & (np.diff(trial_of_row[rows]) == 0)).any():
            del order, rows
            return np.lexsort((step, trial_of_row)).astype(np.int32)
    return order


def restarts_in_blocks(steps: pd.DataFrame, clock: str) -> bool:
    """Whether one trial number starts afresh in two blocks, which only the block can then tell apart."""
    keys = [key for key in ("participant", "phase", "trial") if key in steps]
    first_row, group = group_rows(steps[[*keys, "block"]].fillna({"block": np.inf}))
    trials = steps[keys].iloc[first_row].assign(start=steps[clock].groupby(group).min().to_numpy())
    return bool(trials.duplicated().any())


def check_ties(
    steps: pd.DataFrame, clock: str, rows: np.ndarray, trial: np.ndarray, room: np.ndarray | None = None
) -> None:
    """`trial` and `room` go with `rows`, which are in order. Samples at one time matter only in different rooms."""
    tied = (np.diff(steps[clock].to_numpy()[rows]) == 0) & (np.diff(trial) == 0)
    advice = (
        "Remove the copy, or if trial numbers start again in each session or block, number those in a column "
        "and name it: `columns: {block: Session}`."
    )
    if room is not None:
        tied &= np.diff(room) != 0
        advice = (
            f"They are in different rooms, so their order matters: use a finer time, or the frame. {advice}"
        )

    def describe(at: int) -> str:
        first, second = rows[at], rows[at + 1]
        return (
            f"{place(steps, first)} and {place(steps, second)} are both participant "
            f"{steps['participant'].iloc[first]}, trial {steps['trial'].iloc[first]}, "
            f"{clock} {steps[clock].iloc[first]:.15g}."
        )

    if tied.any():
        problems = Problems()
        problems.add_rows(np.flatnonzero(tied), describe)
        problems.add(advice)
        problems.stop_if_any()


def check_one_value_a_trial(
    steps: pd.DataFrame, trials: pd.DataFrame, trial_of_row: np.ndarray, columns: Sequence[str]
) -> None:
    problems = Problems()

    def check(column: str) -> None:
        expected = trials[column].cat.codes.to_numpy()[trial_of_row]
        differing = np.flatnonzero(steps[column].cat.codes.to_numpy() != expected)
        problems.add_rows(
            differing[np.unique(trial_of_row[differing], return_index=True)[1]],
            lambda row: (
                f"{cell(steps, row, column)}, but {shown(trials[column].iloc[trial_of_row[row]])} in "
                f"{place(trials, trial_of_row[row])}, of the same trial. A trial has one "
                f"{column.rpartition(':')[2]} on all its rows."
            ),
            "trials",
        )

    for column in columns:
        check(column)
    if problems:
        problems.add(f"If trial numbers start again, {_BY_BLOCK}.")
    problems.stop_if_any()


def group_rows(keys: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each group's first row, in the order of the keys, and each row's group."""
    # A trial's rows mostly stand together, so only the first of each run of them is grouped.
    is_new = np.zeros(len(keys), bool)
    is_new[0] = True
    for _, key in keys.items():
        values = (key.cat.codes if key.dtype == "category" else key).to_numpy()
        is_new[1:] |= values[1:] != values[:-1]
    heads = np.flatnonzero(is_new)
    group = keys.iloc[heads].groupby(list(keys), observed=True).ngroup().to_numpy(np.int32)
    first_row = np.full(group.max() + 1, len(keys))
    np.minimum.at(first_row, group, heads)
    return first_row, group.repeat(np.diff(heads, append=len(keys)))


def _check_restarts(trials: pd.DataFrame, blocks: list[str], phases: Sequence[str]) -> None:
    """Some trial number is in two phases: either the numbers start again, or a row has the wrong phase."""
    problems = Problems()
    again = trials.duplicated([*blocks, "trial"])
    restarting = again.groupby([trials[key] for key in blocks], observed=True).transform("any")
    sizes = trials[restarting].groupby([*blocks, "phase"], observed=True).size()
    could_be_shared = sizes.sum() - sizes.groupby(blocks, observed=True).max().sum()

    def describe(row: int) -> str:
        return (
            f"{place(trials, row)}: trial {trials['trial'].iloc[row]} of {trials['participant'].iloc[row]} is in "
            f"phase {shown(trials['phase'].iloc[row])}, and in {shown(trials['phase'].iloc[row - 1])} in "
            f"{place(trials, row - 1)}."
        )

    # Two walks both begin at step 0, but the parts of one walk do not. A clock that runs on cannot tell.
    two_walks = trials.duplicated([*blocks, "trial", "start"]).sum() == again.sum()
    if not two_walks and 2 * again.sum() <= could_be_shared:
        advice = f"A trial has one phase. If trial numbers start again, {_BY_BLOCK}."
        problems.add_rows(np.flatnonzero(again), lambda row: f"{describe(row)} {advice}", "trials")
    elif not phases:
        raise InputError(
            f"{describe(int(again.argmax()))} If trial numbers start again in each phase, the order of the phases is "
            f"needed: add `phases: [{listed(trials['phase'].cat.categories)}]` under `data`, first to last. "
            f"If that order differs between participants, {_BY_BLOCK}."
        )
    else:
        backwards = (
            trials["phase"].cat.codes.groupby([trials[key] for key in blocks], observed=True).diff() < 0
        )
        if len(unclear := trials.loc[backwards & ~restarting, "participant"].unique()):
            problems.add(
                f"Trial numbers start again in each phase, but those of {listed(unclear)} run on, and against the "
                f"order in `data.phases`. To settle the order, {_BY_BLOCK}."
            )
    problems.stop_if_any()
