"""Who can be fitted, and a table of all that was left out or noticed."""

from collections.abc import Mapping

import pandas as pd

from wayfit.errors import InputError
from wayfit.study.names import tidied
from wayfit.tables.read import Column
from wayfit.tables.results import SOURCE

LEFT_OUT = "left out"
MISSED = "missed responses"
SOURCE_COLUMN = Column(SOURCE, required=False, may_be_blank=True)  # marks a table as simulated


def keep_usable(
    table: pd.DataFrame, answered: pd.DataFrame, left_out: Mapping[str, pd.Series]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The answered trials of those who can be fitted. `left_out` marks participants under each reason."""
    everyone = table.groupby("participant", observed=True).size()
    answers = answered.groupby("participant", observed=True).size().reindex(everyone.index, fill_value=0)
    reasons = [notes(answers == 0, "no responses", LEFT_OUT)]
    reasons += [notes(marked, reason, LEFT_OUT) for reason, marked in left_out.items()]
    dropped = pd.concat(reasons).drop_duplicates("participant")
    kept = answered[~answered["participant"].isin(dropped["participant"])]
    if kept.empty:
        counts = "; ".join(
            f"{count:,} with {reason}" for reason, count in dropped["problem"].value_counts().items()
        )
        raise InputError(f"No participant can be fitted: {counts}. There should be one row for each trial.")
    missed = everyone - answers
    skipped = notes(missed > 0, MISSED, "skipped").assign(trials=missed[missed > 0].to_numpy())
    return kept, pd.concat([dropped, skipped], ignore_index=True)


def notes(marked: pd.Series, problem: str, action: str) -> pd.DataFrame:
    """A row of the quality table for each marked participant."""
    names = marked.index[marked.to_numpy(bool)].astype(str)
    return pd.DataFrame({"participant": names, "problem": problem, "action": action, "trials": float("nan")})


def nothing_noticed() -> pd.DataFrame:
    return notes(pd.Series([], dtype=bool), "", "")


def in_participant_order(trials: pd.DataFrame, *then: str) -> pd.DataFrame:
    """An order that does not depend on the rows', so that neither do the results."""
    ordered = trials.drop(columns=["file", "row"]).assign(participant=tidied(trials["participant"]))
    ordered = ordered.sort_values(["participant", *then])
    ordered.attrs = {}
    return ordered.astype({"participant": str}).reset_index(drop=True)
