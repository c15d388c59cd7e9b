"""Each participant's intervals."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import phase_colour
from wayfit.figures.panels import MOST_VECTOR_POINTS, draw_note, wrapped
from wayfit.figures.style import new_figure
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import percent


def intervals_figure(intervals: pd.DataFrame, coverage: pd.DataFrame) -> Figure:
    phases, names = (list(pd.unique(coverage[column])) for column in ("phase", "parameter"))
    figure = new_figure(1.9 * max(len(phases), 1) + 0.2, width=1.8 * max(len(names), 2))
    if coverage.empty:
        draw_note(figure.subplots(), "The bounds fix every parameter.")
        return figure
    panels = figure.subplots(len(phases), len(names), squeeze=False, sharey="col")
    for phase, name, share in coverage[["phase", "parameter", "coverage"]].to_numpy():
        axes = panels[phases.index(phase), names.index(name)]
        part = intervals[(intervals["phase"] == phase) & (intervals["parameter"] == name)]
        part, rank = part.sort_values(["estimate", "low", "high"]), np.arange(1, len(part) + 1)
        many, width = len(part) > MOST_VECTOR_POINTS, np.clip(70 / max(len(part), 1), 0.1, 2)
        axes.vlines(
            rank,
            part["low"],
            part["high"],
            color=phase_colour(phase),
            linewidth=width,
            alpha=0.6,
            rasterized=many,
        )
        axes.plot(rank, part["estimate"], ".", color="black", markersize=1 + 2 * width, rasterized=many)
        axes.locator_params(axis="x", integer=True, nbins=4)
        axes.set_title(f"coverage {percent(share)}", fontsize=7)
        axes.set(xlabel="Participants, ranked", ylabel=wrapped(f"{parameter_symbol(name)}, {phase}", 26))
    return figure
