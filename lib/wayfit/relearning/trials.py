"""A user's two-choice trials, checked and coded for fitting."""

import numpy as np
import pandas as pd

from wayfit.companions.quality import SOURCE_COLUMN, in_participant_order, keep_usable, notes
from wayfit.config.relearning import Relearning
from wayfit.errors import InputError
from wayfit.study.names import in_order, renamed, without_decimals
from wayfit.tables.problems import Problems, listed, place, shown
from wayfit.tables.read import Column, Source, read_table

COLUMNS = (
    Column("participant"),
    Column("trial", "integer"),
    Column("choice", may_be_blank=True),
    Column("reward", "number", may_be_blank=True),
    Column("cue", required=False, may_be_blank=True),
    SOURCE_COLUMN,
)
FEWEST_CHOICES = 4  # more than any model has parameters
OUTLYING = 20  # times the usual size of a reward


def read_choices(source: Source, settings: Relearning) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The answered trials in order, with `side` (0 or 1) and `scaled_reward`, and what was noticed."""
    table = read_table(
        source, COLUMNS, {str(ours): theirs for ours, theirs in settings.columns.items()}, title="trials"
    )
    if "cue" not in table:
        table["cue"] = pd.Categorical([""] * len(table))
    for column in ("choice", "cue"):
        table[column] = renamed(table[column], without_decimals(table[column].cat.categories))
    missed = table["choice"].isin(["", *without_decimals(pd.Index(settings.missed, dtype=str))])
    answered = table[~missed].copy()
    if settings.blank_reward == "zero":
        answered["reward"] = answered["reward"].fillna(0)

    problems = Problems()
    _check_order(table, problems)
    if not (uncued := (answered["cue"] == "").to_numpy()).all():
        problems.add_cells(answered, "cue", uncued, "though other trials have a cue. Name one on every trial")
    answered["side"] = _sides(answered, problems)
    _check_rewards(answered, settings, problems)
    problems.stop_if_any()

    people = answered.groupby("participant", observed=True)
    sides = answered.groupby(["participant", "cue"], observed=True)["side"].nunique()
    left_out = {
        f"fewer than {FEWEST_CHOICES} choices": people.size() < FEWEST_CHOICES,
        "no reward but 0, so nothing to learn from": people["reward"].agg(lambda r: not r.abs().max() > 0),
    }
    kept, quality = keep_usable(table, answered, left_out)
    kept = kept.assign(scaled_reward=kept["reward"] / reward_unit(kept, settings))
    never_varies = sides.groupby("participant", observed=True).max() == 1
    noticed = notes(never_varies, "always the same choice", "fitted, but the parameters are not identified")
    quality = pd.concat([quality, noticed[noticed["participant"].isin(kept["participant"])]])
    return in_participant_order(kept, "trial"), quality.reset_index(drop=True)


def reward_unit(trials: pd.DataFrame, settings: Relearning) -> float:
    """What counts as a full reward, so that points and pence fit alike within the bounds on β."""
    return settings.reward_unit or float(trials["reward"].abs().max())


def _check_order(table: pd.DataFrame, problems: Problems) -> None:
    keys = ["participant", "trial"]

    def describe(row: int) -> str:
        participant, trial = table[keys].iloc[row]
        first = np.argmax((table["participant"] == participant) & (table["trial"] == trial))
        return (
            f"{place(table, row)}: trial {trial} of {participant} is also in {place(table, int(first))}. "
            "Number each participant's trials once, rising through all blocks and cues."
        )

    problems.add_rows(np.flatnonzero(table.duplicated(keys)), describe)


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
