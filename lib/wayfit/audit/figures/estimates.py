"""The hierarchical estimates' errors, the calibrated test, and the intervals."""

import textwrap
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.figures.panels import MOST_VECTOR_POINTS, draw_note, draw_scatter, phase_colour, wrapped_panels
from wayfit.figures.style import new_figure, styled
from wayfit.stats.wording import p_text, parameter_symbol, r_text

_NOTHING_FREE = "The bounds fix every parameter."


@styled()
def hierarchical_figure(agents: pd.DataFrame, errors: pd.DataFrame) -> Figure:
    """The agents are simulated even when the study is not."""
    figure = _grid_figure(errors, simulated=True)
    for axes, row, part, colour in _grid(figure, errors, agents):
        symbol = parameter_symbol(row.parameter)
        draw_scatter(axes, part["true"], part["plain"], colour="0.72", identity=True)
        draw_scatter(axes, part["true"], part["hierarchical"], colour=colour)
        shrunk = "too few people" if np.isnan(row.rmse_hierarchical) else f"{row.rmse_hierarchical:.2f}"
        title = f"plain {row.rmse_plain:.2f}, mean {row.rmse_group_mean:.2f}\nhierarchical {shrunk}"
        axes.set_title(title, fontsize=7)
        axes.set(xlabel=f"True {symbol}", ylabel=textwrap.fill(f"Estimated {symbol}, {row.phase}", 26))
    return figure


@styled()
def intervals_figure(intervals: pd.DataFrame, coverage: pd.DataFrame, *, simulated: bool) -> Figure:
    figure = _grid_figure(coverage, simulated=simulated)
    for axes, row, part, colour in _grid(figure, coverage, intervals):
        part, rank = part.sort_values(["estimate", "low", "high"]), np.arange(1, len(part) + 1)
        many, width = len(part) > MOST_VECTOR_POINTS, np.clip(70 / max(len(part), 1), 0.1, 2)
        axes.vlines(
            rank, part["low"], part["high"], color=colour, linewidth=width, alpha=0.6, rasterized=many
        )
        axes.plot(rank, part["estimate"], ".", color="black", markersize=1 + 2 * width, rasterized=many)
        axes.locator_params(axis="x", integer=True, nbins=4)
        axes.set_title(f"coverage {row.coverage:.0%}", fontsize=7)
        label = textwrap.fill(f"{parameter_symbol(row.parameter)}, {row.phase}", 26)
        axes.set(xlabel="Participants, ranked", ylabel=label)
    return figure


@styled()
def calibration_figure(correlation: pd.DataFrame, response: pd.DataFrame, *, simulated: bool) -> Figure:
    figure, panels = wrapped_panels(len(correlation), simulated=simulated)
    tests: list[Any] = list(correlation.itertuples())
    for position, (axes, test) in enumerate(zip(panels, tests, strict=True)):
        curve, colour = response[response["phase"] == test.phase], phase_colour(position)
        if curve.empty:
            draw_note(axes, f"No calibrated test in {test.phase}: {test.undefined}.")
            continue
        axes.plot([-1, 1], [-1, 1], color="0.6", linewidth=0.7, linestyle="--")
        axes.fill_between(
            curve["link"], curve["r_low"], curve["r_high"], color=colour, alpha=0.25, linewidth=0
        )
        axes.plot(curve["link"], curve["r_mean"], "o-", color=colour, markersize=3, label="Simulated cohorts")
        axes.vlines(0, test.null_low, test.null_high, color=colour, linewidth=3, label="No link: 95% range")
        axes.axhline(test.r, color="black", linewidth=1, label=f"Observed {r_text(test.r)}")
        axes.set(xlim=(-1, 1), ylim=(-1, 1), xlabel="True correlation of ω and θ", ylabel="Fitted r(ω, θ)")
        axes.locator_params(nbins=4)
        verdict = textwrap.fill(f"{test.phase}: {test.verdict}", 38)
        numbers = f"naive {p_text(test.p_naive)}, calibrated {p_text(test.p_calibrated)}"
        axes.set_title(
            f"{verdict}\n{numbers}\npower {test.power:.0%} at ±{test.link_for_power:g}", fontsize=7.5
        )
        axes.legend(loc="upper left" if test.r < 0.4 else "lower right", fontsize=6.5)
    return figure


def _grid_figure(summary: pd.DataFrame, *, simulated: bool) -> Figure:
    columns, rows = max(summary["parameter"].nunique(), 2), max(summary["phase"].nunique(), 1)
    return new_figure(1.9 * rows + 0.2, simulated=simulated, width=1.8 * columns)


def _grid(
    figure: Figure, summary: pd.DataFrame, values: pd.DataFrame
) -> Iterator[tuple[Axes, Any, pd.DataFrame, str]]:
    """A panel for each row of `summary`, phases down and parameters across, with its values and colour."""
    if summary.empty:
        draw_note(figure.subplots(), _NOTHING_FREE)
        return
    phases, names = (list(pd.unique(summary[column])) for column in ("phase", "parameter"))
    panels = figure.subplots(len(phases), len(names), squeeze=False, sharey="col")
    for row in summary.itertuples():
        part = values[(values["phase"] == row.phase) & (values["parameter"] == row.parameter)]
        position = phases.index(row.phase)
        yield panels[position, names.index(row.parameter)], row, part, phase_colour(position)
