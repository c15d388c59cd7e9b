"""The observer study's figures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import PALETTE, model_colour
from wayfit.figures.panels import letter_panels
from wayfit.figures.style import new_figure
from wayfit.words.labels import model_label

PRIORS = {"gaussian": "Gaussian", "mixture": "Mixture", "uniform": "Uniform", "frequencies": "Frequencies"}
CURVES = {"prior": PALETTE[7], "likelihood": PALETTE[5], "posterior": PALETTE[6]}
COSTS = {
    "squared": ("Squared (mean)", PALETTE[0], "o"),
    "absolute": ("Absolute (median)", PALETTE[1], "s"),
    "all_or_nothing": ("All or nothing (mode)", PALETTE[2], "^"),
    "asymmetric": ("Asymmetric (quantile)", PALETTE[3], "D"),
}
DASHES = {"no_prior": ":", "true_prior": "-.", "own_prior": "--", "gain": "-"}
MOST_PANELS = 15
MOST_POINTS = 1000
MOST_LINES = 100


def steps_figure(*ideal: pd.DataFrame) -> Figure:
    figure = new_figure(5.2)
    panels = figure.subplots(3, len(PRIORS), sharex="col", sharey="row", height_ratios=[1.4, 1, 1])
    for (top, bias, spread), (prior, title) in zip(panels.T, PRIORS.items(), strict=True):
        curves, actions, responses = (table[table["prior"] == prior] for table in ideal)
        for curve, colour in CURVES.items():
            x, y = curves.loc[curves["curve"] == curve, ["place", "height"]].to_numpy().T
            if prior == "frequencies" and curve != "likelihood":
                top.vlines(x, 0, y, color=colour, linewidth=3 if curve == "prior" else 1.2)
            elif prior == "uniform" and curve != "likelihood":
                top.plot([x[0], *x, x[-1]], [0, *y, 0], color=colour, linewidth=1.2)
            else:
                look: dict[str, Any] = {"linestyle": "--", "zorder": 3} if curve == "likelihood" else {}
                top.plot(x, y, color=colour, linewidth=1.2, label=curve.capitalize(), **look)
        for level, (cost, (label, colour, marker)) in enumerate(COSTS.items(), 1):
            look = {"color": colour, "marker": marker, "markersize": 3, "linewidth": 1}
            top.plot(actions.loc[actions["cost"] == cost, "action"], -0.07 * level, label=label, **look)
            own = responses[responses["cost"] == cost]
            for axes, column in ((bias, "bias"), (spread, "spread")):
                axes.plot(own["stimulus"], own[column], markevery=(2 * level, 8), **look)
        top.set(title=title, yticks=[0, 0.5, 1])
        spread.set_xlabel("Place s")
    for axes, label in zip(
        panels[:, 0], ("Relative probability", "Bias of response", "SD of response"), strict=True
    ):
        axes.set_ylabel(label)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def responses_figure(fits: pd.DataFrame, trials: pd.DataFrame, adequacy: pd.DataFrame) -> Figure:
    best = adequacy.loc[adequacy["best"], ["participant", "model"]].merge(fits)
    everyone = best.drop_duplicates("participant")
    shown = everyone.head(MOST_PANELS)
    columns = min(5, len(shown))
    rows = -(-len(shown) // columns)
    figure = new_figure(0.7 + 1.5 * rows, width=max(3.2, 0.7 + 1.3 * columns))
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    people = trials.groupby("participant", sort=False)
    for axes, fit in zip(panels, shown.itertuples(), strict=False):
        own = people.get_group(fit.participant)
        some = own.iloc[:: len(own) // MOST_POINTS + 1]
        axes.plot(some["stimulus"], some["response"], ".", color="0.3", markersize=2.5, alpha=0.35, mew=0)
        ends = np.array([own["stimulus"].min(), own["stimulus"].max()])
        centre, colour = fit.slope * ends + fit.intercept, model_colour(fit.model)
        axes.plot(ends, ends, "--", color="black", linewidth=0.6)
        axes.fill_between(
            ends, centre - fit.spread, centre + fit.spread, color=colour, alpha=0.25, linewidth=0
        )
        axes.plot(ends, centre, color=colour, linewidth=1.2)
        tied = " = ".join(map(model_label, best.loc[best["participant"] == fit.participant, "model"]))
        axes.set_title(f"{fit.participant[:18]}\n{tied}", fontsize=7)
    for place in range(len(shown), len(panels)):
        panels[place].set_visible(False)
        panels[place - columns].tick_params(labelbottom=True)
    cut = f" (the first {len(shown)} of {len(everyone):,} listeners)" if len(everyone) > len(shown) else ""
    figure.supxlabel(f"Stimulus{cut}", fontsize=8)
    figure.supylabel("Response, with the best fit ± 1 SD", fontsize=8)
    return figure


def errors_figure(errors: pd.DataFrame, means: pd.DataFrame) -> Figure:
    figure = new_figure(3)
    panels = figure.subplots(1, 2)
    observed = errors[errors["model"] == "gain"]  # the same under every model
    places = observed.pivot(index="bin", columns="participant", values="stimulus")
    some = slice(None, None, places.shape[1] // MOST_LINES + 1)
    for axes, measure, label in zip(
        panels, ("bias", "spread"), ("Bias (response − stimulus)", "SD of the error"), strict=True
    ):
        values = observed.pivot(index="bin", columns="participant", values=measure)
        lines = axes.plot(places.to_numpy()[:, some], values.to_numpy()[:, some], color="0.75", linewidth=0.5)
        lines[0].set_label("Each listener")
        for model, dashes in DASHES.items():
            own = means[means["model"] == model]
            look = {"color": model_colour(model), "linewidth": 1.5, "label": model_label(model)}
            axes.plot(own["stimulus"], own[f"predicted_{measure}"], dashes, **look)
        axes.plot(own["stimulus"], own[measure], "o", color="black", markersize=4, label="Mean observed")
        axes.set(xlabel="Stimulus", ylabel=label)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=6)
    letter_panels(list(panels))
    return figure
