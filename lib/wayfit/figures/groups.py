"""Figures 9 and 10: ω, θ and excessive distance by group, and against covariates."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wayfit.figures.colours import group_colour, model_colour, phase_colour
from wayfit.figures.panels import (
    FEW_PHASES,
    draw_scatter,
    draw_strips,
    label_categories,
    letter_panels,
    wrapped,
)
from wayfit.figures.style import new_figure
from wayfit.stats.fitted import TESTED, phases_of
from wayfit.words.labels import model_label, parameter_label
from wayfit.words.numbers import r_text


def groups_figure(means: pd.DataFrame, values: pd.DataFrame, shares: pd.DataFrame) -> Figure:
    """From `tested_values`, and the group_means and group_models of `group_tables`."""
    columns = list(pd.unique(means["column"]))
    stacked = means["phase"].nunique() > FEW_PHASES
    bars = [0.9 + 0.17 * (means["column"] == column).sum() / len(TESTED) for column in columns]
    heights = [height for bar in bars for height in (6.5 if stacked else 2.9, max(bar, 1.7))]
    figure = new_figure(sum(heights) + 0.2)
    parts = figure.subfigures(len(heights), 1, squeeze=False, height_ratios=heights).reshape(-1, 2)
    panels = []
    for column, (above, below) in zip(columns, parts, strict=True):
        own_values, own_means, own_shares = (
            table[table["column"] == column] for table in (values, means, shares)
        )
        strips = above.subplots(3, 1, sharex=True) if stacked else above.subplots(1, 3)
        for axes, measure in zip(strips, TESTED, strict=True):
            _draw_groups(axes, own_values, own_means[own_means["measure"] == measure], measure)
        groups = list(pd.unique(own_means["group"]))
        keys = [
            Line2D([], [], marker="o", linestyle="none", color=group_colour(at)) for at in range(len(groups))
        ]
        labels = [wrapped(group, 18) for group in groups]
        above.legend(
            keys, labels, title=wrapped(column, 60), loc="outside upper center", ncols=min(len(groups), 5)
        )
        _draw_shares(below.subplots(), own_shares)
        panels += [*above.axes, *below.axes]
    letter_panels(panels)
    return figure


def covariates_figure(covariates: pd.DataFrame, values: pd.DataFrame) -> Figure:
    """From `tested_values` and `covariate_table`: a row of panels for each covariate and phase."""
    rows = list(covariates.groupby(["column", "phase"], sort=False))
    figure = new_figure(2.1 * len(rows) + 0.2)
    panels = figure.subplots(len(rows), len(TESTED), squeeze=False)
    for row, ((column, phase), tests) in zip(panels, rows, strict=True):
        part = values[(values["column"] == column) & (values["phase"] == phase)]
        for axes, test in zip(row, tests.itertuples(), strict=True):
            colour = phase_colour(phase)
            draw_scatter(
                axes, part["value"], part[test.measure], colour=colour, line=(test.slope, test.intercept)
            )
            axes.set(xlabel=wrapped(column, 30), ylabel=parameter_label(test.measure))
            axes.set_title(f"{wrapped(phase)}\n{r_text(test.r)}, n = {test.n:,}")
    letter_panels(list(panels.flat))
    return figure


def _draw_groups(axes: Axes, values: pd.DataFrame, means: pd.DataFrame, measure: str) -> None:
    phases, groups = phases_of(means), list(means.groupby("group", sort=False))
    room = 0.85 / len(groups)
    for at, (group, summary) in enumerate(groups):
        wide = values[values["group"] == group].pivot(index="participant", columns="phase", values=measure)
        positions = list(np.arange(len(phases)) + room * (at - (len(groups) - 1) / 2))
        colours = [group_colour(at)] * len(phases)
        draw_strips(
            axes,
            wide.reindex(columns=phases),
            summary,
            colours,
            joined=False,
            positions=positions,
            width=room / 2,
        )
    label_categories(axes, phases, room=24)
    axes.set(xlim=(-0.55, len(phases) - 0.45), ylabel=parameter_label(measure))


def _draw_shares(axes: Axes, shares: pd.DataFrame) -> None:
    order = {phase: at for at, phase in enumerate(phases_of(shares))}
    cells = shares.drop_duplicates(["phase", "group"]).sort_values(
        "phase", key=lambda p: p.map(order), kind="stable"
    )
    wide = shares.pivot(index=["phase", "group"], columns="model", values="share_best")
    wide = wide.reindex(pd.MultiIndex.from_frame(cells[["phase", "group"]])).fillna(0)
    left = np.zeros(len(wide))
    for model in shares.loc[shares["share_best"] > 0, "model"].unique():
        look = {
            "color": model_colour(model),
            "edgecolor": "white",
            "linewidth": 0.5,
            "label": model_label(model),
        }
        axes.barh(range(len(wide)), wide[model], left=left, **look)  # type: ignore[arg-type]
        left = left + wide[model].to_numpy()
    axes.set_yticks(
        range(len(wide)),
        [
            f"{wrapped(row.phase, 16, lines=1)}, {wrapped(row.group, 16, lines=1)} (n = {row.n:,})"
            for row in cells.itertuples()
        ],
    )
    axes.set(xlim=(0, 1), ylim=(len(wide) - 0.4, -0.6), xlabel="Share of participants best fitted, by BIC")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=7, handlelength=1)
