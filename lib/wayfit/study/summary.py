"""A few lines on what was read, and on what was cut, merged or left out."""

import numpy as np
import pandas as pd

from wayfit.study.lookup import has_door, moves_without_a_door, trial_of_visit, unvisited_rooms
from wayfit.study.quality import Remark
from wayfit.study.study import NO_GOAL, Study
from wayfit.tables.problems import listed

MOST_PHASES_SHOWN = 12


def summarise_study(study: Study, quality: pd.DataFrame, participants: pd.DataFrame) -> str:
    maze, trials = study.maze, study.trials.assign(choices=choices_by_trial(study))
    goals = trials.loc[trials["goal"] != NO_GOAL, "goal"].nunique()
    lines = [
        f"{'Simulated' if study.simulated else 'Read'} {_counted(len(study.participants), 'participants')}, "
        f"{_counted(len(study.phases), 'phases')}, {_work(trials)}.",
        f"  The maze has {_counted(len(maze.rooms), 'rooms')}, {_counted(len(maze.door_from), 'doors')} (counting each "
        f"direction), {_counted(len(maze.layouts), 'layouts')} and {_counted(goals, 'goals')}.",
    ]
    lines += _oddities(study)
    if (environments := trials["environment"].nunique()) > 1:
        lines.append(f"  Values are learned separately in {environments:,} environments.")
    for phase in study.phases[:MOST_PHASES_SHOWN]:
        own = trials[trials["phase"] == phase]
        unfitted = "" if own["choices"].any() else ": not fitted"
        lines.append(
            f"  Phase {phase}: {_counted(own['participant'].nunique(), 'participants')}, {_work(own)}{unfitted}."
        )
    if len(study.phases) > MOST_PHASES_SHOWN:
        lines.append(f"  And {_counted(len(study.phases) - MOST_PHASES_SHOWN, 'phases')} more.")
    for kind, treated in (("guided", "teach but are not scored"), ("probe", "are scored but give no reward")):
        if count := int((trials["kind"] == kind).sum()):
            lines.append(f"  {count:,} of the trials are {kind}: they {treated}.")
    return "\n".join([*lines, *_quality_lines(quality), *_unmatched(study, participants)]) + "\n"


def choices_by_trial(study: Study) -> np.ndarray:
    """The scored moves: through a door, out of a room with two or more, in a trial with a goal and no guide."""
    maze, trials, trial = study.maze, study.trials, trial_of_visit(study)
    layout = trials["layout"].cat.codes.to_numpy()[trial]
    forks = np.array(
        [np.bincount(maze.door_from[doors], minlength=len(maze.rooms)) > 1 for doors in maze.is_open]
    )
    scored = study.scored_trials
    is_choice = forks[layout, study.visits] & scored[trial]
    is_choice[study.first_visit[1:] - 1] = False
    is_choice[moves_without_a_door(study)] = False
    return np.bincount(trial[is_choice], minlength=len(trials))


def _counted(count: int, plural: str) -> str:
    return f"{count:,} {plural[:-1] if count == 1 else plural}"


def _work(trials: pd.DataFrame) -> str:
    return f"{_counted(len(trials), 'trials')} and {_counted(trials['choices'].sum(), 'choices')}"


def _oddities(study: Study) -> list[str]:
    """What may well be meant, but is also how a slip in the table of doors shows."""
    maze, lines = study.maze, []
    layout, door = np.nonzero(maze.is_open)
    one_way = np.unique(door[~has_door(maze, maze.door_to[door], maze.door_from[door], layout)])
    if len(one_way):
        doors = maze.rooms[maze.door_from[one_way]] + " to " + maze.rooms[maze.door_to[one_way]]
        lines.append(f"  One-way doors: {listed(doors.tolist(), 6)}.")
    if len(unvisited := unvisited_rooms(study)):
        lines.append(f"  Rooms that no walk visits: {listed(unvisited.tolist(), 6)}.")
    if len(unused := maze.layouts.difference(study.trials["layout"].unique().astype(str), sort=False)):
        lines.append(f"  Layouts that no trial has: {listed(unused, 6)}.")
    return lines


def _quality_lines(quality: pd.DataFrame) -> list[str]:
    lines = []
    for remark in Remark:
        rows = quality[(quality["problem"] == remark.problem) & (quality["action"] == remark.action)]
        if len(rows):
            extent = _counted(rows["count"].sum(), remark.unit)
            if rows["trial"].isna().all():
                extent = listed(rows["participant"].unique())
            elif remark.unit != "trials":
                extent += f" in {_counted(len(rows.drop_duplicates(['participant', 'trial'])), 'trials')}"
            lines.append(f"  {remark.problem.capitalize()} ({extent}): {remark.action}.")
    return ["Listed in data/quality.csv:", *lines] if lines else ["Nothing was cut, merged or left out."]


def _unmatched(study: Study, participants: pd.DataFrame) -> list[str]:
    if participants.empty:
        return []
    walkers, described = pd.Index(study.participants), pd.Index(participants["participant"].unique())
    sides = {
        "In the steps but not in the participants table, so in no test of groups or scores": walkers.difference(
            described, sort=False
        ),
        "In the participants table but not in the steps": described.difference(walkers, sort=False),
    }
    return [f"{side}: {listed(names, 100)}." for side, names in sides.items() if len(names)]
