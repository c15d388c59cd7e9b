"""The quality table: everything that was cut, merged or left out, and what was done about it."""

from collections.abc import Iterable
from enum import Enum
from typing import Any

import numpy as np
import pandas as pd

from wayfit.study.lookup import in_goal, moves_without_a_door
from wayfit.study.names import without_decimals
from wayfit.study.study import NO_GOAL, Study

COLUMNS = {
    "participant": "str",
    "phase": "str",
    "trial": "Int64",
    "problem": "str",
    "action": "str",
    "count": "int64",
    "detail": "str",
}


class Remark(Enum):
    """A problem, the action taken, and what its `count` counts."""

    LEFT_OUT = ("participant named in leave_out", "left out", "rows")
    RENUMBERED = ("trial numbers start again", "renumbered from 1 in the order walked", "trials")
    LACKS_PHASE = ("participant lacks a phase", "fitted where there is data", "phases")
    SIMILAR_NAME = (
        "name is another's but for its case or decimals",
        "kept as two participants",
        "participants",
    )
    NO_POSITION = ("position is missing", "row left out", "rows")
    REPEATED = ("same room on several rows in a row", "merged into one visit", "rows")
    OVERSHOOT = ("walk goes on past the goal", "cut at the first arrival", "visits")
    STARTS_IN_GOAL = ("trial starts in the goal", "no choices and no excessive distance", "trials")
    ONE_ROOM = ("trial has only one room", "no choices and no excessive distance", "trials")
    UNFINISHED = ("trial never reaches the goal", "fitted without a reward; no excessive distance", "trials")
    NO_GOAL = ("trial has no goal", "not scored", "trials")
    NO_DOOR = ("move with no door", "not scored; traces cleared; no excessive distance", "moves")
    NO_DOOR_PAST_GOAL = ("move with no door", "cut with the rest of the walk past the goal", "moves")

    def __init__(self, problem: str, action: str, unit: str) -> None:
        self.problem, self.action, self.unit = problem, action, unit

    def about(self, subjects: pd.DataFrame, count: Any = 1, detail: Any = "") -> pd.DataFrame:
        """A row of the quality table for each of these participants or trials."""
        rows = subjects.reindex(columns=["participant", "phase", "trial"]).reset_index(drop=True)
        rows = rows.assign(problem=self.problem, action=self.action, count=count, detail=detail)
        return rows.astype(COLUMNS).fillna({"phase": ""})

    def counted(self, trials: pd.DataFrame, trial: np.ndarray) -> pd.DataFrame:
        """A row for each trial whose position is in `trial`, with how often it is."""
        counts = np.bincount(trial, minlength=len(trials))
        return self.about(trials[counts > 0], counts[counts > 0])

    def on_moves(self, study: Study, visit: np.ndarray) -> pd.DataFrame:
        """A row for the move that follows each of these positions in `study.visits`."""
        rooms, trial = study.maze.rooms, np.searchsorted(study.first_visit, visit, side="right") - 1
        detail = "from " + rooms[study.visits[visit]] + " to " + rooms[study.visits[visit + 1]]
        return self.about(study.trials.iloc[trial], detail=detail)


def quality_table(study: Study, from_reading: Iterable[pd.DataFrame] = ()) -> pd.DataFrame:
    """What reading changed, and all in the study itself that the analysis passes over."""
    doorless = Remark.NO_DOOR.on_moves(study, moves_without_a_door(study))
    remarks = [*from_reading, *_incomplete_trials(study), doorless, *_participants(study)]
    return pd.concat(remarks, ignore_index=True)


def _incomplete_trials(study: Study) -> list[pd.DataFrame]:
    trials = study.trials
    has_goal, probe = (trials["goal"] != NO_GOAL).to_numpy(), (trials["kind"] == "probe").to_numpy()
    arrives = in_goal(study, np.arange(len(trials)), study.visits[study.first_visit[1:] - 1]) & ~probe
    still = trials["n_visits"].to_numpy() == 1
    return [
        Remark.STARTS_IN_GOAL.about(trials[still & arrives]),
        Remark.ONE_ROOM.about(trials[still & has_goal & ~arrives]),
        Remark.UNFINISHED.about(trials[~still & has_goal & ~arrives & ~probe]),
        Remark.NO_GOAL.about(trials[~has_goal]),
    ]


def _participants(study: Study) -> list[pd.DataFrame]:
    people = pd.DataFrame({"participant": study.participants}, dtype=str)
    sizes = study.trials.groupby(["participant", "phase"], observed=False).size()
    lacking = sizes[sizes == 0].index.to_frame(index=False)
    return [
        Remark.LACKS_PHASE.about(lacking[lacking["participant"].isin(study.participants)]),
        Remark.SIMILAR_NAME.about(
            people[without_decimals(pd.Index(study.participants)).str.lower().duplicated(keep=False)]
        ),
    ]
