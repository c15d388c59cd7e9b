"""A lab's tables to a checked `Study`."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.columns import FACTOR
from wayfit.study.factors import cross_factors
from wayfit.study.limits import MOST_STEPS_OF_A_PARTICIPANT, refuse_past
from wayfit.study.lookup import (
    cannot_reach_goal,
    has_door,
    in_goal,
    moves_without_a_door,
    trial_of_visit,
    unvisited_rooms,
)
from wayfit.study.maze import Maze
from wayfit.study.names import tidied
from wayfit.study.order import check_one_value_a_trial, order_rows, order_trials
from wayfit.study.outcomes import apply_outcomes, stated_outcomes
from wayfit.study.read_maze import read_maze, rooms_as_goals
from wayfit.study.read_steps import name_trials, read_steps
from wayfit.study.slips import check_column_names, check_rooms, check_unused
from wayfit.study.study import NO_GOAL, Study
from wayfit.study.visits import Visits, code_rooms, spread_paths, visits_of_rows
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems, cell, place
from wayfit.tables.results import is_simulated
from wayfit.tracks.causes import likely_cause
from wayfit.tracks.walks import visits_of_tracks
from wayfit.tracks.zones import visits_of_zones

MOST_MOVES_WITHOUT_A_DOOR = 0.01
_TRIAL_COLUMNS = ["participant", "phase", "goal", "environment", "layout", "kind", "trial"]


def assemble_study(data: Data, notices: Notices) -> Study:
    """Each of `data`'s tables is a path, a pattern or a DataFrame. What is changed or noticed goes to `notices`."""
    maze, goals, steps = _read_tables(data, notices)
    clock = "time" if "time" in steps else "step"
    first_rows, trial_of_row = order_trials(steps, steps[clock].to_numpy(), data.phases)
    factors = [name for name in steps if name.startswith(FACTOR)]
    check_one_value_a_trial(
        steps, first_rows, trial_of_row, ["goal", "layout", "environment", "kind", *factors]
    )
    design = _design(first_rows, maze, goals, notices)
    simulated = is_simulated(steps)
    design = replace(
        design, simulated=simulated, goals_known=simulated if data.goals_known is None else data.goals_known
    )
    rewarded = stated_outcomes(steps, trial_of_row, len(first_rows))

    rows = order_rows(trial_of_row, steps[clock].to_numpy())
    trial = trial_of_row[rows]
    del trial_of_row
    if data.has_positions:
        visits, sample = visits_of_tracks(steps, rows, trial, design, data, notices)
        design = replace(design, track_sample=sample)
    elif data.zones:
        visits = visits_of_zones(steps, rows, trial, design, data, notices)
    else:
        visits = _without_repeats(design, visits_of_rows(steps, rows, trial, design.trials, notices), notices)
    visits = _up_to_the_goal(design, apply_outcomes(design, visits, rewarded, notices), notices)
    study = _with_visits(design, visits, notices)

    _check_names(study)
    _check_longest_walker(study)
    _check_moves(study, steps, visits.row, lambda: likely_cause(steps, rows, trial, design, data))
    _check_reach(study)
    return study


def _read_tables(data: Data, notices: Notices) -> tuple[Maze, pd.DataFrame, pd.DataFrame]:
    problems = Problems()
    with problems.gathering():
        maze, goals = read_maze(data, notices)
    with problems.gathering():
        steps = read_steps(data, notices)
    problems.stop_if_any()
    # The participants table is read later, and may be the only one to name its people.
    check_column_names({**data.columns, "participant": None}, notices, problems)
    if "path" in steps:
        steps = spread_paths(steps, maze)
    with problems.gathering():
        name_trials(steps, maze, goals, data, problems)
    if "room" in steps:
        code_rooms(steps, maze, problems)
    problems.stop_if_any()
    return maze, goals, steps


def _design(first_rows: pd.DataFrame, maze: Maze, goals: pd.DataFrame, notices: Notices) -> Study:
    """The study before its walks."""
    phase, levels = cross_factors(first_rows)
    trials = first_rows.assign(trial=first_rows["number"], goal=tidied(first_rows["goal"]), phase=phase)
    trials = trials[_TRIAL_COLUMNS]
    trials.attrs = {}
    changed = first_rows.loc[first_rows["number"] != first_rows["trial"], "participant"].value_counts(
        sort=False
    )
    notices.about(Notice.RENUMBERED, changed[changed > 0].index.to_frame(), changed[changed > 0].to_numpy())
    if len(goals):
        _check_goals_exist(first_rows, goals)
    else:
        goals = rooms_as_goals(trials["goal"].cat.categories.drop(NO_GOAL, errors="ignore"), maze)
    return Study(maze, goals, trials, np.zeros(0, np.int32), factor_levels=levels)


def _without_repeats(design: Study, visits: Visits, notices: Notices) -> Visits:
    trial, room = visits.trial, visits.room
    repeated = np.r_[False, (room[1:] == room[:-1]) & (trial[1:] == trial[:-1])]
    if not repeated.any():
        return visits
    layout = design.trials["layout"].cat.codes.to_numpy()[trial[repeated]]
    repeated[repeated] = ~has_door(design.maze, room[repeated], room[repeated], layout)
    notices.by_trial(
        Notice.REPEATED, design.trials, np.bincount(trial[repeated], minlength=len(design.trials))
    )
    # A gap within a stay still hides some of the walk.
    guessed = np.logical_or.reduceat(visits.guessed, np.flatnonzero(~repeated))
    return visits.take(~repeated)._replace(guessed=guessed)


def _up_to_the_goal(design: Study, visits: Visits, notices: Notices) -> Visits:
    trials, trial, room = design.trials, visits.trial, visits.room
    arrives = in_goal(design, trial, room) & (trials["kind"] != "probe").to_numpy()[trial]
    arrivals_before = np.cumsum(arrives, dtype=np.int32) - arrives
    first = np.minimum(np.searchsorted(trial, np.arange(len(trials))), len(trial) - 1)
    late = arrivals_before > arrivals_before[first][trial]
    if not late.any():
        return visits
    notices.by_trial(Notice.OVERSHOOT, trials, np.bincount(trial[late], minlength=len(trials)))
    at = np.flatnonzero(late)
    at = at[~has_door(design.maze, room[at - 1], room[at], trials["layout"].cat.codes.to_numpy()[trial[at]])]
    ends = "from " + design.maze.rooms[room[at - 1]] + " to " + design.maze.rooms[room[at]]
    notices.about(Notice.NO_DOOR_PAST_GOAL, trials.iloc[trial[at]], detail=ends)
    return visits.take(~late)


def _with_visits(design: Study, visits: Visits, notices: Notices) -> Study:
    """Without the trials that have none."""
    trials = design.trials.assign(n_visits=np.bincount(visits.trial, minlength=len(design.trials)))
    if not trials["n_visits"].all():
        notices.about(Notice.NO_STEPS, trials[trials["n_visits"] == 0])
        trials = trials[trials["n_visits"] > 0].reset_index(drop=True)
        for column in ("participant", "phase", "goal", "environment"):
            trials[column] = trials[column].cat.remove_unused_categories()
    guessed = visits.guessed if visits.guessed.any() else visits.guessed[:0]
    return replace(design, trials=trials, visits=visits.room.astype(np.int32, copy=False), guessed=guessed)


def _check_goals_exist(first_rows: pd.DataFrame, goals: pd.DataFrame) -> None:
    pairs = first_rows[first_rows["goal"] != NO_GOAL].drop_duplicates(["goal", "layout"])
    wanted, placed = (
        pd.MultiIndex.from_frame(table[["goal", "layout"]].astype(str)) for table in (pairs, goals)
    )
    problems = Problems()
    problems.add_rows(
        np.flatnonzero(~wanted.isin(placed)),
        lambda row: (
            f"{cell(pairs, row, 'goal')}, to which `data.goals` gives no room in layout {pairs['layout'].iloc[row]}."
        ),
        "goals",
    )
    problems.stop_if_any()


def _check_names(study: Study) -> None:
    problems = Problems()
    check_rooms(
        unvisited_rooms(study).difference(study.goals["room"], sort=False), study.maze.rooms, problems
    )
    for column, known in (("goal", pd.Index(study.goals["goal"].unique())), ("layout", study.maze.layouts)):
        used = pd.Index(study.trials[column].unique().astype(str))
        check_unused(column, known.difference(used, sort=False), used, problems)
    problems.stop_if_any()


def _check_longest_walker(study: Study) -> None:
    lengths = np.diff(study.first_visit[study.first_trial])
    refuse_past(
        MOST_STEPS_OF_A_PARTICIPANT,
        int(lengths.max()),
        f"steps of participant {study.participants[lengths.argmax()]}",
        "Check that the participant column names people, or use larger rooms.",
    )


def _check_reach(study: Study) -> None:
    hopeless = cannot_reach_goal(study)
    if hopeless.any() and hopeless[study.trials["goal"] != NO_GOAL].all():
        first = int(hopeless.argmax())
        start = study.maze.rooms[study.visits[study.first_visit[first]]]
        raise InputError(
            f"No trial can reach its goal: no way leads from room {start} "
            f"to {study.trials['goal'].iloc[first]}, for one. Check the doors or walls, and the goals' rooms."
        )


def _check_moves(
    study: Study, steps: pd.DataFrame, rows: np.ndarray, cause_in_tracks: Callable[[], str | None]
) -> None:
    wrong, moves = moves_without_a_door(study), len(study.visits) - len(study.trials)
    if len(study.guessed):
        wrong = wrong[~study.guessed[wrong + 1]]  # a gap explains these
    if len(wrong) <= MOST_MOVES_WITHOUT_A_DOOR * moves:
        return
    maze, visits = study.maze, study.visits
    layout = study.trials["layout"].cat.codes.to_numpy()[trial_of_visit(study)]
    if has_door(maze, visits[wrong + 1], visits[wrong], layout[wrong]).mean() > 0.5:
        cause = (
            "Most go against a listed door: if doors open both ways, set `two_way_doors: true` under `data`."
        )
    else:
        cause = cause_in_tracks() or (
            "The maze or the rooms' numbering is probably wrong: from 0 instead of 1, say, or by columns."
        )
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
