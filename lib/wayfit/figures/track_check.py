"""Raw tracks in their own units, with the rooms and walks over them, so that a wrong origin or axis shows."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle

from wayfit.figures.colours import PALETTE
from wayfit.figures.style import new_figure
from wayfit.study.lookup import in_goal
from wayfit.study.study import NO_GOAL, Study

COLUMNS, MOST_TRIALS = 3, 5
MARKS: dict[str, dict] = {
    "track": {"color": "0.25", "linewidth": 0.5},
    "sample left out": {"marker": "x", "markersize": 3, "color": PALETTE[3], "linestyle": ""},
    "walk": {"color": PALETTE[0], "linewidth": 1.6, "alpha": 0.6},
    "guessed move": {"color": PALETTE[4], "linewidth": 1.6, "linestyle": ":"},
    "start": {"marker": "o", "markersize": 6, "color": PALETTE[2], "linestyle": ""},
    "goal": {"marker": "*", "markersize": 9, "color": PALETTE[1], "linestyle": ""},
}


def draw_tracks(study: Study) -> Figure:
    """All of the sampled tracks together, and a few of them with their walks."""
    sample = study.track_sample
    keys = zip(study.trials["participant"], study.trials["trial"], strict=True)
    position = {key: at for at, key in enumerate(keys)}
    tracks = {
        position[key]: rows for key, rows in sample.groupby(["participant", "trial"]) if key in position
    }
    trials = sorted(tracks)
    chosen = [
        trials[at] for at in np.unique(np.linspace(0, len(trials) - 1, MOST_TRIALS).astype(int)) if trials
    ]
    rows = -(-(len(chosen) + 1) // COLUMNS)
    figure = new_figure(2.7 * rows + 0.4)
    panels = [
        figure.add_subplot(rows, min(COLUMNS, len(chosen) + 1), at + 1) for at in range(len(chosen) + 1)
    ]

    _draw_floor(panels[0], study, trials[0] if trials else 0)
    for track in tracks.values():
        panels[0].plot(*_line(track).T, **MARKS["track"], alpha=0.4, rasterized=True)
    panels[0].set_title(f"{len(tracks)} of {len(study.trials):,} tracks", fontsize=7)
    for axes, trial in zip(panels[1:], chosen, strict=True):
        _draw_floor(axes, study, trial)
        _draw_walk(axes, study, trial, tracks[trial])
    handles = [Line2D([], [], label=label, **look) for label, look in MARKS.items()]
    if not len(_points(sample, "rim")):
        handles.insert(0, Line2D([], [], label="door", color="0.85", linewidth=2.5))
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))
    return figure


def trial_title(study: Study, trial: int) -> str:
    about = study.trials.iloc[trial]
    details = [
        f"phase {about['phase']}" if len(study.phases) > 1 else "",
        f"goal {about['goal']}" if about["goal"] != NO_GOAL else "no goal",
        f"layout {about['layout']}" if about["layout"] else "",
        about["kind"] if about["kind"] != "free" else "",
    ]
    heading = f"{about['participant'][:28]}, trial {about['trial']}"
    return "\n".join([heading, *textwrap.wrap(", ".join(filter(None, details)), 42, max_lines=2)])


def _draw_floor(axes: Axes, study: Study, trial: int) -> None:
    """The rooms, with the doors and the goal that this trial has."""
    maze, sample = study.maze, study.track_sample
    centres, radii = _points(sample, "centre"), sample.loc[sample["part"] == "centre", "radius"].to_numpy()
    axes.plot(*_points(sample, "cells").T, color="0.85", linewidth=0.5)
    if len(rim := _points(sample, "rim")):
        axes.plot(*rim.T, color="0.45", linewidth=0.8)
    else:
        is_open = maze.is_open[maze.layouts.get_loc(study.trials["layout"].iloc[trial])]
        doors = _segments(centres[maze.door_from[is_open]], centres[maze.door_to[is_open]])
        axes.plot(
            *doors.T,
            color="0.85",
            linewidth=2.5 if len(centres) < 200 else 0.3,
            rasterized=len(centres) > 3000,
        )
    for room in np.flatnonzero(in_goal(study, np.full(len(centres), trial), np.arange(len(centres)))):
        axes.add_patch(Circle(centres[room], radii[room], color=PALETTE[1], alpha=0.3, linewidth=0))
        axes.plot(*centres[room], **MARKS["goal"], zorder=3)
    axes.set(aspect="equal", xlabel="x", ylabel="y")
    axes.tick_params(labelsize=6)


def _draw_walk(axes: Axes, study: Study, trial: int, track: pd.DataFrame) -> None:
    visits = slice(study.first_visit[trial], study.first_visit[trial + 1])
    walk = _points(study.track_sample, "centre")[study.visits[visits]]
    guessed = study.guessed[visits][1:] if len(study.guessed) else np.zeros(len(walk) - 1, bool)
    for look, moves in (("walk", ~guessed), ("guessed move", guessed)):
        axes.plot(*_segments(walk[:-1][moves], walk[1:][moves]).T, **MARKS[look])
    axes.plot(*_line(track).T, **MARKS["track"])
    axes.plot(*walk[0], **MARKS["start"])
    axes.set(
        xlim=axes.get_xlim(), ylim=axes.get_ylim()
    )  # or a code such as -9999 would shrink the maze to a dot
    axes.plot(*_points(track, "dropped").T, **MARKS["sample left out"])
    axes.set_title(trial_title(study, trial), fontsize=7)


def _points(sample: pd.DataFrame, part: str) -> np.ndarray:
    return sample.loc[sample["part"] == part, ["x", "y"]].to_numpy()


def _line(track: pd.DataFrame) -> np.ndarray:
    """Broken wherever samples were lost."""
    return track[["x", "y"]].where(track["part"] == "kept", axis=0).to_numpy()


def _segments(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """One line with gaps, which draws far faster than many."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], 1).reshape(-1, 2)
