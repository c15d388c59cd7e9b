"""The comparison of models, and the participants' habits beside those of each model's walks."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wayfit.audit.tasks import OBSERVED
from wayfit.figures.colours import model_colour
from wayfit.figures.panels import draw_note, draw_strips, label_categories, wrapped, wrapped_panels
from wayfit.figures.style import new_figure
from wayfit.words.labels import model_label

SHARES = {
    "finished": "Trials finished",
    "shortest_path": "Moves on a shortest path",
    "turning_back": "Moves that turn back",
    "repeated_door": "Doors taken as last time",
    "repeated_route": "Whole routes repeated",
}


def comparison_figure(held_out: pd.DataFrame, held_out_participants: pd.DataFrame) -> Figure:
    phases = held_out.groupby("phase", sort=False)
    figure, panels = wrapped_panels(max(phases.ngroups, 1), aspect=1.0, sharey=True)
    if held_out.empty:
        draw_note(panels[0], "Too few trials to hold any out.")
        return figure
    for axes, (phase, part) in zip(panels, phases, strict=True):
        models = part["model"].tolist()
        people = held_out_participants[held_out_participants["phase"] == phase]
        values = people.pivot(index="participant", columns="model", values="pseudo_r2")[models].clip(lower=-1)
        means = part["pseudo_r2"].clip(lower=-1).to_frame("mean").assign(ci_low=np.nan, ci_high=np.nan)
        draw_strips(axes, values, means, [*map(model_colour, models)], joined=False)
        axes.axhline(0, color="0.6", linewidth=0.6, zorder=0)
        axes.set_title(wrapped(str(phase)))
        label_categories(axes, [*map(model_label, models)])
    panels[0].set_ylabel("Pseudo-R² (0 is chance)")
    return figure


def predictive_figure(
    predictive: pd.DataFrame,
    predictive_participants: pd.DataFrame,
    learning_curves: pd.DataFrame,
) -> Figure:
    phases, models = (list(pd.unique(predictive[column])) for column in ("phase", "model"))
    figure = new_figure(3.5 * max(len(phases), 1) + 0.7)
    if not phases:
        draw_note(figure.subplots(), "No free trial starts away from its goal.")
        return figure
    colours = {OBSERVED: "black"} | {model: model_colour(model) for model in models}
    for phase, panels in zip(phases, figure.subplots(2 * len(phases), 3).reshape(-1, 6), strict=True):
        tests, people, curves = (
            table[table["phase"] == phase] for table in (predictive, predictive_participants, learning_curves)
        )
        _draw_curves(panels[0], curves, colours)
        panels[0].set_title(f"{wrapped(phase)}: learning curve", fontsize=8)
        for axes, (measure, title) in zip(panels[1:], SHARES.items(), strict=True):
            _draw_shares(
                axes, people[people["measure"] == measure], tests[tests["measure"] == measure], colours
            )
            axes.set_title(title, fontsize=8)
    labels = ["Participants", *map(model_label, models)]
    keys = [Line2D([], [], color=colour, marker="o", markersize=4) for colour in colours.values()]
    figure.legend(keys, labels, loc="outside lower center", ncols=5)
    return figure


def _draw_curves(axes: Axes, curves: pd.DataFrame, colours: dict[str, str]) -> None:
    for model, colour in colours.items():
        curve = curves[curves["model"] == model].sort_values("from_trial")
        theirs = model == OBSERVED
        style = (
            {"linewidth": 1.5, "marker": "o", "markersize": 2, "zorder": 3} if theirs else {"linewidth": 0.9}
        )
        axes.plot(curve["from_trial"], curve["mean"], color=colour, **style)
        if theirs:
            axes.fill_between(
                curve["from_trial"], curve["ci_low"], curve["ci_high"], color="0.85", linewidth=0
            )
    axes.set(xlabel="Trial in the phase", ylabel="Excessive distance", ylim=(0, None))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))


def _draw_shares(axes: Axes, people: pd.DataFrame, tests: pd.DataFrame, colours: dict[str, str]) -> None:
    if not (people["model"] == OBSERVED).any():
        draw_note(axes, "No trial gave the chance.")
        return
    values = people.pivot(index="participant", columns="model", values="value").reindex(columns=list(colours))
    tests = tests.set_index("model").reindex(list(colours))
    observed = tests["observed"].dropna().head(1)
    means = tests["predicted"].to_frame("mean").assign(ci_low=np.nan, ci_high=np.nan)
    for mean in observed:
        means.loc[OBSERVED, "mean"] = mean
        axes.axhline(mean, color="black", linewidth=0.6, linestyle="--")
    draw_strips(axes, values, means, list(colours.values()), joined=False)
    missed = np.flatnonzero(tests["misses"].eq(True))
    axes.plot(missed, np.full(len(missed), 0.97), "kx", markersize=3.5, transform=axes.get_xaxis_transform())
    axes.margins(y=0.12)
    axes.set_yticks(
        [
            tick
            for tick in axes.get_yticks()
            if max(0, axes.get_ylim()[0]) <= tick <= min(1.001, axes.get_ylim()[1])
        ]
    )
    axes.set(xticks=[], xlabel="Participants, then models", ylabel="Share")
