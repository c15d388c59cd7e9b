"""ω over time, in the participants and in agents whose ω is known."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wayfit.audit.strategy.scenarios import (
    CONSTANT,
    LOWER_ON_REPEATS,
    REPEATED_START,
    SCENARIOS,
    SWITCH,
    THETA_RISES,
    TREND,
)
from wayfit.audit.tasks import OBSERVED
from wayfit.figures.colours import PALETTE
from wayfit.figures.panels import MOST_LINES, draw_note, wrapped
from wayfit.figures.style import new_figure

_COLOURS = {
    OBSERVED: "black",
    CONSTANT: PALETTE[0],
    THETA_RISES: PALETTE[4],
    SWITCH: PALETTE[3],
    LOWER_ON_REPEATS: PALETTE[2],
}
_TESTS = {TREND: "First trial\nto last", REPEATED_START: "Repeated\nstart"}
SHOWN_SHARE = 1 / 3


def strategy_figure(
    strategy_tests: pd.DataFrame,
    strategy: pd.DataFrame,
    strategy_curves: pd.DataFrame,
    strategy_checks: pd.DataFrame,
) -> Figure:
    phases = list(pd.unique(strategy_tests["phase"]))
    figure = new_figure(2.2 * len(phases) + 0.7)
    curves = strategy_curves.sort_values("trial_in_phase")
    curves.loc[
        curves["n_identified"] < SHOWN_SHARE * curves["n"], ["mean", "ci_low", "ci_high", "true_omega"]
    ] = np.nan
    changes = pd.concat([strategy_tests.assign(scenario=OBSERVED), strategy_checks])
    for phase, (left, middle, right) in zip(
        phases, figure.subplots(len(phases), 3, squeeze=False), strict=True
    ):
        means = {name: curves[(curves["phase"] == phase) & (curves["scenario"] == name)] for name in _COLOURS}
        _draw_participants(left, strategy[strategy["phase"] == phase], means)
        for name in (CONSTANT, THETA_RISES, SWITCH):
            middle.plot("trial_in_phase", "mean", data=means[name], color=_COLOURS[name])
            middle.plot(
                "trial_in_phase", "true_omega", "--", data=means[name], color=_COLOURS[name], linewidth=0.7
            )
        for axes, title in ((left, "participants"), (middle, "simulated agents")):
            axes.set(
                xlabel="Trial in the phase",
                ylabel="Model-based weight ω",
                ylim=(-0.03, 1.03),
                title=f"{wrapped(phase, 16)}: {title}",
            )
            axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
            if not any(np.isfinite(np.asarray(line.get_ydata(), float)).any() for line in axes.lines):
                draw_note(axes, "ω is too seldom identified.")
        _draw_changes(right, changes[changes["phase"] == phase])
        right.set_title(f"{wrapped(phase, 18)}: tests")
    labels = ["Participants", *(f"Simulated: {SCENARIOS[name]}" for name in list(_COLOURS)[1:])]
    keys = [Line2D([], [], color=colour) for colour in _COLOURS.values()]
    figure.legend(keys, labels, loc="outside lower center", ncols=3, fontsize=7)
    return figure


def _draw_participants(axes: Axes, trials: pd.DataFrame, means: dict[str, pd.DataFrame]) -> None:
    lines = trials.pivot(index="trial_in_phase", columns="participant", values="omega")
    axes.plot(lines.iloc[:, :: lines.shape[1] // MOST_LINES + 1], color="0.6", linewidth=0.35, alpha=0.5)
    axes.fill_between(
        "trial_in_phase",
        "ci_low",
        "ci_high",
        data=means[OBSERVED],
        color="black",
        alpha=0.2,
        linewidth=0,
        zorder=2,
    )
    for name in (CONSTANT, OBSERVED):
        axes.plot("trial_in_phase", "mean", data=means[name], color=_COLOURS[name], linewidth=1.3)


def _draw_changes(axes: Axes, changes: pd.DataFrame) -> None:
    if changes["change"].isna().all():
        draw_note(axes, "Too few participants to test.")
        return
    x = pd.Index(_TESTS).get_indexer(changes["test"]) + 0.15 * (
        pd.Index(_COLOURS).get_indexer(changes["scenario"]) - 2
    )
    colours = changes["scenario"].map(_COLOURS).tolist()
    axes.axhline(0, color="0.6", linewidth=0.6, zorder=0)
    axes.vlines(x, changes["ci_low"], changes["ci_high"], colors=colours, linewidth=1.1)
    axes.scatter(x, changes["change"], s=12, c=colours)
    verdicts = changes[changes["scenario"] == OBSERVED].set_index("test")["verdict"]
    labels = [f"{label}:\n{verdicts[test].removeprefix('this design ')}" for test, label in _TESTS.items()]
    axes.set_xticks(range(len(_TESTS)), labels)
    axes.set(ylabel="Change in ω", xlim=(-0.5, 1.5))
