"""The learning curves in words. Tables are those of stats/, by their files' stems."""

from collections.abc import Mapping

import pandas as pd

from wayfit.stats.changes import FELL, MAYBE_STOPPING, ROSE, UNCHANGED
from wayfit.words.comparisons import corrected, is_significant, welch_result
from wayfit.words.numbers import Row, interval, is_missing, joined, number, t_test
from wayfit.words.passage import Passage

Tables = Mapping[str, pd.DataFrame]
_METHODS = (
    "Path efficiency was the shortest route divided by the moves taken, and 0 for a trial that missed the goal. "
    "A straight line was fitted to each participant's trials, and its change from their first trial to their last "
    "was tested across participants by t-test, with Holm's correction over the whole study and its phases."
)
_GROUP_METHODS = (
    " Groups were compared on each participant's mean and change by Welch's t-test, likewise corrected."
)
_ANSWERS = {
    ROSE: "Routes became more direct over the study",
    FELL: "Routes became less direct over the study",
    UNCHANGED: "Routes did not change significantly over the study",
    MAYBE_STOPPING: "Routes ended more direct, but stopping on doing well could explain that",
}


def behaviour_passage(tables: Tables) -> Passage:
    whole, *phases = tables["learning"].to_dict("records")
    pairs = tables["learning_groups"].to_dict("records") if "learning_groups" in tables else []
    sentences = [
        _change(whole),
        *(_pair(row) for row in pairs if not row["phase"] or is_significant(row)),
        *map(_change, phases),
    ]
    return Passage(
        "behaviour", behaviour_answer(tables), sentences, _METHODS + (_GROUP_METHODS if pairs else "")
    )


def behaviour_answer(tables: Tables) -> str:
    whole = tables["learning"].iloc[0].to_dict()
    if is_missing(whole["p"]):
        return f"Learning has no test: {whole['undefined']}."
    answer = f"{_ANSWERS[whole['verdict']]} (path efficiency changed by {number(whole['change'])})"
    pairs = tables["learning_groups"].to_dict("records") if "learning_groups" in tables else []
    if columns := dict.fromkeys(row["column"] for row in pairs if is_significant(row)):
        return f"{answer}, and differed by {joined(columns)}."
    return f"{answer}."


def _where(row: Row) -> str:
    return f"In {row['phase']}" if row["phase"] else "Over the whole study"


def _change(row: Row) -> str:
    if is_missing(row["p"]):
        return f"{_where(row)}, path efficiency has no test of change: {row['undefined']}."
    verb = ROSE if row["verdict"] == MAYBE_STOPPING else row["verdict"]
    sentence = (
        f"{_where(row)}, path efficiency (M = {number(row['mean'])}) {verb} from the first trial to the last "
        f"(change {number(row['change'])}, 95% CI {interval(row['ci_low'], row['ci_high'])}), "
        f"{t_test(row)}{corrected(row)}."
    )
    if row["verdict"] == MAYBE_STOPPING:
        sentence += (
            f" But participants had {row['fewest_trials']:,.0f} to {row['most_trials']:,.0f} trials, and the first "
            "half of them showed no significant rise, so stopping on doing well could explain it."
        )
    return sentence


def _pair(row: Row) -> str:
    subject = "mean path efficiency" if row["measure"] == "mean" else "the change in path efficiency"
    return f"{_where(row)}, {welch_result(subject, row)}."
