"""Parameter recovery, model confusion, and the comparison of models."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.panels import (
    draw_confusion,
    draw_note,
    draw_scatter,
    draw_strips,
    label_categories,
    model_colour,
    phase_colour,
    wrapped_panels,
)
from wayfit.figures.style import new_figure, styled
from wayfit.stats.wording import model_label, parameter_symbol, r_text


@styled()
def recovery_figure(recovery: pd.DataFrame, recovery_agents: pd.DataFrame) -> Figure:
    hybrid = recovery[recovery["model"] == "hybrid"]
    agents = recovery_agents[recovery_agents["model"] == "hybrid"]
    phases, names = (list(pd.unique(hybrid[column])) for column in ("phase", "parameter"))
    figure = new_figure(1.85 * max(len(phases), 1) + 0.3, simulated=True)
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
        draw_scatter(
            axes, part["true"], part["fitted"], colour=phase_colour(phases.index(row.phase)), identity=True
        )
        axes.set(xlabel=f"True {symbol}", ylabel=f"Fitted {symbol}")
        axes.set_title(f"{row.phase}\n{r_text(row.r)}, {row.share_at_bound:.0%} on a bound", fontsize=7)
    return figure


@styled()
def confusion_figure(confusion: pd.DataFrame) -> Figure:
    phases, models = confusion.groupby("phase", sort=False), list(pd.unique(confusion["true_model"]))
    figure, panels = wrapped_panels(phases.ngroups, simulated=True)
    # Each cell needs room for its number, however many models there are.
    columns = panels[0].get_subplotspec().get_geometry()[1]  # type: ignore[union-attr]
    side = 1.3 + 0.29 * len(models)
    figure.set_size_inches(side * columns, side * -(-len(panels) // columns) + 0.2)
    for axes, (phase, part) in zip(panels, phases, strict=True):
        shares = part.pivot(index="true_model", columns="best_model", values="share")
        draw_confusion(axes, shares.reindex(index=models, columns=models))
        axes.set_title(str(phase))
    return figure


@styled()
def comparison_figure(
    model_selection: pd.DataFrame,
    held_out: pd.DataFrame,
    held_out_participants: pd.DataFrame,
    *,
    simulated: bool,
) -> Figure:
    selection = model_selection[model_selection["among"] == model_selection["among"].iloc[-1]]
    phases = selection.groupby("phase", sort=False)
    figure = new_figure(2.5 * phases.ngroups + 0.2, simulated=simulated)
    for (left, right), (phase, part) in zip(
        figure.subplots(phases.ngroups, 2, squeeze=False), phases, strict=True
    ):
        models = part["model"].tolist()
        colours, labels = [*map(model_colour, models)], [*map(model_label, models)]
        bars = left.bar(range(len(models)), part["frequency"], color=colours)
        left.bar_label(bars, [f"{p:.2f}" for p in part["protected_exceedance"]], fontsize=6.5, padding=1)
        left.set(
            ylim=(0, 1.08),
            ylabel="Estimated frequency",
            title=f"{phase}: random-effects selection\n(protected exceedance above each bar)",
        )
        label_categories(left, labels)
        people = held_out_participants[held_out_participants["phase"] == phase]
        if people.empty:
            draw_note(right, "Too few trials to hold any out.")
            continue
        values = people.pivot(index="participant", columns="model", values="pseudo_r2")[models].clip(lower=-1)
        means = (
            held_out[held_out["phase"] == phase].set_index("model").loc[models, "pseudo_r2"].clip(lower=-1)
        )
        draw_strips(
            right, values, means.to_frame("mean").assign(ci_low=np.nan, ci_high=np.nan), colours, joined=False
        )
        right.axhline(0, color="0.6", linewidth=0.6, zorder=0)
        right.set(ylabel="Pseudo-R² (0 is chance)", title=f"{phase}: held-out trials")
        label_categories(right, labels)
    return figure
