"""Recovery and power against the size of a study."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.audit.robustness.figures import FOOTNOTE, marked_label
from wayfit.figures.style import new_figure
from wayfit.words.labels import parameter_symbol

_MARKERS = "osD^v<>"


def planning_figure(power: pd.DataFrame, recovery: pd.DataFrame, group_power: pd.DataFrame) -> Figure:
    phases, findings = list(pd.unique(group_power["phase"])), list(pd.unique(power["finding"]))
    heights = [2 * len(phases), 0.15 * len(findings) + 1]
    figure = new_figure(sum(heights) + 0.2)
    above, below = figure.subfigures(2, 1, squeeze=False, height_ratios=heights)[:, 0]
    pair = group_power[["group_a", "group_b"]].head(1)
    on_omega = group_power[group_power["parameter"] == "omega"].merge(pair)
    for phase, (left, right) in zip(phases, above.subplots(len(phases), 2, squeeze=False), strict=True):
        recovered = recovery[recovery["phase"] == phase]
        for at, (name, part) in enumerate(recovered.groupby("parameter", sort=False)):
            left.plot(
                part["trials"],
                part["r"],
                marker=_MARKERS[at % 7],
                markersize=3,
                label=parameter_symbol(str(name)),
            )
        left.set(xlabel="Trials in the phase", ylabel="r of true with fitted", title=f"{phase}: recovery")
        left.set(xticks=pd.unique(recovered["trials"]), ylim=(min(0, left.get_ylim()[0]), 1))
        for at, (trials, part) in enumerate(on_omega[on_omega["phase"] == phase].groupby("trials")):
            errors = [part["power"] - part["ci_low"], part["ci_high"] - part["power"]]
            style = {"marker": _MARKERS[at % 7], "markersize": 3, "elinewidth": 0.5}
            right.errorbar(part["participants"], part["power"], errors, label=f"{trials} trials", **style)
        right.set(
            xlabel="Participants in all groups", ylabel="Power", title=f"{phase}: group difference in ω"
        )
        right.set(xticks=pd.unique(on_omega["participants"]), ylim=(0, 1.03))
        for axes in (left, right):
            if axes.lines:
                axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=7)
    _draw_power(below.subplots(), power, findings)
    return figure


def _draw_power(axes: Axes, power: pd.DataFrame, findings: list[str]) -> None:
    shares = power.pivot(
        index="finding", columns=["trial_multiple", "trials", "participants"], values="power"
    ).loc[findings]
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares.to_numpy()):
        colour = "white" if share > 0.55 else "black"
        axes.text(column, row, f"{share:.2f}", ha="center", va="center", fontsize=6, color=colour)
    axes.set_xticks(
        range(shares.shape[1]), [f"{people}\n{trials}" for _, trials, people in shares.columns], fontsize=7
    )
    axes.set_yticks(range(len(findings)), [*map(marked_label, findings)], fontsize=7)
    axes.set(
        title="Share of studies that show each finding",
        xlabel=f"Participants (above) and trials (below)\n{FOOTNOTE}",
    )
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
