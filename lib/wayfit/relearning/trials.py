"""A user's two-choice trials, checked and coded for fitting."""

import numpy as np
import pandas as pd

from wayfit.companions.quality import in_participant_order, keep_usable, notes, read_trials
from wayfit.config.relearning import Relearning
from wayfit.errors import InputError
from wayfit.study.names import check_labels, constant, in_order, renamed, with_blanks, without_decimals
from wayfit.tables.logs import PARTICIPANT, SOURCE_COLUMN, drop_other_screens
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems, listed, place, shown
from wayfit.tables.read import Column, Source, convert_cells, is_blank

TRIAL = Column("trial", "integer", aliases=("trial_num", "trial_index", "trials.thisN"))
CHOICE = Column("choice", may_be_blank=True, each_row=True)
REWARD = Column("reward", "flag", may_be_blank=True, each_row=True)
CUE = Column("cue", required=False, may_be_blank=True)
BLOCK = Column("block", "number", required=False)
KEYS_OR_MISSING = ("-", ".", "?", "none")
FEWEST_CHOICES = 4  # more than any model has parameters
OUTLYING = 20  # times the usual size of a reward


def read_choices(source: Source, settings: Relearning) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The answered trials in order, with `side` (0 or 1) and `scaled_reward`, and what was noticed."""
    notices = Notices()
    table = read_trials(
        source, [PARTICIPANT, TRIAL, CHOICE, REWARD, CUE, BLOCK, SOURCE_COLUMN], settings, notices
    )
    table = convert_cells(
        drop_other_screens(table, ["trial", "choice"], notices), [PARTICIPANT, TRIAL, CHOICE]
    )
    table = _in_order(table, notices, by_block=bool(settings.columns.get("block")))
    table["cue"] = with_blanks(table["cue"]) if "cue" in table else constant("", len(table))
    for column in ("choice", "cue"):
        table[column] = renamed(table[column], without_decimals(table[column].cat.categories))
    answered = convert_cells(table[~_missed(table, settings)].copy(), [REWARD, CUE])
    if settings.blank_reward == "zero":
        answered["reward"] = answered["reward"].fillna(0)

    problems = Problems()
    check_labels(answered, "cue", problems)
    answered["side"] = _sides(answered, problems)
    _check_rewards(answered, settings, problems)
    problems.stop_if_any()

    people = answered.groupby("participant", observed=True)
    sides = answered.groupby(["participant", "cue"], observed=True)["side"].nunique()
    left_out = {
        f"fewer than {FEWEST_CHOICES} choices": people.size() < FEWEST_CHOICES,
        "no reward but 0, so nothing to learn from": people["reward"].agg(lambda r: not r.abs().max() > 0),
    }
    kept, quality = keep_usable(table, answered, left_out, notices)
    kept = kept.assign(scaled_reward=kept["reward"] / reward_unit(kept, settings))
    never_varies = sides.groupby("participant", observed=True).max() == 1
    noticed = notes(never_varies, "always the same choice", "fitted, but the parameters are not identified")
    quality = pd.concat([quality, noticed[noticed["participant"].isin(kept["participant"])]])
    return in_participant_order(kept, "trial"), quality.reset_index(drop=True)


def reward_unit(trials: pd.DataFrame, settings: Relearning) -> float:
    """What counts as a full reward, so that points and pence fit alike within the bounds on β."""
    return settings.reward_unit or float(trials["reward"].abs().max())


def _missed(table: pd.DataFrame, settings: Relearning) -> np.ndarray:
    codes = without_decimals(pd.Index(settings.missed, dtype=str)).tolist()
    missed = is_blank(table, "choice", codes)
    # A sign is an option's name where it has outcomes, and there would otherwise be only one option.
    signs = table["choice"].isin([sign for sign in KEYS_OR_MISSING if sign not in codes])
    options = table["choice"].where(~missed).groupby(table["cue"], observed=True).transform("nunique")
    pays = (signs & ~is_blank(table, "reward")).groupby(table["cue"], observed=True).transform("any")
    return missed & ~(signs & pays & (options == 1)).to_numpy()


def _in_order(table: pd.DataFrame, notices: Notices, *, by_block: bool) -> pd.DataFrame:
    """With trial numbers that rise through all blocks, and without the blocks."""
    keys = ["participant", "trial"]
    if "block" in table and (by_block or table.duplicated(keys).any()):
        keys.insert(1, "block")
        table = convert_cells(table, [BLOCK])

    def describe(row: int) -> str:
        participant, trial = table[["participant", "trial"]].iloc[row]
        first = np.argmax((table[keys] == table[keys].iloc[row]).all(axis=1))
        return (
            f"{place(table, row)}: trial {trial} of {participant} is also in {place(table, int(first))}. "
            "Remove the copy, or if trial numbers start again in each session or block, number those in a column "
            "and name it: `columns: {block: Session}`."
        )

    problems = Problems()
    problems.add_rows(np.flatnonzero(table.duplicated(keys)), describe)
    problems.stop_if_any()
    if "block" in keys:
        table = table.sort_values(keys, ignore_index=True)
        people = table.groupby("participant", observed=True)["trial"]
        restarts = (people.diff() <= 0).groupby(table["participant"], observed=True).transform("any")
        notices.about(Notice.RENUMBERED, table.loc[restarts, ["participant"]].drop_duplicates())
        table["trial"] = table["trial"].mask(restarts, people.cumcount() + 1)
    return table.drop(columns=[name for name in table if name.endswith("block")])


def _sides(answered: pd.DataFrame, problems: Problems) -> np.ndarray:
    """Each cue has two options, under any names."""
    sides = np.zeros(len(answered), np.int64)
    for cue, rows in answered.groupby("cue", observed=True).indices.items():
        choices = answered["choice"].iloc[rows].astype(str)
        counts = choices.value_counts()
        options = in_order(counts.index)
        sides[rows] = options.get_indexer(choices)
        if len(options) > 2:
            rarest = rows[np.argmax(choices == counts.index[-1])]
            found = listed(f"{shown(option)} ({count:,})" for option, count in counts.items())
            problems.add(
                f"There should be two choices{f' for cue {shown(cue)}' if cue else ''}, but there are "
                f"{len(options)}: {found}. The rarest is in {place(answered, rarest)}. Spell each option one way, "
                "and list any code for a missed response under `relearning`, as in `missed: [-1]`."
            )
    return sides


def _check_rewards(answered: pd.DataFrame, settings: Relearning, problems: Problems) -> None:
    sizes = answered["reward"].abs().to_numpy()
    if settings.blank_reward == "stop":
        advice = "though a choice was made. Under `relearning`, say `blank_reward: zero` or `no_feedback`"
        problems.add_cells(answered, "reward", np.isnan(sizes), advice)
    if not len(sizes):
        raise InputError("Every response is missed: the `choice` column should name the option chosen.")
    if not (sizes > 0).any():
        problems.add("Every reward is 0 or blank, so there is nothing to learn from.")
    elif settings.reward_unit is None:
        usual = np.median(sizes[sizes > 0])
        advice = (
            f"where the usual size is {usual:g}. If that is a real reward, give the size of a full reward "
            f"under `relearning`, as in `reward_unit: {usual:g}`"
        )
        problems.add_cells(answered, "reward", sizes > OUTLYING * usual, advice)
