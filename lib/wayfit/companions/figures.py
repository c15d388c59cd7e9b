"""The comparison and recovery figures of both companion studies."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wayfit.figures.colours import model_colour
from wayfit.figures.panels import draw_bic, draw_confusion, draw_scatter, label_categories, letter_panels
from wayfit.figures.style import new_figure
from wayfit.words.labels import model_label, parameter_symbol


def comparison_figure(comparison: pd.DataFrame, fits: pd.DataFrame, shares: pd.DataFrame) -> Figure:
    figure = new_figure(2.7)
    bics, best, confusion = panels = figure.subplots(1, 3, width_ratios=[1.3, 1, 1])
    draw_bic(bics, fits, comparison)
    models = comparison["model"].tolist()
    best.bar(range(len(models)), comparison["share_best"], color=[model_colour(model) for model in models])
    label_categories(best, [model_label(model) for model in models], room=20)
    best.set(ylabel="Share of participants fitted best", ylim=(0, 1))
    draw_confusion(
        confusion, shares.pivot(index="true_model", columns="model", values="share").loc[models, models]
    )
    confusion.set_ylabel("True model (simulated)")
    letter_panels(list(panels))
    return figure


def recovery_figure(recovery: pd.DataFrame, refits: pd.DataFrame, columns: int = 4) -> Figure:
    rows = -(-len(recovery) // columns)
    figure = new_figure(0.2 + 1.75 * rows)
    for place, row in enumerate(recovery.itertuples(), 1):
        axes = figure.add_subplot(rows, columns, place)
        own = refits[(refits["true_model"] == row.model) & (refits["model"] == row.model)]
        values = own[[f"true_{row.parameter}", row.parameter]].to_numpy(float)
        note = f"ρ = {row.spearman:.2f}" if np.isfinite(row.spearman) else "ρ undefined"
        draw_scatter(axes, *values.T, colour=model_colour(row.model), identity=True, note=note)
        if row.parameter == "sigma_s" and values.max() > 100 * values.min():  # a flat prior is very wide
            axes.set(xscale="log", yscale="log")
            axes.minorticks_off()
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:g}")
        else:
            axes.xaxis.set_major_locator(MaxNLocator(3))
            axes.yaxis.set_major_locator(MaxNLocator(3))
        symbol = parameter_symbol(row.parameter)
        axes.set(xlabel=f"True {symbol}", ylabel=f"Fitted {symbol}")
        axes.set_title(model_label(row.model))
    return figure
