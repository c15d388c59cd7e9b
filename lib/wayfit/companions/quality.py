"""Who can be fitted, and a table of all that was left out or noticed."""

from collections.abc import Mapping, Sequence

import pandas as pd

from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning
from wayfit.errors import InputError
from wayfit.study.names import tidied
from wayfit.study.quality import Remark, in_words, similar_names
from wayfit.tables.logs import notice_near_misses, read_logs
from wayfit.tables.notices import Notices
from wayfit.tables.read import Column, Source

LEFT_OUT = "left out"
MISSED = "missed responses"


def read_trials(
    source: Source, columns: Sequence[Column], settings: Relearning | Observer, notices: Notices
) -> pd.DataFrame:
    """The cells of a companion study's logs, not yet checked."""
    names = {str(ours): theirs for ours, theirs in settings.columns.items() if theirs is not None}
    ignored = [ours for ours in settings.columns if ours not in names]
    wanted = [column for column in columns if column.required or column.name not in ignored]
    notice_near_misses(source, [], notices)
    # Many logs have a column called block that says nothing of order.
    loose = [] if "block" in names else ["block"]
    return read_logs(source, wanted, names, settings, notices, title="trials", elsewhere=loose)


def keep_usable(
    table: pd.DataFrame, answered: pd.DataFrame, left_out: Mapping[str, pd.Series], notices: Notices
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
    people = everyone.index.astype(str)
    similar = Remark.SIMILAR_NAME.about(people[similar_names(people)].to_frame(name="participant"))
    noticed = in_words(pd.concat([notices.table(), similar])).assign(trials=float("nan"))
    return kept, pd.concat([dropped, skipped, noticed[list(dropped)]], ignore_index=True)


def notes(marked: pd.Series, problem: str, action: str) -> pd.DataFrame:
    """A row of the quality table for each marked participant."""
    names = marked.index[marked.to_numpy(bool)].astype(str)
    about = {"problem": problem, "action": action, "trials": float("nan"), "detail": ""}
    return pd.DataFrame({"participant": names, **about})


def nothing_noticed() -> pd.DataFrame:
    return notes(pd.Series([], dtype=bool), "", "")


def in_participant_order(trials: pd.DataFrame, *then: str) -> pd.DataFrame:
    """An order that does not depend on the rows', so that neither do the results."""
    ordered = trials.drop(columns=["file", "row"]).assign(participant=tidied(trials["participant"]))
    ordered = ordered.sort_values(["participant", *then])
    ordered.attrs = {}
    return ordered.astype({"participant": str}).reset_index(drop=True)
