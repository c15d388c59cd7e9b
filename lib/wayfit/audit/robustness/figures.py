"""Each finding's verdict, and the mean ω, under each variant."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.audit.robustness.sentences import finding_label
from wayfit.audit.robustness.tables import ON_PARAMETERS
from wayfit.figures.colours import PALETTE, phase_colour
from wayfit.figures.panels import wrapped
from wayfit.figures.style import new_figure
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, UNDEFINED

_MARKS: dict[str, dict[str, Any]] = {
    REPRODUCED: {"marker": "o", "color": PALETTE[0]},
    NOT_REPRODUCED: {"marker": "x", "color": PALETTE[1]},
    UNDEFINED: {"marker": "_", "color": "0.5"},
    NOT_APPLICABLE: {"marker": ".", "color": "0.5"},
}
FOOTNOTE = "* A test on separate fits, which fitting alone can pass."


def marked_label(finding: str) -> str:
    return finding_label(finding) + (" *" if finding in ON_PARAMETERS else "")


def robustness_figure(
    survival: pd.DataFrame,
    robustness: pd.DataFrame,
    robustness_variants: pd.DataFrame,
    estimates: pd.DataFrame,
) -> Figure:
    shown, variants = (
        survival[survival["verdict"] != NOT_APPLICABLE],
        pd.Index(robustness_variants["variant"]),
    )
    heights, has_cohorts = [0.15 * len(shown) + 0.1, 1.3], shown["n_cohorts"].any()
    figure = new_figure(sum(heights) + 1.8)
    grid = figure.add_gridspec(2, 2, height_ratios=heights, width_ratios=[3.2, 1 if has_cohorts else 0.01])
    above = figure.add_subplot(grid[0, 0])
    below = figure.add_subplot(grid[1, 0], sharex=above)
    _draw_verdicts(above, robustness, pd.Index(shown["finding"]), variants)
    if has_cohorts:
        _draw_cohorts(figure.add_subplot(grid[0, 1], sharey=above), shown)
    for phase, part in estimates.groupby("phase", sort=False):
        x, colour = variants.get_indexer(part["variant"]), phase_colour(str(phase))
        below.plot(x, part["hybrid_omega"], "s", markersize=3.5, color=colour, label=wrapped(str(phase), 24))
        below.axhline(part["hybrid_omega"].iloc[0], color=colour, linewidth=0.5, linestyle=":")
    for number, at in enumerate(np.flatnonzero(~robustness_variants["applies"])):
        above.axvspan(
            at - 0.4, at + 0.4, color="0.9", linewidth=0, label=None if number else "does not apply"
        )
        below.axvspan(at - 0.4, at + 0.4, color="0.9", linewidth=0)
    below.set_xticks(range(len(variants)), variants, rotation=45, ha="right", rotation_mode="anchor")
    below.set(
        xlim=(-0.6, len(variants) - 0.4), ylim=(0, 1), xlabel="Variant of the method", ylabel="Mean fitted ω"
    )
    footnote = FOOTNOTE if shown["finding"].isin(ON_PARAMETERS).any() else None
    figure.legend(loc="outside lower center", ncols=4, title=footnote, title_fontsize=7)
    return figure


def _draw_verdicts(axes: Axes, robustness: pd.DataFrame, findings: pd.Index, variants: pd.Index) -> None:
    verdicts = robustness[robustness["finding"].isin(findings)]
    verdicts = verdicts.assign(
        x=variants.get_indexer(verdicts["variant"]), y=findings.get_indexer(verdicts["finding"])
    )
    for verdict, part in verdicts.groupby("verdict"):
        axes.plot(part["x"], part["y"], linestyle="none", markersize=4, label=verdict, **_MARKS[str(verdict)])
    changed = verdicts[~verdicts["same_verdict"]]
    ring: dict[str, Any] = {"markersize": 8.5, "markerfacecolor": "none", "markeredgewidth": 0.7}
    axes.plot(changed["x"], changed["y"], "ko", label="verdict changes", **ring)
    axes.set_yticks(range(len(findings)), [*map(marked_label, findings)], fontsize=7)
    axes.set_ylim(len(findings) - 0.4, -0.6)
    axes.tick_params(labelbottom=False)


def _draw_cohorts(axes: Axes, survival: pd.DataFrame) -> None:
    share = survival["share_of_cohorts"]
    errors = [share - survival["share_ci_low"], survival["share_ci_high"] - share]
    axes.barh(range(len(survival)), share, 0.65, xerr=errors, color=PALETTE[5], error_kw={"linewidth": 0.7})
    axes.set(xlim=(0, 1))
    axes.set_title(f"Share of {survival['n_cohorts'].max()}\nfresh cohorts", fontsize=8)
    axes.tick_params(left=False, labelleft=False)
