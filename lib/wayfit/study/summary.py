"""A few lines on what was read, and on what was cut, merged or left out."""

import numpy as np
import pandas as pd

from wayfit.study.lookup import choices_by_trial, has_door, unvisited_rooms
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
    remarks = [*_quality_lines(quality), *_unmatched(study, participants)]
    return "\n".join([*lines, *(remarks or ["Nothing was cut, merged or left out."])]) + "\n"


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
    return lines


def _quality_lines(quality: pd.DataFrame) -> list[str]:
    lines = []
    for remark in Remark:
        rows = quality[(quality["problem"] == remark.problem) & (quality["action"] == remark.action)]
        if len(rows):
            problem = remark.problem[0].upper() + remark.problem[1:]
            lines.append(f"  {problem} ({_extent(rows, remark)}): {remark.action}.")
    return ["Listed in data/quality.csv:", *lines] if lines else []


def _extent(rows: pd.DataFrame, remark: Remark) -> str:
    count, details = _counted(rows["count"].sum(), remark.unit), rows["detail"].dropna().astype(str)
    if rows["trial"].notna().all():
        trials = _counted(len(rows.drop_duplicates(["participant", "trial"])), "trials")
        return count if remark.unit == "trials" else f"{count} in {trials}"
    if (details != "").any():
        named = details[details != ""].unique()
        return "; ".join(named[:4]) + (f" and {len(named) - 4:,} more" if len(named) > 4 else "")
    return count if remark in (Remark.NOT_A_TRIAL, Remark.FILTERED) else listed(rows["participant"].unique())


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
