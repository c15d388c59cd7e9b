"""The circuit's figures. All of their data is simulated."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import PALETTE
from wayfit.figures.panels import draw_strips
from wayfit.figures.style import new_figure
from wayfit.words.labels import CONDITIONS, TASKS

SHOWN_TRIALS = (-5, 30)
_ROWS = {
    "Action's value Q": {"q_old": ("Old action", PALETTE[1]), "q_new": ("New action", PALETTE[0])},
    "Old action's value": {"bla_old": ("BLA", PALETTE[3]), "ofc_old": ("OFC", PALETTE[2])},
    "Prediction error δ": {"error": ("", "black")},
    "Learning rate α": {"rate": ("", "black")},
}


def signals_figure(signals: pd.DataFrame) -> Figure:
    figure = new_figure(6)
    panels = figure.subplots(len(_ROWS), len(TASKS), sharex=True, sharey="row")
    shown = signals[(signals["rewards"] == "certain") & signals["trial"].between(*SHOWN_TRIALS)]
    for column, (task, title) in zip(panels.T, TASKS.items(), strict=True):
        for axes, (label, curves) in zip(column, _ROWS.items(), strict=True):
            axes.axvline(0.5, color="0.8", linewidth=0.8)
            for condition, style in (("intact", "-"), ("constant_low", ":")):
                own = shown[(shown["task"] == task) & (shown["condition"] == condition)]
                for signal, (name, colour) in curves.items():
                    entry = CONDITIONS[condition] if signal == "rate" else name if style == "-" else ""
                    axes.plot(own["trial"], own[signal], style, color=colour, linewidth=1.2, label=entry)
            if task == "reversal":
                axes.set_ylabel(label)
                if "error" not in curves:
                    axes.legend(loc="center right" if "rate" in curves else "upper right", fontsize=7)
        column[0].set_title(title)
        column[-1].set(xlabel="Trial after the change", ylim=(0, 1))
    for axes in panels[:2, 0]:
        axes.set_ylim(top=1.5 * axes.get_ylim()[1] + 0.2)  # room for the legend
    return figure


def lesions_figure(groups: pd.DataFrame, animals: pd.DataFrame) -> Figure:
    figure = new_figure(6.4)
    widths = groups[groups["task"] == "reversal"].groupby("rewards", sort=False).size()
    panels = figure.subplots(len(TASKS), 2, sharex="col", sharey=True, width_ratios=widths.to_numpy())
    most = max(1, animals["trials_to_relearn"].max())
    for row, (task, title) in zip(panels, TASKS.items(), strict=True):
        for axes, rewards in zip(row, widths.index, strict=True):
            summary, own = (t[(t["task"] == task) & (t["rewards"] == rewards)] for t in (groups, animals))
            conditions = summary["condition"].tolist()
            trials = own.pivot(index="animal", columns="condition", values="trials_to_relearn")[conditions]
            draw_strips(axes, trials, summary, [_colour(name) for name in conditions], joined=False)
            for place, never in enumerate(summary["never_relearned"]):
                axes.text(place, 1.06 * most, f"{never:,}", ha="center", fontsize=6.5, color="0.3")
            axes.set_title(f"{title}, {rewards}" if rewards == "noisy" else title, loc="left")
            labels = [CONDITIONS[name] for name in conditions]
            axes.set_xticks(np.arange(len(labels)), labels, rotation=45, ha="right", rotation_mode="anchor")
        row[0].set(ylabel="Trials to relearn", ylim=(-0.04 * most, 1.15 * most))
    figure.supxlabel(
        "Blue: the circuit. Grey: constant rates. Red: lesions. Numbers: animals that never relearned.",
        fontsize=7,
    )
    return figure


def _colour(condition: str) -> str:
    if condition in ("intact", "no_sign_change"):
        return PALETTE[0]
    return PALETTE[7] if condition.startswith("constant") else PALETTE[1]
