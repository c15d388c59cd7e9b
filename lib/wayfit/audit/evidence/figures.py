"""What prediction loses without each strategy, beside each participant's weight for it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wayfit.audit.evidence.verdicts import NO_POSITIONS, NOT_TESTABLE, OPPOSITE, USED
from wayfit.figures.colours import group_colour
from wayfit.figures.style import new_figure
from wayfit.words.labels import strategy_label

MOST_DOTS = 300


def evidence_figure(evidence: pd.DataFrame, profiles: pd.DataFrame) -> Figure:
    evidence = evidence.fillna({"column": "", "group": "", "tested_with": ""})
    evidence = evidence[evidence["reason"] != NO_POSITIONS]
    strategies, phases = list(evidence["strategy"].unique()), evidence.groupby("phase", sort=False)
    groups = list(dict.fromkeys(zip(evidence["column"], evidence["group"], strict=True)))
    colours = {group: group_colour(at - 1) if at else "black" for at, group in enumerate(groups)}
    height = len(strategies) * (0.14 + 0.05 * len(groups)) + 0.7
    figure = new_figure(height * phases.ngroups + 0.4)
    panels = figure.subplots(phases.ngroups, 2, squeeze=False, sharey="row", width_ratios=[3, 2])
    for (left, right), (phase, rows) in zip(panels, phases, strict=True):
        _draw_gains(left, rows, strategies, colours)
        _draw_weights(right, profiles[profiles["phase"] == phase], strategies)
        partners = rows[rows["column"] == ""].set_index("strategy")["tested_with"]
        labels = [
            strategy_label(name) + (f", with {strategy_label(other).lower()}" if other else "")
            for name, other in partners[strategies].items()
        ]
        left.set_yticks(range(len(strategies)), labels)
        left.set(ylim=(len(strategies) - 0.5, -0.5), title=phase)
    panels[-1, 0].set_xlabel("Held-out NLL lost without it, for each choice")
    panels[-1, 1].set_xlabel("Each participant's weight")
    keys = {
        label: Line2D([], [], linestyle="", markersize=4, **_marker(verdict, "black"))
        for label, verdict in {"Used": USED, "Avoided": OPPOSITE, "Not established": ""}.items()
    }
    for (column, group), colour in colours.items() if len(groups) > 1 else ():
        keys[f"{column}: {group}" if column else "Everyone"] = Line2D([], [], color=colour)
    figure.legend(keys.values(), keys, loc="outside lower center", ncols=min(len(keys), 6))
    return figure


def _draw_gains(
    axes: Axes, rows: pd.DataFrame, strategies: list[str], colours: dict[tuple[str, str], str]
) -> None:
    axes.axvline(0, color="0.6", linewidth=0.6)
    offsets = dict(zip(colours, np.linspace(-0.45, 0.45, len(colours) + 2)[1:-1], strict=True))
    for row in rows.to_dict("records"):
        group = row["column"], row["group"]
        y = strategies.index(row["strategy"]) + offsets[group]
        if row["verdict"] != NOT_TESTABLE:
            axes.hlines(y, row["ci_low"], row["ci_high"], color=colours[group], linewidth=1)
            axes.plot(row["gain"], y, markersize=4, **_marker(row["verdict"], colours[group]))
        elif not row["column"]:
            axes.text(0, y, f"  {NOT_TESTABLE}", va="center", color="0.4", size=7)


def _marker(verdict: str, colour: str) -> dict[str, Any]:
    face = colour if verdict == USED else "white"
    return {"marker": "x" if verdict == OPPOSITE else "o", "color": colour, "markerfacecolor": face}


def _draw_weights(axes: Axes, profiles: pd.DataFrame, strategies: list[str]) -> None:
    axes.axvline(0, color="0.6", linewidth=0.6)
    for y, strategy in enumerate(strategies):
        weights = profiles.loc[profiles["strategy"] == strategy, "weight"].dropna().to_numpy()
        weights = weights[:: len(weights) // MOST_DOTS + 1]
        # The golden ratio spreads the points evenly, with no random numbers.
        spread = (np.arange(len(weights)) * 0.6180339887 + 0.5) % 1 - 0.5
        axes.plot(weights, y + 0.6 * spread, "o", color="0.3", markersize=2, markeredgewidth=0, alpha=0.6)
    axes.tick_params(left=False)
