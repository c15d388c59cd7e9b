"""What the relearning study shows, for the terminal and for the report."""

from collections.abc import Iterator

import pandas as pd

from wayfit.companions.sentences import (
    MOST_NAMES,
    Tables,
    fits_passage,
    fits_summary,
    study_size,
)
from wayfit.config.schema import Config
from wayfit.words.labels import CONDITIONS, TASKS
from wayfit.words.numbers import listed, number
from wayfit.words.passage import Passage
from wayfit.words.sentences import tables_in


def passages(tables: Tables, config: Config) -> list[Passage]:
    own = tables_in("relearning", tables)
    methods = f"The relearning circuit was run in {_groups(own)}, intact and with each lesion."
    return [
        fits_passage("relearning", own, "participant", list(_remarks(own["fits"]))),
        Passage("relearning", sentences=list(_circuit(own)), methods=methods),
    ]


def summarise(tables: Tables) -> str:
    fits = tables["fits"]
    unit = fits["reward_unit"].iloc[0]
    scaled = "" if unit == 1 else f", rewards divided by {unit:g}"
    lines = [
        f"Relearning: the circuit, in {_groups(tables)}",
        *(f"  {sentence}" for sentence in _circuit(tables)),
        f"Relearning: separate fits to {study_size(fits, 'participant')}{scaled}",
        *fits_summary(tables, list(_remarks(fits))),
    ]
    return "\n".join(lines) + "\n"


def _groups(tables: Tables) -> str:
    return f"groups of {tables['groups']['animals'].iloc[0]:,} simulated animals"


def _circuit(tables: Tables) -> Iterator[str]:
    checks = tables["checks"]
    for row in tables["verdicts"].itertuples():
        assumed = " Follows from the assumptions." if row.follows_from_assumptions and row.held else ""
        yield f"{row.claim}: {row.verdict} ({row.held} of {row.comparisons}).{assumed}"
        yield from _failures(checks[checks["check"] == row.check])
    for rewards, own in tables["groups"].query("condition == 'intact'").groupby("rewards", sort=False):
        never = listed(f"{TASKS[row.task].lower()} {row.never_relearned:,}" for row in own.itertuples())
        off_task = own["off_task_at_change"].sum()
        why = f" Of these, {off_task:,} were not doing the first task when it changed." if off_task else ""
        yield f"Intact animals that never relearned with {rewards} rewards: {never}.{why}"


def _failures(checks: pd.DataFrame) -> Iterator[str]:
    for (reference, measure), rows in checks.groupby(["reference", "measure"], sort=False):
        failed = rows[~rows["holds"]]
        if failed.empty:
            continue
        cases = listed(
            f"{TASKS[row.task].lower()}{' (noisy)' if row.rewards == 'noisy' else ''}"
            for row in failed.itertuples()
        )
        yield (
            f"It fails on {measure.replace('_', ' ')} against “{CONDITIONS[reference]}”: "
            f"{'every case' if len(failed) == len(rows) else cases}; "
            f"Cliff's δ {number(failed['cliffs_delta'].min())} to {number(failed['cliffs_delta'].max())}."
        )


def no_better_than_chance(fits: pd.DataFrame) -> list[str]:
    beats = (fits["bic"] < 2 * fits["chance_nll"]).groupby(fits["participant"], sort=False).any()
    return beats.index[~beats].tolist()


def _remarks(fits: pd.DataFrame) -> Iterator[str]:
    if guessing := listed(no_better_than_chance(fits), MOST_NAMES):
        yield (
            f"No model beats guessing, by BIC, for {guessing}. "
            "If that is most, check that a higher reward is a better one."
        )
