"""Rows in any order to trials in the order walked."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.errors import InputError
from wayfit.tables.problems import Problems, cell, listed, place, shown


def order_trials(
    steps: pd.DataFrame, clock: np.ndarray, phases: Sequence[str]
) -> tuple[pd.DataFrame, np.ndarray]:
    """Each trial's first row, in the order walked, and for each row of `steps` its trial's position.

    The trials gain `number`, which rises through all of a participant's phases. It is the user's own `trial`
    unless that starts again. If `phases` is given, the phases' categories must be in that order.
    """
    blocks = ["participant", *(["block"] if "block" in steps else [])]
    first_row, trial_of_row = _group_rows(steps[[*blocks, "trial", "phase"]])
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
    order = np.argsort(trial_of_row, kind="stable")
    falls = (np.diff(step[order]) < 0) & (np.diff(trial_of_row[order]) == 0)
    return np.lexsort((step, trial_of_row)) if falls.any() else order


def check_one_value_a_trial(
    steps: pd.DataFrame, trials: pd.DataFrame, trial_of_row: np.ndarray, problems: Problems
) -> None:
    def check(column: str) -> None:
        expected = trials[column].cat.codes.to_numpy()[trial_of_row]
        differing = np.flatnonzero(steps[column].cat.codes.to_numpy() != expected)
        problems.add_rows(
            differing[np.unique(trial_of_row[differing], return_index=True)[1]],
            lambda row: (
                f"{cell(steps, row, column)}, but {shown(trials[column].iloc[trial_of_row[row]])} in "
                f"{place(trials, trial_of_row[row])}, of the same trial. A trial has one {column} on all its rows."
            ),
            "trials",
        )

    for column in ("goal", "layout", "environment", "kind"):
        check(column)


def _group_rows(keys: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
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

    by_block = "number the blocks in a column and name it: `columns: {block: Session}`"
    # Two walks both begin at step 0, but the parts of one walk do not. A clock that runs on cannot tell.
    two_walks = trials.duplicated([*blocks, "trial", "start"]).sum() == again.sum()
    if not two_walks and 2 * again.sum() <= could_be_shared:
        advice = f"A trial has one phase. If trial numbers start again, {by_block}."
        problems.add_rows(np.flatnonzero(again), lambda row: f"{describe(row)} {advice}", "trials")
    elif not phases:
        raise InputError(
            f"{describe(int(again.argmax()))} If trial numbers start again in each phase, the order of the phases is "
            f"needed: add `phases: [{listed(trials['phase'].cat.categories)}]` under `data`, first to last. "
            f"If that order differs between participants, {by_block}."
        )
    else:
        backwards = (
            trials["phase"].cat.codes.groupby([trials[key] for key in blocks], observed=True).diff() < 0
        )
        if len(unclear := trials.loc[backwards & ~restarting, "participant"].unique()):
            problems.add(
                f"Trial numbers start again in each phase, but those of {listed(unclear)} run on, and against the "
                f"order in `data.phases`. To settle the order, {by_block}."
            )
    problems.stop_if_any()
