"""Parameter recovery and model confusion."""

import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import phase_colour
from wayfit.figures.panels import draw_confusion, draw_note, draw_scatter, wrapped, wrapped_panels
from wayfit.figures.style import new_figure
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import percent, r_text


def recovery_figure(recovery: pd.DataFrame, recovery_agents: pd.DataFrame) -> Figure:
    hybrid = recovery[recovery["model"] == "hybrid"]
    agents = recovery_agents[recovery_agents["model"] == "hybrid"]
    phases, names = (list(pd.unique(hybrid[column])) for column in ("phase", "parameter"))
    figure = new_figure(1.85 * max(len(phases), 1) + 0.3)
    if hybrid.empty:
        draw_note(figure.subplots(), "The hybrid has no free parameter.")
        return figure
    panels = figure.subplots(len(phases), len(names), squeeze=False)
    for row in hybrid.itertuples():
        axes, symbol = (
            panels[phases.index(row.phase), names.index(row.parameter)],
            parameter_symbol(row.parameter),
        )
        part = agents[(agents["phase"] == row.phase) & (agents["parameter"] == row.parameter)]
        draw_scatter(axes, part["true"], part["fitted"], colour=phase_colour(str(row.phase)), identity=True)
        axes.set(xlabel=f"True {symbol}", ylabel=f"Fitted {symbol}")
        axes.set_title(
            f"{wrapped(str(row.phase), 28)}\n{r_text(row.r)}, {percent(row.share_at_bound)} on a bound",
            fontsize=7,
        )
    return figure


def confusion_figure(confusion: pd.DataFrame) -> Figure:
    phases, models = confusion.groupby("phase", sort=False), list(pd.unique(confusion["true_model"]))
    figure, panels = wrapped_panels(phases.ngroups)
    # Each cell needs room for its number, however many models there are.
    columns = panels[0].get_subplotspec().get_geometry()[1]  # type: ignore[union-attr]
    side = 1.3 + 0.29 * len(models)
    figure.set_size_inches(side * columns, side * -(-len(panels) // columns) + 0.2)
    for axes, (phase, part) in zip(panels, phases, strict=True):
        shares = part.pivot(index="true_model", columns="best_model", values="share")
        draw_confusion(axes, shares.reindex(index=models, columns=models))
        axes.set_title(wrapped(str(phase), 40))
    return figure
