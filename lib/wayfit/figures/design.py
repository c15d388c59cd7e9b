"""Figure 1: the maze with its starts and goals, and the order of the trials."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wayfit.figures.colours import phase_colour
from wayfit.figures.graph_layout import separate_parts
from wayfit.figures.maze import draw_maze
from wayfit.figures.panels import wrapped
from wayfit.figures.style import new_figure
from wayfit.study.study import NO_GOAL, Study
from wayfit.words.numbers import counted

MOST_GOALS_NAMED = 8
MOST_CHANGES_MARKED = 60


def design_figure(study: Study) -> Figure:
    trials = study.trials.assign(start=study.visits[study.first_visit[:-1]])
    parts = separate_parts(study.maze)
    trials["part"] = parts[trials["start"]]
    phases = [phase for phase in study.phases if (trials["phase"] == phase).any()]
    columns = min(len(phases), 3)
    rows, side = -(-len(phases) // columns), 3.1 if columns < 3 else 2.4
    strip = max(1.2, 0.16 * len(phases))
    figure = new_figure(rows * side + strip + 0.4)
    grid = figure.add_gridspec(rows + 1, columns, height_ratios=[side] * rows + [strip - 0.45])
    for position, phase in enumerate(phases):
        axes = figure.add_subplot(grid[divmod(position, columns)])
        _draw_phase(axes, study, parts, trials[trials["phase"] == phase], phase_colour(phase))
    _draw_order(figure.add_subplot(grid[rows, :]), study, phases)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper left", ncols=2)
    return figure


def draw_goals(axes: Axes, positions: np.ndarray) -> None:
    size = 12 if len(positions) <= 3 else 8
    style: Any = {"markerfacecolor": "#F0E442", "markeredgecolor": "black", "markeredgewidth": 0.6}
    axes.plot(*positions.T, "*", markersize=size, zorder=4, label="Goal", **style)


def goal_rooms(study: Study, layout: str, goals: list[str]) -> pd.DataFrame:
    """The goals' rows in a layout, with each room's position among the maze's."""
    rows = study.goals[(study.goals["layout"] == layout) & study.goals["goal"].isin(goals)]
    return rows.assign(position=study.maze.rooms.get_indexer(rows["room"]))


def _draw_phase(axes: Axes, study: Study, parts: np.ndarray, trials: pd.DataFrame, colour: str) -> None:
    layout = int(np.bincount(trials["layout"].cat.codes).argmax())
    name, shown = study.maze.layouts[layout], trials[trials["layout"].cat.codes == layout]
    part = np.bincount(shown["part"]).argmax()
    shown = shown[shown["part"] == part]
    positions = draw_maze(axes, study.maze, layout, rooms=np.flatnonzero(parts == part))
    starts = shown["start"].value_counts(normalize=True)
    x, y = positions[starts.index].T
    area = min(330 / starts.max(), 1200) * starts.to_numpy() + 4
    axes.scatter(x, y, s=area, color=colour, linewidths=0, zorder=3, rasterized=len(area) > 1000)
    axes.plot([], [], "o", color="0.3", markersize=5, label="Start (area: share of trials)")
    goals = goal_rooms(study, name, list(shown["goal"].unique()))
    goals = goals[parts[goals["position"]] == part]
    draw_goals(axes, positions[goals["position"]])
    if goals["goal"].nunique() <= MOST_GOALS_NAMED:
        backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.6}
        look: Any = {"textcoords": "offset points", "ha": "center", "zorder": 5, "bbox": backing}
        for goal, rooms in goals.groupby("goal")["position"]:
            if len(rooms) == 1:
                axes.annotate(wrapped(goal, 14), positions[rooms.item()], (0, 7), fontsize=7, **look)
            else:
                middle = positions[rooms].mean(axis=0)
                axes.annotate(textwrap.fill(goal, 10), middle, (0, 0), va="center", fontsize=5, **look)
    each = trials.groupby("participant", observed=True).size()
    count = counted(each.max(), "trial") if each.nunique() == 1 else f"{each.min()} to {each.max()} trials"
    layouts = trials["layout"].nunique()
    which = f"\nlayout {wrapped(name, 20, lines=1)}, one of {layouts}" if layouts > 1 else ""
    if (areas := trials["part"].nunique()) > 1:
        which += f"\none of {areas} separate mazes"
    axes.set_title(f"{wrapped(trials['phase'].iloc[0], 30)}: {count}{which}", fontsize=8)


def _draw_order(axes: Axes, study: Study, phases: list[str]) -> None:
    """The participant with the most trials, so that the whole design shows."""
    longest = int(np.diff(study.first_trial).argmax())
    trials = study.part(longest, longest + 1).trials
    row = "goal" if 1 < trials["goal"].nunique() <= MOST_GOALS_NAMED else "phase"
    heights, labels = pd.factorize(trials[row].astype(str))
    for phase in phases:
        at = np.flatnonzero(trials["phase"] == phase)
        size = float(np.clip(330 / len(trials), 1.5, 5))
        axes.plot(at + 1, heights[at], "s", color=phase_colour(phase), markersize=size, markeredgewidth=0)
    changes = np.flatnonzero(np.diff(trials["layout"].cat.codes)) + 1.5
    marked = 0 < len(changes) <= MOST_CHANGES_MARKED
    if marked:
        axes.vlines(changes, -0.6, len(labels) - 0.4, color="0.8", linewidth=0.5, zorder=0)
    axes.set_yticks(
        range(len(labels)), ["(none)" if label == NO_GOAL else wrapped(label, lines=1) for label in labels]
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlim=(0, len(trials) + 1), ylim=(len(labels) - 0.4, -0.6), ylabel=row.title())
    lines = " (lines: a change of layout)" if marked else ""
    axes.set_xlabel(
        f"Trial of participant {wrapped(study.participants[longest], lines=1)}, coloured by phase{lines}"
    )
