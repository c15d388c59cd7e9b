"""Figures 6 and 7: the hybrid's ω against θ, and against excessive distance."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import phase_colour
from wayfit.figures.panels import MOST_VECTOR_POINTS, draw_scatter, letter_panels, wrapped, wrapped_panels
from wayfit.words.labels import parameter_label
from wayfit.words.numbers import r_text


def correlation_figure(correlations: pd.DataFrame, measures: pd.DataFrame, y: str) -> Figure:
    """`y` is "theta" or "excessive_distance". No p is shown, since fitting alone can produce these correlations."""
    tests = correlations[correlations["y"] == y]
    figure, panels = wrapped_panels(len(tests), sharey=y == "theta")
    span_shown = (np.fmax(measures["omega"].min() - 0.1, -0.04), np.fmin(measures["omega"].max() + 0.1, 1.04))
    for axes, test in zip(panels, tests.itertuples(), strict=True):
        part = measures[measures["phase"] == test.phase]
        identified, rest = part[~part["unidentified"]], part[part["unidentified"]]
        draw_scatter(axes, identified["omega"], identified[y], colour=phase_colour(test.phase))
        crosses = axes.plot(rest["omega"], rest[y], "x", color="0.25", markersize=3.5, markeredgewidth=0.7)
        crosses[0].set_rasterized(len(rest) > MOST_VECTOR_POINTS)
        if len(rest) and not figure.legends:
            figure.legend(crosses, ["Only the product θω is identified"], loc="outside lower center")
        span = part.dropna(subset=y)["omega"].agg(["min", "max"])
        axes.plot(span, test.slope * span + test.intercept, color="black", linewidth=1, scaley=False)
        axes.set(xlim=span_shown, xlabel=parameter_label("omega"), ylabel=parameter_label(y))
        axes.set_title(f"{wrapped(test.phase)}\n{r_text(test.r)}, n = {test.n:,}")
    if len(panels) > 1:
        letter_panels(panels)
    return figure
