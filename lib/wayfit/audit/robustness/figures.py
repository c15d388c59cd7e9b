"""Each finding's verdict under each variant."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wayfit.audit.robustness.sentences import finding_label
from wayfit.audit.robustness.tables import ON_PARAMETERS
from wayfit.figures.colours import PALETTE
from wayfit.figures.style import new_figure
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, UNDEFINED

_MARKS: dict[str, dict[str, Any]] = {
    REPRODUCED: {"marker": "o", "color": PALETTE[0]},
    NOT_REPRODUCED: {"marker": "x", "color": PALETTE[1]},
    UNDEFINED: {"marker": "_", "color": "0.5"},
}
FOOTNOTE = "* A test on separate fits, which fitting alone can pass."


def marked_label(finding: str) -> str:
    return finding_label(finding) + (" *" if finding in ON_PARAMETERS else "")


def robustness_figure(
    survival: pd.DataFrame, robustness: pd.DataFrame, robustness_variants: pd.DataFrame
) -> Figure:
    shown = survival[survival["verdict"] != NOT_APPLICABLE]
    findings, variants = pd.Index(shown["finding"]), pd.Index(robustness_variants["variant"])
    verdicts = robustness[robustness["finding"].isin(findings)]
    verdicts = verdicts.assign(
        x=variants.get_indexer(verdicts["variant"]), y=findings.get_indexer(verdicts["finding"])
    )
    figure = new_figure(0.17 * len(findings) + 2)
    if shown["n_cohorts"].any():
        axes, shares = figure.subplots(1, 2, sharey=True, width_ratios=[3.2, 1])
        share = shown["share_of_cohorts"]
        errors = [share - shown["share_ci_low"], shown["share_ci_high"] - share]
        shares.barh(
            range(len(shown)), share, 0.65, xerr=errors, color=PALETTE[5], error_kw={"linewidth": 0.7}
        )
        shares.set(xlim=(0, 1), xlabel=f"Share of {shown['n_cohorts'].max()}\nfresh cohorts")
        shares.tick_params(left=False)
    else:
        axes = figure.subplots()
    for verdict, mark in _MARKS.items():
        part = verdicts[verdicts["verdict"] == verdict]
        if len(part):
            axes.plot(part["x"], part["y"], linestyle="none", markersize=4, label=verdict, **mark)
    changed = verdicts[~verdicts["same_verdict"]]
    ring: dict[str, Any] = {"markersize": 8.5, "markerfacecolor": "none", "markeredgewidth": 0.7}
    axes.plot(changed["x"], changed["y"], "ko", label="verdict changes", **ring)
    for at, applies in enumerate(robustness_variants["applies"]):
        if not applies:
            label = None if not robustness_variants["applies"][:at].all() else "does not apply"
            axes.axvspan(at - 0.4, at + 0.4, color="0.9", linewidth=0, label=label)
    axes.set_xticks(range(len(variants)), variants, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(findings)), [*map(marked_label, findings)], fontsize=7)
    axes.set(
        xlim=(-0.6, len(variants) - 0.4), ylim=(len(findings) - 0.4, -0.6), xlabel="Variant of the method"
    )
    footnote = FOOTNOTE if findings.isin(ON_PARAMETERS).any() else None
    figure.legend(loc="outside lower center", ncols=5, title=footnote, title_fontsize=7)
    return figure
