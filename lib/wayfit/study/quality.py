"""The quality table: everything that was cut, merged or left out, and what was done about it."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd

from wayfit.study.lookup import cannot_reach_goal, choices_by_trial, in_goal, moves_without_a_door
from wayfit.study.names import folded, without_decimals
from wayfit.study.study import NO_GOAL, Study
from wayfit.tables.copies import COPY_MARK
from wayfit.tables.notices import notice_rows

FEWEST_MOVES_ALIKE = 50


class Remark(Enum):
    """A problem, the action taken, and what its `count` counts. Each `Notice` has the one of its name."""

    ENCODING = ("file is not UTF-8", "check its names, and set `encoding` if they are garbled", "files")
    SHEET_NOT_READ = ("sheet might hold more of a table", "not read", "sheets")
    HIDDEN_ROWS = ("sheet has hidden rows", "read like the others", "rows")
    FILE_NOT_MATCHED = ("file nearly matches the pattern", "not read", "files")
    NOT_A_TRIAL = ("row is no part of a trial", "left out", "rows")
    FILTERED = ("row does not fit only_rows", "left out", "rows")
    LEFT_OUT = ("participant named in leave_out", "left out", "rows")
    NO_STEPS = ("trial has no steps or positions", "left out", "trials")
    OUTCOME_NOT_USED = (
        "column may say how trials ended",
        "not used; name it as `rewarded` or `timed_out` under `columns`",
        "columns",
    )
    UNUSED_GOAL = ("goal is in no trial", "ignored", "goals")
    UNUSED_LAYOUT = ("layout is in no trial", "ignored", "layouts")
    RENUMBERED = ("trial numbers start again", "renumbered from 1 in the order walked", "trials")
    NOTHING_SCORED = ("participant has no scored choice", "left out", "participants")
    LACKS_PHASE = ("participant lacks a phase", "fitted where there is data", "phases")
    SIMILAR_NAME = ("name is nearly another's", "kept as two participants", "participants")
    SAME_WALKS = (
        "every walk is the same as another participant's",
        "kept as two participants",
        "participants",
    )
    STEP_GAP = ("steps are missing", "move across the gap not scored; no excessive distance", "gaps")
    NO_POSITION = ("position is missing", "row left out", "rows")
    UNLIKELY = ("position is below least_likelihood", "row left out", "rows")
    NO_ZONE = ("sample is in no zone", "row left out", "rows")
    JUMP = ("position is a jump that nothing could walk", "row left out", "rows")
    OUTSIDE = ("position is far outside the maze", "row left out", "rows")
    PAST_RIM = ("position is just outside the maze", "put in the nearest room", "rows")
    BEYOND_WALL = ("position is just through a wall", "kept on the walker's side", "rows")
    BOUNDARY_NOISE = ("crossing of a boundary is within the noise", "no move", "crossings")
    FILLED_IN = ("room was crossed between two samples", "filled in", "visits")
    GUESSED = ("move was guessed across a gap", "teaches but is not scored; no excessive distance", "moves")
    REPEATED = ("same room on several rows in a row", "merged into one visit", "rows")
    NOT_REWARDED = (
        "walk enters the goal, but the log says unrewarded",
        "no reward; no excessive distance",
        "trials",
    )
    REWARDED_ELSEWHERE = (
        "walk misses the goal, but the log says rewarded",
        "last moves guessed: they teach but are not scored; no excessive distance",
        "moves",
    )
    OVERSHOOT = ("walk goes on past the goal", "cut at the first arrival", "visits")
    STARTS_IN_GOAL = ("trial starts in the goal", "no choices and no excessive distance", "trials")
    ONE_ROOM = ("trial has only one room", "no choices and no excessive distance", "trials")
    UNFINISHED = ("trial never reaches the goal", "fitted without a reward; no excessive distance", "trials")
    UNREACHABLE = ("no way leads from the start to the goal", "fitted, but the map cannot help", "trials")
    NO_GOAL = ("trial has no goal", "not scored", "trials")
    NO_DOOR = ("move with no door", "not scored; traces cleared; no excessive distance", "moves")
    NO_DOOR_PAST_GOAL = ("move with no door", "cut with the rest of the walk past the goal", "moves")

    def __init__(self, problem: str, action: str, unit: str) -> None:
        self.problem, self.action, self.unit = problem, action, unit

    def about(self, subjects: pd.DataFrame, count: Any = 1, detail: Any = "") -> pd.DataFrame:
        """A row for each of these participants or trials, for `in_words`."""
        return notice_rows(self.name, subjects, count, detail)


def quality_table(study: Study, from_reading: Iterable[pd.DataFrame | None] = ()) -> pd.DataFrame:
    """What reading changed, and all in the study itself that the analysis passes over."""
    remarks = [
        *from_reading,
        *_incomplete_trials(study),
        _doorless(study),
        *_participants(study),
        *_unused(study),
    ]
    return in_words(pd.concat(remarks, ignore_index=True))


def in_words(notices: pd.DataFrame) -> pd.DataFrame:
    """participant, phase, trial, problem, action, count, detail."""
    words = {
        part: notices["notice"].map({remark.name: getattr(remark, part) for remark in Remark}).astype(str)
        for part in ("problem", "action")
    }
    return notices.assign(**words)[["participant", "phase", "trial", "problem", "action", "count", "detail"]]


def similar_names(names: pd.Index) -> np.ndarray:
    """Those that are another's but for case, spacing, decimals, `sub-` or the mark of a copied file."""
    plain = without_decimals(names).map(lambda name: folded(COPY_MARK.sub("", name).removeprefix("sub-")))
    return plain.duplicated(keep=False)


def _doorless(study: Study) -> pd.DataFrame:
    rooms, visit = study.maze.rooms, moves_without_a_door(study)
    trial = np.searchsorted(study.first_visit, visit, side="right") - 1
    detail = "from " + rooms[study.visits[visit]] + " to " + rooms[study.visits[visit + 1]]
    return Remark.NO_DOOR.about(study.trials.iloc[trial], detail=detail)


def _incomplete_trials(study: Study) -> list[pd.DataFrame]:
    trials = study.trials
    has_goal, probe = (trials["goal"] != NO_GOAL).to_numpy(), (trials["kind"] == "probe").to_numpy()
    arrives = in_goal(study, np.arange(len(trials)), study.visits[study.first_visit[1:] - 1]) & ~probe
    still = trials["n_visits"].to_numpy() == 1
    return [
        Remark.STARTS_IN_GOAL.about(trials[still & arrives]),
        Remark.ONE_ROOM.about(trials[still & has_goal & ~arrives]),
        Remark.UNFINISHED.about(trials[~still & has_goal & ~arrives & ~probe]),
        Remark.UNREACHABLE.about(trials[cannot_reach_goal(study)]),
        Remark.NO_GOAL.about(trials[~has_goal]),
    ]


def _participants(study: Study) -> list[pd.DataFrame]:
    people = pd.DataFrame({"participant": study.participants}, dtype=str)
    scored = np.add.reduceat(choices_by_trial(study), study.first_trial[:-1]) > 0
    sizes = study.trials.groupby(["participant", "phase"], observed=False).size()
    lacking = sizes[sizes == 0].index.to_frame(index=False)
    walks = pd.Series(
        [each.tobytes() for each in np.split(study.visits, study.first_visit[study.first_trial[1:-1]])]
    )
    long = np.diff(study.first_visit[study.first_trial]) > FEWEST_MOVES_ALIKE
    return [
        Remark.NOTHING_SCORED.about(people[~scored]),
        Remark.LACKS_PHASE.about(lacking[lacking["participant"].isin(people.loc[scored, "participant"])]),
        Remark.SIMILAR_NAME.about(people[similar_names(pd.Index(study.participants))]),
        Remark.SAME_WALKS.about(people[walks.duplicated(keep=False) & long & scored]),
    ]


def _unused(study: Study) -> list[pd.DataFrame]:
    remarks = []
    for remark, column, known in (
        (Remark.UNUSED_GOAL, "goal", pd.Index(study.goals["goal"].unique())),
        (Remark.UNUSED_LAYOUT, "layout", study.maze.layouts),
    ):
        unused = known.difference(study.trials[column].unique().astype(str), sort=False)
        remarks.append(remark.about(unused.to_frame(name="name"), detail=unused))
    return remarks
