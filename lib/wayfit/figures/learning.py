"""Learning curves through the whole study."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wayfit.figures.colours import group_colour, phase_colour
from wayfit.figures.panels import draw_note, letter_panels, wrapped
from wayfit.figures.style import new_figure
from wayfit.words.labels import parameter_label

FEWEST_SHOWN = 0.2  # of a curve's participants: a few who go on for longer would swamp the rest
_GAP, _NARROWEST = 0.012, 0.15


def learning_figure(curves: pd.DataFrame) -> Figure:
    """A panel for each measure, with a curve for each group. Without groups, everyone has one curve."""
    curves = curves[(curves["column"] != "") == (curves["column"] != "").any()]
    largest = curves.groupby(["column", "group", "phase", "measure"])["n"].transform("max")
    curves = curves[curves["n"] >= np.maximum(FEWEST_SHOWN * largest, 1)]
    parts = list(curves.groupby(["column", "measure"], sort=False))
    figure = new_figure(1.9 * max(len(parts), 1) + 0.7)
    if not parts:
        draw_note(figure.subplots(), "No trial starts away from a goal, so there is no curve to draw.")
        return figure
    spans = _spans(curves)
    panels = figure.subplots(len(parts), 1, sharex=True, squeeze=False)[:, 0]
    for axes, ((column, measure), part) in zip(panels, parts, strict=True):
        groups = list(curves.loc[curves["column"] == column, "group"].unique())
        _draw_curves(axes, part, spans, groups)
        axes.set_ylabel(parameter_label(str(measure)))
        if measure == "efficiency":
            axes.set_ylim(-0.03, 1.03)
            if column:
                axes.legend(title=wrapped(column), loc="center left", bbox_to_anchor=(1, 0.5), fontsize=7)
        else:
            axes.set_ylim(0, min(axes.get_ylim()[1], 1.5 * part["mean"].max() + 0.1))
    _label_phases(panels[0], panels[-1], spans)
    letter_panels(list(panels))
    return figure


def _spans(curves: pd.DataFrame) -> pd.DataFrame:
    """Each phase's first and last trial, and its place on an axis from 0 to 1. A short one gets extra room."""
    spans = curves.groupby("phase", sort=False).agg(first=("first_trial", "min"), last=("last_trial", "max"))
    trials = spans["last"] - spans["first"] + 1
    widths = np.maximum(trials / trials.sum(), _NARROWEST)
    spans["width"] = widths / widths.sum() - _GAP
    spans["left"] = (spans["width"] + _GAP).cumsum() - spans["width"] - _GAP
    return spans


def _place(trial: pd.Series, span: pd.Series) -> pd.Series:
    return span["left"] + span["width"] * (trial - span["first"] + 0.5) / (span["last"] - span["first"] + 1)


def _draw_curves(axes: Axes, curves: pd.DataFrame, spans: pd.DataFrame, groups: list[str]) -> None:
    for position, (group, marker) in enumerate(zip(groups, cycle("osD^v"), strict=False)):
        own = curves[curves["group"] == group].groupby("phase", sort=False)
        for at, (phase, curve) in enumerate(own):
            x = _place((curve["first_trial"] + curve["last_trial"]) / 2, spans.loc[phase])
            colour = group_colour(position) if group else phase_colour(str(phase))
            axes.fill_between(x, curve["ci_low"], curve["ci_high"], color=colour, alpha=0.2, linewidth=0)
            (line,) = axes.plot(x, curve["mean"], color=colour, marker=marker, markersize=2.5, linewidth=1)
            if at == 0:
                line.set_label(wrapped(group))
    for span in spans[1:].itertuples():
        axes.axvline(span.left - _GAP / 2, color="0.85", linewidth=0.6, zorder=0)


def _label_phases(top: Axes, bottom: Axes, spans: pd.DataFrame) -> None:
    ticks: dict[float, int] = {}
    for phase, span in spans.iterrows():
        steps = MaxNLocator(max(1, int(14 * span["width"])), integer=True, steps=[1, 2, 5, 10])
        trials = pd.Series([span["first"], *steps.tick_values(span["first"], span["last"])]).drop_duplicates()
        # A number at the very end would run into the next phase's first.
        is_clear = _place(trials, span) < span["left"] + span["width"] - 0.012
        trials = trials[(trials == span["first"]) | (trials > span["first"]) & is_clear]
        ticks |= dict(zip(_place(trials, span), trials.astype(int), strict=True))
        look: Any = {
            "transform": top.get_xaxis_transform(),
            "color": phase_colour(str(phase)),
            "clip_on": False,
        }
        top.plot(
            [span["left"], span["left"] + span["width"]],
            [1.03] * 2,
            linewidth=2.5,
            solid_capstyle="butt",
            **look,
        )
        name = wrapped(str(phase), max(5, int(90 * span["width"])), lines=4)
        top.text(span["left"] + span["width"] / 2, 1.07, name, ha="center", va="bottom", fontsize=7, **look)
    bottom.set_xticks(list(ticks), list(map(str, ticks.values())), fontsize=7)
    bottom.set(xlim=(-_GAP, 1), xlabel="Trial in the phase")
