"""The user's table of steps, with every column that a trial has, and its names checked against the maze."""

import re

import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.columns import FACTOR, HINTS, header_names, row_columns, trial_columns
from wayfit.study.maze import Maze
from wayfit.study.names import check_labels, constant, find, look_up, renamed, tidied, with_blanks
from wayfit.study.order import restarts_in_blocks
from wayfit.study.study import KINDS, NO_GOAL, ONLY_PHASE
from wayfit.study.trial_table import TrialTable
from wayfit.tables.logs import drop_other_screens, leave_out, read_logs
from wayfit.tables.missing import is_missing
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems, cell, listed
from wayfit.tables.read import Column, convert_cells, is_blank

_LIKE_AN_OUTCOME = re.compile(
    r"reward|success|found|reached|timed?.?out|outcome|completed|escaped", re.IGNORECASE
)


def read_steps(data: Data, notices: Notices) -> pd.DataFrame:
    """The rows of everyone who is analysed, with `block` only where it orders the trials."""
    if data.steps is None:
        raise InputError("There are no walks to read: give `steps`.")
    of_rows, columns, names = row_columns(data), trial_columns(data), header_names(data)
    trials = None if data.trials is None else TrialTable.read(data, notices)
    # Many logs have a column called block that says nothing of order.
    elsewhere = {*(trials.columns if trials else []), *([] if "block" in names else ["block"])}
    steps = read_logs(
        data.steps,
        [*columns, *of_rows, *(trials.other_columns() if trials else [])],
        {**names, **(trials.other_names() if trials else {})},
        data,
        notices,
        title="steps",
        elsewhere=elsewhere,
        hints=HINTS,
    )
    steps = _without_other_rows(steps, of_rows, notices)
    if trials:
        named = "participant" in steps
        steps = trials.join(steps, notices)
        steps = steps if named else leave_out(steps, data.leave_out, notices, steps.attrs["left_out"])
    if not {"rewarded", "timed_out"} & {*steps, *data.columns}:
        for header in filter(_LIKE_AN_OUTCOME.search, steps.attrs["all_headers"]):
            notices.add(Notice.OUTCOME_NOT_USED, header.strip())

    steps = convert_cells(steps, [column for column in [*columns, *of_rows] if column.name != "block"])
    clock = "time" if "time" in steps else "step"
    if clock not in steps:
        steps["step"] = steps["row"] if "next_room" in steps else 0
    if "block" in steps and "block" not in names and not restarts_in_blocks(steps, clock):
        del steps["block"]
    return convert_cells(steps, [column for column in columns if column.name == "block"])


def _without_other_rows(steps: pd.DataFrame, of_rows: list[Column], notices: Notices) -> pd.DataFrame:
    if "path" in steps:
        return drop_other_screens(steps, ["path"], notices)
    essential = [column.name for column in of_rows if column.name in steps and column.name != "guessed"]
    # A clock may run through the instructions too, but those have no trial.
    if "trial" in steps and (no_trial := is_blank(steps, "trial")).any():
        for clock in {"step", "time"} & set(essential):
            steps[clock] = steps[clock].mask(no_trial)
    return drop_other_screens(steps, essential, notices)


def name_trials(steps: pd.DataFrame, maze: Maze, goals: pd.DataFrame, data: Data, problems: Problems) -> None:
    """Give `steps` all the categorical columns of `Study.trials`. Its phases are not yet crossed with any factor."""
    factors = [column for column in steps if column.startswith(FACTOR)]
    for column in ("phase", "environment", "layout", "kind", *factors):
        intended = data.phases if column == "phase" else []
        steps[column] = (
            tidied(with_blanks(steps[column], intended)) if column in steps else constant("", len(steps))
        )
        if column not in ("layout", "kind"):
            check_labels(steps, column, problems, intended)
    steps["participant"] = tidied(steps["participant"])
    if steps["phase"].cat.categories.tolist() == [""]:
        steps["phase"] = constant(ONLY_PHASE, len(steps))
    if data.phases:
        what = "one of `data.phases`" + (", which lists the phase column's values" if factors else "")
        _code(steps, "phase", pd.Index(data.phases, dtype=str), what, problems)
        if absent := [phase for phase in data.phases if not (steps["phase"] == phase).any()]:
            problems.add(f"`data.phases` names {listed(absent)}, but no step is in that phase.")
    steps["kind"] = renamed(steps["kind"], [kind.lower() or "free" for kind in steps["kind"].cat.categories])
    kinds = "a kind of trial. If the column means something else, set `columns: {kind: null}`. Kinds are"
    _code(steps, "kind", pd.Index(KINDS), kinds, problems)
    _name_layouts(steps, maze, problems)
    _name_goals(steps, maze, goals, problems)


def _code(steps: pd.DataFrame, column: str, known: pd.Index, what: str, problems: Problems) -> None:
    steps[column] = pd.Categorical.from_codes(look_up(steps, column, known, what, problems), known)


def _name_layouts(steps: pd.DataFrame, maze: Maze, problems: Problems) -> None:
    named = steps["layout"].cat.categories.tolist()
    if len(maze.layouts) == 1 and (named == [""] or (len(named) == 1 and maze.layouts[0] == "")):
        steps["layout"] = constant(maze.layouts[0], len(steps))
    elif named == [""]:
        raise InputError(
            f"{steps['file'].iloc[0]} needs a `layout` column, since the doors or goals differ by layout "
            f"({listed(maze.layouts)})."
        )
    elif maze.layouts[0] == "":
        raise InputError(
            f"{steps['file'].iloc[0]} has layouts ({listed(named)}), but the doors and goals have none. Add a `layout` "
            "column to the one that changes, or if neither does, set `columns: {layout: null}` under `data`."
        )
    else:
        _code(steps, "layout", maze.layouts, "a layout of the doors or goals", problems)


def _name_goals(steps: pd.DataFrame, maze: Maze, goals: pd.DataFrame, problems: Problems) -> None:
    known = pd.Index(goals["goal"].unique()) if len(goals) else maze.rooms
    what = (
        "one of `data.goals`"
        if len(goals)
        else "a room. Say where it is in `data.goals`, or use a room's name"
    )
    steps["goal"] = tidied(steps["goal"])
    names = steps["goal"].cat.categories
    nothing = is_missing(names) & (find(names, known) < 0)
    if nothing.all():
        problems.add(
            f"{cell(steps, 0, 'goal')}, and no other trial has a goal either, so there is nothing to fit."
        )
    steps["goal"] = renamed(steps["goal"], names.where(~nothing, NO_GOAL))
    _code(steps, "goal", known.append(pd.Index([NO_GOAL])), what, problems)
