"""The comparison and recovery figures of both companion studies."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from wayfit.figures.panels import (
    draw_bic,
    draw_confusion,
    draw_scatter,
    label_categories,
    letter_panels,
    model_colour,
    model_label,
)
from wayfit.figures.style import new_figure, save_figure, styled
from wayfit.tables.results import is_simulated

SYMBOLS = {
    "alpha": "α",
    "alpha_reset": "reset α",
    "eta": "η",
    "beta": "β",
    "sigma": "σ",
    "mu": "μ",
    "sigma_s": "σₛ",
    "gain": "g",
    "offset": "b",
    "tau": "τ",
}


@styled()
def comparison_figure(tables: Mapping[str, pd.DataFrame]) -> Figure:
    fits, comparison, shares = tables["fits"], tables["comparison"], tables["model_recovery"]
    figure = new_figure(2.7, simulated=is_simulated(fits))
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


@styled()
def recovery_figure(tables: Mapping[str, pd.DataFrame], columns: int) -> Figure:
    refits, recovery = tables["refits"], tables["parameter_recovery"]
    rows = -(-len(recovery) // columns)
    figure = new_figure(0.2 + 1.75 * rows, simulated=True)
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
        symbol = SYMBOLS.get(row.parameter, row.parameter)
        axes.set(xlabel=f"True {symbol}", ylabel=f"Fitted {symbol}")
        axes.set_title(model_label(row.model), y=1)
    return figure


def save_figures(figures: Mapping[str, Figure], paths: Sequence[str]) -> None:
    """Each path gets the figure that has its name."""
    for name, figure in figures.items():
        save_figure(figure, [path for path in paths if Path(path).stem == name])
