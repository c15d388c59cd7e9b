"""A lab's tables to a checked `Study`."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.limits import MOST_STEPS_OF_A_PARTICIPANT, refuse_past
from wayfit.study.lookup import has_door, in_goal, moves_without_a_door, trial_of_visit, unvisited_rooms
from wayfit.study.names import look_up, tidied
from wayfit.study.order import check_one_value_a_trial, order_rows, order_trials
from wayfit.study.participants import read_participants
from wayfit.study.positions import NOWHERE, rooms_at
from wayfit.study.quality import Remark, quality_table
from wayfit.study.read_maze import A_ROOM, read_maze, rooms_as_goals
from wayfit.study.read_steps import name_trials, read_steps
from wayfit.study.study import NO_GOAL, Study
from wayfit.tables.numbers import MISSING
from wayfit.tables.problems import Problems, cell, place
from wayfit.tables.results import is_simulated

MOST_MOVES_WITHOUT_A_DOOR = 0.01
_TRIAL_COLUMNS = ["participant", "phase", "goal", "environment", "layout", "kind", "trial"]


@dataclass(frozen=True, eq=False)
class StudyReading:
    study: Study
    quality: pd.DataFrame
    """participant, phase, trial, problem, action, count, detail."""
    participants: pd.DataFrame | None
    """participant, column, group, value: see `wayfit.study.participants`."""


def read_study(data: Data) -> StudyReading:
    """Read and check all that `data` names. Each of its tables is a path, a pattern or a DataFrame."""
    problems = Problems()
    with problems.gathering():
        maze, goals = read_maze(data)
    with problems.gathering():
        steps, left_out = read_steps(data)
    with problems.gathering():
        participants = None if data.participants is None else read_participants(data)
    problems.stop_if_any()

    with problems.gathering():
        name_trials(steps, maze, goals, data, problems)
    if data.positions is None:
        room = look_up(steps, "room", maze.rooms, A_ROOM, problems)
    else:
        problems.stop_if_any()
        room = rooms_at(steps, maze, data, problems)
    problems.stop_if_any()

    clock = "step" if data.positions is None else "time"
    first_rows, trial = order_trials(steps, steps[clock].to_numpy(), data.phases)
    check_one_value_a_trial(steps, first_rows, trial, problems)
    rows = order_rows(trial, steps[clock].to_numpy())
    rows, lost = rows[room[rows] != NOWHERE], rows[room[rows] == NOWHERE]
    _check_ties(steps, clock, rows, trial, room, problems)
    if len(goals):
        _check_goals_exist(first_rows, goals, problems)
    problems.stop_if_any()

    trials = first_rows.assign(trial=first_rows["number"], goal=tidied(first_rows["goal"]))[_TRIAL_COLUMNS]
    trials.attrs = {}
    if not len(goals):
        goals = rooms_as_goals(trials["goal"].cat.categories.drop(NO_GOAL, errors="ignore"), maze)
    simulated = is_simulated(steps)
    goals_known = simulated if data.goals_known is None else data.goals_known
    study = Study(maze, goals, trials, room[rows], simulated, goals_known=goals_known)
    study = _keeping(study, trial[rows], np.ones(len(rows), bool))
    remarks = [left_out, _renumbered(first_rows), Remark.NO_POSITION.counted(trials, trial[lost])]

    # Standing still is what a position log is made of, so there it is neither a move nor worth a remark.
    repeated = _repeats(study, by_own_door=data.positions is None)
    if data.positions is None:
        remarks.append(Remark.REPEATED.counted(study.trials, trial_of_visit(study)[repeated]))
    study, rows = _keeping(study, trial_of_visit(study), ~repeated), rows[~repeated]
    late = _past_the_goal(study)
    if late.any():
        doorless = moves_without_a_door(study)
        remarks.append(Remark.OVERSHOOT.counted(study.trials, trial_of_visit(study)[late]))
        remarks.append(Remark.NO_DOOR_PAST_GOAL.on_moves(study, doorless[late[doorless + 1]]))
        study, rows = _keeping(study, trial_of_visit(study), ~late), rows[~late]

    _check_placeholders(study)
    _check_longest_walker(study)
    _check_moves(study, steps, rows, from_positions=data.positions is not None)
    return StudyReading(study, quality_table(study, remarks), participants)


def _keeping(study: Study, trial: np.ndarray, keep: np.ndarray) -> Study:
    """The study with only these visits, and without the trials that then have none."""
    trials = study.trials.assign(n_visits=np.bincount(trial[keep], minlength=len(study.trials)))
    if not trials["n_visits"].all():
        trials = trials[trials["n_visits"] > 0].reset_index(drop=True)
        for column in ("participant", "phase", "goal", "environment"):
            trials[column] = trials[column].cat.remove_unused_categories()
    return replace(study, trials=trials, visits=study.visits[keep])


def _repeats(study: Study, *, by_own_door: bool) -> np.ndarray:
    trial, room = trial_of_visit(study), study.visits
    repeated = np.r_[False, (room[1:] == room[:-1]) & (trial[1:] == trial[:-1])]
    if by_own_door:
        layout = study.trials["layout"].cat.codes.to_numpy()[trial[repeated]]
        repeated[repeated] = ~has_door(study.maze, room[repeated], room[repeated], layout)
    return repeated


def _past_the_goal(study: Study) -> np.ndarray:
    trial = trial_of_visit(study)
    arrives = in_goal(study, trial, study.visits) & (study.trials["kind"] != "probe").to_numpy()[trial]
    arrivals_before = np.cumsum(arrives, dtype=np.int32) - arrives
    return arrivals_before > arrivals_before[study.first_visit[:-1]][trial]


def _renumbered(first_rows: pd.DataFrame) -> pd.DataFrame:
    changed = first_rows.loc[first_rows["number"] != first_rows["trial"], "participant"].value_counts(
        sort=False
    )
    return Remark.RENUMBERED.about(changed[changed > 0].index.to_frame(), changed[changed > 0].to_numpy())


def _check_ties(
    steps: pd.DataFrame, clock: str, rows: np.ndarray, trial: np.ndarray, room: np.ndarray, problems: Problems
) -> None:
    tied = (np.diff(steps[clock].to_numpy()[rows]) == 0) & (np.diff(trial[rows]) == 0)
    advice = (
        "Remove the copy, or if trial numbers start again in each session or block, number those in a column "
        "and name it: `columns: {block: Session}`."
    )
    if clock == "time":
        tied &= np.diff(room[rows]) != 0
        advice = (
            f"They are in different rooms, so their order matters: use a finer time, or the frame. {advice}"
        )

    def describe(at: int) -> str:
        first, second = rows[at], rows[at + 1]
        return (
            f"{place(steps, first)} and {place(steps, second)} are both participant "
            f"{steps['participant'].iloc[first]}, trial {steps['trial'].iloc[first]}, "
            f"{clock} {steps[clock].iloc[first]:.15g}."
        )

    if tied.any():
        problems.add_rows(np.flatnonzero(tied), describe)
        problems.add(advice)


def _check_goals_exist(first_rows: pd.DataFrame, goals: pd.DataFrame, problems: Problems) -> None:
    pairs = first_rows[first_rows["goal"] != NO_GOAL].drop_duplicates(["goal", "layout"])
    wanted, placed = (
        pd.MultiIndex.from_frame(table[["goal", "layout"]].astype(str)) for table in (pairs, goals)
    )
    problems.add_rows(
        np.flatnonzero(~wanted.isin(placed)),
        lambda row: (
            f"{cell(pairs, row, 'goal')}, to which `data.goals` gives no room in layout {pairs['layout'].iloc[row]}."
        ),
        "goals",
    )


def _check_placeholders(study: Study) -> None:
    """A wall written as NA would add a door that nobody takes, and so change every likelihood in its room."""
    rooms = unvisited_rooms(study).difference(study.goals["room"], sort=False)
    placeholder = rooms.str.lower().isin([*MISSING, "-"]) | rooms.str.fullmatch(r"#[A-Z/0]+[!?]")
    if placeholder.any():
        raise InputError(
            f"The doors name a room {rooms[placeholder][0]!r} that no walk visits, which looks like a missing "
            "value. List only the doors that exist, or give the room another name."
        )


def _check_longest_walker(study: Study) -> None:
    lengths = np.diff(study.first_visit[study.first_trial])
    refuse_past(
        MOST_STEPS_OF_A_PARTICIPANT,
        int(lengths.max()),
        f"steps of participant {study.participants[lengths.argmax()]}",
        "Check that the participant column names people, or use larger rooms.",
    )


def _check_moves(study: Study, steps: pd.DataFrame, rows: np.ndarray, *, from_positions: bool) -> None:
    wrong, moves = moves_without_a_door(study), len(study.visits) - len(study.trials)
    if len(wrong) <= MOST_MOVES_WITHOUT_A_DOOR * moves:
        return
    maze, visits = study.maze, study.visits
    layout = study.trials["layout"].cat.codes.to_numpy()[trial_of_visit(study)]
    if has_door(maze, visits[wrong + 1], visits[wrong], layout[wrong]).mean() > 0.5:
        cause = (
            "Most go against a listed door: if doors open both ways, set `two_way_doors: true` under `data`."
        )
    elif from_positions:
        cause = (
            "Check `data.positions` and the maze. A log with too few samples, or diagonal walks, skips rooms."
        )
    else:
        cause = "The maze or the rooms' numbering is probably wrong: from 0 instead of 1, say, or by columns."
    problems = Problems()
    problems.add(
        f"{len(wrong):,} of {moves:,} moves ({len(wrong) / moves:.1%}) have no door, and at most "
        f"{MOST_MOVES_WITHOUT_A_DOOR:.0%} may. {cause}"
    )

    def describe(visit: int) -> str:
        name = maze.layouts[layout[visit]]
        return (
            f"{place(steps, rows[visit + 1])}: no door leads from room {maze.rooms[visits[visit]]} to "
            f"{maze.rooms[visits[visit + 1]]}{f' in layout {name}' if name else ''}."
        )

    problems.add_rows(wrong, describe, "moves")
    problems.stop_if_any()
