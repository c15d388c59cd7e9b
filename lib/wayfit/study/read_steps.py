"""The user's table of steps, with every column that a trial has, and its names checked against the maze."""

import re
from pathlib import PurePath

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.maze import Maze
from wayfit.study.names import constant, find, in_order, look_up, renamed, tidied
from wayfit.study.quality import Remark
from wayfit.study.study import KINDS, NO_GOAL, ONLY_PHASE
from wayfit.tables.problems import Problems, cell, listed
from wayfit.tables.read import Column, convert_cells, read_cells
from wayfit.tables.results import SOURCE

_HINTS = {
    "participant": 'If each file is one participant, set `participant_from_file: "{participant}"` under `data`.',
    "room": "If the table holds positions (time, x, y), describe them in `positions` under `data`.",
}
_HOW_PROGRAMS_WRITE_NOTHING = ("", "NA", "N/A", "#N/A", "NaN", "nan", "None", "NULL", "null")


def read_steps(data: Data) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows of everyone who is analysed, and the quality table's rows on those who are left out."""
    if data.steps is None:
        raise InputError("There are no walks to read: give `steps`.")
    columns = _columns(data)
    names = {ours: [theirs] for ours, theirs in data.columns.items() if theirs is not None}
    if "layout" in names:
        names["layout"].append("layout")  # the user's name may be for the doors or the goals alone
    try:
        cells = read_cells(data.steps, columns, names, title="steps")
    except InputError as error:
        hints = [
            f"\n  {hint}"
            for absent, hint in _HINTS.items()
            if re.search(f"no column [^.]*`{absent}`", str(error))
        ]
        raise InputError("".join([str(error), *hints])) from None
    if data.participant_from_file is not None:
        files = cells["file"].cat.categories
        cells["participant"] = renamed(
            cells["file"], [_name_in(file, data.participant_from_file) for file in files]
        )

    people = cells["participant"].cat.categories
    if unknown := [name for name in data.leave_out if name not in people]:
        raise InputError(
            f"`data.leave_out` names {listed(unknown)}, but the steps' participants are {listed(in_order(people))}."
        )
    unwanted = cells["participant"].isin(data.leave_out)
    if unwanted.all():
        raise InputError("`data.leave_out` names every participant, so there is nobody to analyse.")
    rows = cells.loc[unwanted, "participant"].astype(str).value_counts().sort_index()
    left_out = Remark.LEFT_OUT.about(rows.index.to_frame(), rows.to_numpy())
    return convert_cells(cells[~unwanted].reset_index(drop=True) if len(rows) else cells, columns), left_out


def name_trials(steps: pd.DataFrame, maze: Maze, goals: pd.DataFrame, data: Data, problems: Problems) -> None:
    """Give `steps` all the categorical columns of `Study.trials`."""
    for column, default in (("phase", ONLY_PHASE), ("environment", ""), ("kind", "")):
        if column not in steps or (steps[column] == "").all():
            steps[column] = constant(default, len(steps))
    for column in ("participant", "phase", "environment"):
        steps[column] = tidied(steps[column])
    for column in ("phase", "environment"):
        _check_labels(steps, column, data.phases if column == "phase" else [], problems)
    if data.phases:
        _code(steps, "phase", pd.Index(data.phases, dtype=str), "one of `data.phases`", problems)
        if absent := [phase for phase in data.phases if not (steps["phase"] == phase).any()]:
            problems.add(f"`data.phases` names {listed(absent)}, but no step is in that phase.")
    steps["kind"] = renamed(steps["kind"], [kind.lower() or "free" for kind in steps["kind"].cat.categories])
    kinds = "a kind of trial. If the column means something else, set `columns: {kind: null}`. Kinds are"
    _code(steps, "kind", pd.Index(KINDS), kinds, problems)
    _name_layouts(steps, maze, problems)
    _name_goals(steps, maze, goals, problems)


def _columns(data: Data) -> list[Column]:
    columns = [Column("participant")] if data.participant_from_file is None else []
    columns += [Column("trial", "integer"), Column("goal", may_be_blank=True)]
    if data.positions is None:
        columns += [Column("step", "number"), Column("room")]
    else:
        columns += [Column("time", "number"), *(Column(axis, "number", may_be_blank=True) for axis in "xy")]
    # Many logs have a column called block that says nothing of order, so it counts only if the config names it.
    if data.columns.get("block") is not None:
        columns.append(Column("block", "number"))
    optional = [
        name for name in ("phase", "layout", "environment", "kind", SOURCE) if data.columns.get(name, name)
    ]
    return columns + [Column(name, required=False, may_be_blank=True) for name in optional]


def _name_in(file: str, template: str) -> str:
    before, after = (re.escape(part).replace(r"\*", "[^/]*") for part in template.split("{participant}"))
    path = PurePath(file)
    for text in (path.with_suffix("").as_posix(), path.as_posix()):
        if match := re.search(f"(?:^|/){before}([^/]+?){after}$", text):
            return match[1]
    raise InputError(f"The name of {file} does not fit `data.participant_from_file`, which is {template!r}.")


def _code(steps: pd.DataFrame, column: str, known: pd.Index, what: str, problems: Problems) -> None:
    steps[column] = pd.Categorical.from_codes(look_up(steps, column, known, what, problems), known)


def _check_labels(steps: pd.DataFrame, column: str, intended: list[str], problems: Problems) -> None:
    """A slip in a phase or environment would quietly make another one."""
    names = steps[column].cat.categories
    if "" in names and len(names) > 1:
        advice = f"but other rows name their {column}. Fill it in on every row"
        problems.add_cells(steps, column, (steps[column] == "").to_numpy(), advice)
    alike = names[names.str.lower().duplicated(keep=False) & ~names.isin(intended)]
    problems.add_rows(
        np.array([(steps[column] == name).argmax() for name in alike]),
        lambda row: (
            f"{cell(steps, row, column)}, one of {listed(alike)}, which differ only in case. Use one spelling."
        ),
        "names",
    )


def _name_layouts(steps: pd.DataFrame, maze: Maze, problems: Problems) -> None:
    named = tidied(steps["layout"]).cat.categories.tolist() if "layout" in steps else [""]
    if len(maze.layouts) == 1 and (named == [""] or (len(named) == 1 and maze.layouts[0] == "")):
        steps["layout"] = constant(maze.layouts[0], len(steps))
    elif "layout" not in steps:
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
    names = steps["goal"].cat.categories
    nothing = names.isin(_HOW_PROGRAMS_WRITE_NOTHING) & (find(names, known) < 0)
    if nothing.all():
        problems.add(
            f"{cell(steps, 0, 'goal')}, and no other trial has a goal either, so there is nothing to fit."
        )
    steps["goal"] = renamed(steps["goal"], names.where(~nothing, NO_GOAL))
    _code(steps, "goal", known.append(pd.Index([NO_GOAL])), what, problems)
