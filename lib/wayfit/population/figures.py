"""The population model's figures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.figures.colours import group_colour, model_colour, phase_colour
from wayfit.figures.panels import draw_note, draw_strips, label_categories, wrapped, wrapped_panels
from wayfit.figures.style import new_figure
from wayfit.population.verdicts import FOUND, WITHHELD
from wayfit.words.labels import model_label, parameter_label, parameter_symbol
from wayfit.words.numbers import number

PANELS_IN_ROW, MOST_INTERVALS = 6, 40
NO_ESTIMATE = "The population could not be estimated. population/diagnostics.csv says why."


def comparison_figure(comparison: pd.DataFrame) -> Figure:
    """The widest family: all models if there are rivals, and otherwise the best TD model, the map and the hybrid."""
    rows = comparison[comparison["family"] == comparison["family"].iloc[-1]]
    phases, models = rows["phase"].unique(), list(rows["model"].unique())
    figure, panels = wrapped_panels(len(phases), aspect=0.2 + 0.07 * len(models), sharey=True, sharex=True)
    for axes, phase in zip(panels, phases, strict=True):
        for row in rows[rows["phase"] == phase].to_dict("records"):
            at, colour = models.index(row["model"]), model_colour(row["model"])
            axes.plot([row["ci_low"], row["ci_high"]], [at, at], color=colour)
            axes.plot(
                row["difference"],
                at,
                "*" if row["best"] else "o",
                color=colour,
                markersize=9 if row["best"] else 4,
            )
        axes.axvline(0, color="0.6", linewidth=0.6, zorder=0)
        axes.set_xscale("symlog", linthresh=10)
        axes.set(title=wrapped(phase or "All phases"))
        axes.xaxis.set_major_formatter(lambda value, _: number(value, 0))
        axes.tick_params("x", labelrotation=45, labelrotation_mode="xtick")
    panels[0].set_yticks(range(len(models)), map(model_label, models))
    panels[0].set_ylim(len(models) - 0.4, -0.6)
    panels[0].set_xlim(right=max(panels[0].get_xlim()[1], 3))
    figure.supxlabel("Log evidence, against the leader (higher is better)", fontsize=8)
    return figure


def _panels(means: pd.DataFrame) -> tuple[Figure, list[tuple[Axes, Any, pd.DataFrame]]]:
    """A panel for each quantity, in a titled block for each model and column of groups."""
    if means.empty:
        figure = new_figure(1.2)
        draw_note(figure.subplots(), NO_ESTIMATE)
        return figure, []
    n_columns = PANELS_IN_ROW if means["phase"].nunique() <= 3 else PANELS_IN_ROW // 2
    blocks = list(means.groupby(["model", "column"], sort=False))
    heights = [-(-rows["parameter"].nunique() // n_columns) for _, rows in blocks]
    figure, panels = new_figure(1.55 * sum(heights) + 0.35 * len(blocks) + 0.2), []
    parts = figure.subfigures(len(blocks), 1, squeeze=False, height_ratios=[0.25 + each for each in heights])[
        :, 0
    ]
    for part, height, ((model, column), rows) in zip(parts, heights, blocks, strict=True):
        part.suptitle(
            model_label(model) + (f", by {wrapped(column, 60, 1)}" if column else ""),
            x=0.01,
            ha="left",
            fontweight="bold",
            fontsize=9,
        )
        for at, (name, own) in enumerate(rows.groupby("parameter", sort=False)):
            axes = part.add_subplot(height, n_columns, at + 1)
            axes.set_title(wrapped(parameter_label(str(name)), 96 // n_columns, 3), fontsize=7)
            axes.tick_params(labelsize=6.5)
            label_categories(axes, list(rows["phase"].unique()), room=80 // n_columns)
            panels.append((axes, (model, name, list(rows["phase"].unique())), own))
    return figure, panels


def means_figure(means: pd.DataFrame, participants: pd.DataFrame) -> Figure:
    figure, panels = _panels(means[means["column"] == ""])
    for axes, (model, name, phases), own in panels:
        people = participants[participants["model"] == model].pivot(
            index="participant", columns="phase", values=name
        )
        summary = own.set_index("phase").reindex(phases).rename(columns={"estimate": "mean"})
        draw_strips(axes, people.reindex(columns=phases), summary, [*map(phase_colour, phases)])
    return figure


def groups_figure(means: pd.DataFrame) -> Figure:
    figure, panels = _panels(means[means["column"] != ""])
    for axes, (_, _, phases), own in panels:
        groups = list(own.groupby("group", sort=False))
        for at, (group, rows) in enumerate(groups):
            x = rows["phase"].map(phases.index) + 0.4 * ((at + 0.5) / len(groups) - 0.5)
            errors = [rows["estimate"] - rows["ci_low"], rows["ci_high"] - rows["estimate"]]
            axes.errorbar(
                x,
                rows["estimate"],
                errors,
                marker="o",
                markersize=3,
                linewidth=0.8,
                color=group_colour(at),
                label=wrapped(str(group)),
            )
        axes.set_xlim(-0.5, len(phases) - 0.5)
        part = axes.get_figure(root=False)
        if part and not part.legends:
            part.legend(loc="upper right", ncols=min(len(groups), 5), fontsize=7, borderaxespad=0.1)
    return figure


def correlations_figure(correlations: pd.DataFrame) -> Figure:
    rows = correlations[correlations["kind"] != "link difference"]
    figure, panels = _forests(rows.assign(label=list(_correlation_labels(rows))), "Correlation")
    for axes, own in panels:
        axes.axvspan(-own["smallest"].max(), own["smallest"].max(), color="0.94", linewidth=0, zorder=0)
        axes.plot(own["implied"], range(len(own)), "x", color="black", markersize=4, zorder=4)
        axes.set_xlim(-1.03, 1.03)
    return figure


def slopes_figure(effects: pd.DataFrame) -> Figure:
    rows = effects[(effects["topic"] == "covariates") & (effects["kind"] == "overall")]
    labels = [
        f"{_short(name)} on {wrapped(factor, 20, 1)}"
        for name, factor in rows[["parameter", "factor"]].to_numpy()
    ]
    scaled = {name: rows[name] / rows["smallest"] for name in ("estimate", "ci_low", "ci_high")}
    figure, panels = _forests(rows.assign(label=labels, **scaled), "Slope, over the least that matters")
    for axes, _ in panels:
        axes.axvspan(-1, 1, color="0.94", linewidth=0, zorder=0)
    return figure


def _forests(estimates: pd.DataFrame, axis: str) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """A panel for each model, with a labelled interval for each row that has a verdict."""
    by_model = list(estimates[estimates["verdict"] != WITHHELD].groupby("model", sort=False))
    longest = min(max((len(rows) for _, rows in by_model), default=1), MOST_INTERVALS)
    n_rows = -(-max(len(by_model), 1) // 2)
    figure, panels = new_figure((0.17 * longest + 0.7) * n_rows + 0.2), []
    if not by_model:
        draw_note(figure.subplots(), "There is no estimate to show.")
    for place, (model, rows) in enumerate(by_model, 1):
        axes, shown = figure.add_subplot(n_rows, min(len(by_model), 2), place), rows.head(longest)
        y, colour = np.arange(len(shown)), model_colour(str(model))
        fills = np.where(shown["verdict"].isin(FOUND), colour, "white").tolist()
        axes.axvline(0, color="0.6", linewidth=0.6)
        axes.hlines(y, shown["ci_low"], shown["ci_high"], color=colour, linewidth=1)
        axes.scatter(shown["estimate"], y, 14, fills, edgecolors=colour, zorder=3)
        axes.set_yticks(y, shown["label"], fontsize=6.5)
        cut = f" (the first {longest} of {len(rows)})" if len(rows) > longest else ""
        axes.set(ylim=(longest - 0.4, -0.6), xlabel=axis, title=model_label(str(model)) + cut)
        panels.append((axes, shown))
    return figure, panels


def _short(parameter: str) -> str:
    return parameter_symbol(parameter).removeprefix("weight of ")


def _correlation_labels(rows: pd.DataFrame) -> Iterator[str]:
    for row in rows.to_dict("records"):
        a, b = _short(row["parameter_a"]), _short(row["parameter_b"])
        p, q = (wrapped(row[name], 14, 1) for name in ("phase_a", "phase_b"))
        yield (
            f"{a}: {f'{p} with {q}' if p else 'between phases'}"
            if row["kind"] == "stability"
            else f"{a} with {b}, in {p}"
        )
