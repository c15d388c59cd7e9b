"""Figures 6 and 7: the hybrid's ω against θ, and against excessive distance."""

import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.panels import (
    MOST_VECTOR_POINTS,
    draw_scatter,
    letter_panels,
    parameter_label,
    phase_colour,
    wrapped_panels,
)
from wayfit.figures.style import styled
from wayfit.stats.wording import r_text


@styled()
def correlation_figure(
    y: str, measures: pd.DataFrame, correlations: pd.DataFrame, *, simulated: bool
) -> Figure:
    """`y` is "theta" or "excessive_distance". No p is shown, since that of r(ω, θ) is not calibrated."""
    tests = correlations[correlations["y"] == y]
    figure, panels = wrapped_panels(len(tests), simulated=simulated, sharey=y == "theta")
    span_shown = (max(measures["omega"].min() - 0.1, -0.04), min(measures["omega"].max() + 0.1, 1.04))
    for position, (axes, test) in enumerate(zip(panels, tests.itertuples(), strict=True)):
        part = measures[measures["phase"] == test.phase]
        identified, rest = part[~part["unidentified"]], part[part["unidentified"]]
        draw_scatter(axes, identified["omega"], identified[y], colour=phase_colour(position))
        crosses = axes.plot(rest["omega"], rest[y], "x", color="0.25", markersize=3.5, markeredgewidth=0.7)
        crosses[0].set_rasterized(len(rest) > MOST_VECTOR_POINTS)
        if len(rest) and not figure.legends:
            figure.legend(crosses, ["Only the product θω is identified"], loc="outside lower center")
        span = part.dropna(subset=y)["omega"].agg(["min", "max"])
        axes.plot(span, test.slope * span + test.intercept, color="black", linewidth=1, scaley=False)
        axes.set(xlim=span_shown, xlabel=parameter_label("omega"), ylabel=parameter_label(y))
        axes.set_title(f"{test.phase}\n{r_text(test.r)}, n = {test.n:,}")
    if len(panels) > 1:
        letter_panels(panels)
    return figure
