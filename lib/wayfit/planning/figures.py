"""Recovery and power against the size of a study."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.audit.robustness.figures import FOOTNOTE, marked_label
from wayfit.figures.style import new_figure
from wayfit.planning.sentences import main_questions
from wayfit.words.labels import parameter_symbol

_MARKERS = "osD^v<>"
_SIZES = "Participants (above) and trials (below)"


def planning_figure(power: pd.DataFrame, population_power: pd.DataFrame, recovery: pd.DataFrame) -> Figure:
    tests, findings = main_questions(population_power), power.assign(label=power["finding"].map(marked_label))
    heights = [2.0, *(0.15 * table["label"].nunique() + 1 for table in (tests, findings))]
    figure = new_figure(sum(heights) + 0.2)
    above, middle, below = figure.subfigures(3, 1, squeeze=False, height_ratios=heights)[:, 0]
    phases = recovery.groupby("phase", sort=False)
    if phases.ngroups:
        panels = above.subplots(1, phases.ngroups, squeeze=False, sharey=True)[0]
        for axes, (phase, part) in zip(panels, phases, strict=True):
            _draw_recovery(axes, part)
            axes.set_title(f"{phase}: recovery")
        panels[0].set(ylabel="r of true with fitted", ylim=(min(0, panels[0].get_ylim()[0]), 1))
        panels[-1].legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=7)
    if len(tests):
        _draw_power(middle.subplots(), tests).set(title="Power of the population model", xlabel=_SIZES)
    _draw_power(below.subplots(), findings).set(
        title="Findings by the paper's method", xlabel=f"{_SIZES}\n{FOOTNOTE}"
    )
    return figure


def _draw_recovery(axes: Axes, recovery: pd.DataFrame) -> None:
    for at, (name, part) in enumerate(recovery.groupby("parameter", sort=False)):
        axes.plot(
            part["trials"],
            part["r"],
            marker=_MARKERS[at % 7],
            markersize=3,
            label=parameter_symbol(str(name)),
        )
    axes.set(xlabel="Trials in the phase", xticks=pd.unique(recovery["trials"]))


def _draw_power(axes: Axes, tests: pd.DataFrame) -> Axes:
    shares = tests.pivot(index="label", columns=["trial_multiple", "trials", "participants"], values="power")
    shares = shares.loc[tests["label"].unique()].sort_index(axis=1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares.to_numpy()):
        colour = "white" if share > 0.55 else "black"
        axes.text(column, row, f"{share:.2f}", ha="center", va="center", fontsize=6, color=colour)
    axes.set_xticks(
        range(shares.shape[1]), [f"{people}\n{trials}" for _, trials, people in shares.columns], fontsize=7
    )
    axes.set_yticks(range(len(shares)), shares.index, fontsize=7)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return axes
