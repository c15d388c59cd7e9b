"""Figures 3 and 4: the BIC of a family of three models."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wayfit.figures.panels import FEW_PHASES, draw_bic, draw_strips, letter_panels, wrapped, wrapped_panels
from wayfit.figures.style import new_figure
from wayfit.words.comparisons import sphericity_corrected
from wayfit.words.labels import model_label
from wayfit.words.numbers import p_text


def model_family_figure(
    model_pairs: pd.DataFrame, anova: pd.DataFrame, models: pd.DataFrame, fits: pd.DataFrame, family: str
) -> Figure:
    """`family` is "td" or "hybrid". With many phases, only the differences are drawn."""
    anova = anova[anova["family"] == family]
    if len(anova) > FEW_PHASES:
        figure, differences = wrapped_panels(len(anova), aspect=0.95)
        levels = [None] * len(anova)
    else:
        figure = new_figure(2.5 * len(anova) + 0.2)
        levels, differences = figure.subplots(len(anova), 2, squeeze=False).T
    for left, right, test in zip(levels, differences, anova.to_dict("records"), strict=True):
        phase = test["phase"]
        pairs = model_pairs[(model_pairs["family"] == family) & (model_pairs["phase"] == phase)]
        names = list(dict.fromkeys([*pairs["model_a"], *pairs["model_b"]]))
        part = fits[(fits["phase"] == phase) & fits["model"].isin(names)]
        _draw_differences(right, part.pivot(index="participant", columns="model", values="bic"), pairs)
        if left:
            draw_bic(left, part, models[models["phase"] == phase].set_index("model").loc[names].reset_index())
            right.set_title("Paired differences")
        else:
            right.tick_params(axis="x", labelsize=5.5)
        result = "no ANOVA" if pd.isna(test["p"]) else sphericity_corrected(test)
        (left or right).set_title(f"{wrapped(phase, 30)}\n{result}", fontsize=9 if left else 7)
    letter_panels(figure.axes, x=-0.15)
    return figure


def _draw_differences(axes: Axes, bics: pd.DataFrame, pairs: pd.DataFrame) -> None:
    rows = list(pairs.itertuples())
    differences = pd.concat([bics[row.model_a] - bics[row.model_b] for row in rows], axis=1)
    axes.axhline(0, color="0.5", linewidth=0.6, zorder=0)
    draw_strips(
        axes, differences, pairs.rename(columns={"difference": "mean"}), ["0.45"] * len(rows), joined=False
    )
    labels = [f"{model_label(row.model_a)} −\n{model_label(row.model_b)}\n{p_text(row.p)}" for row in rows]
    axes.set_xticks(range(len(rows)), labels)
    axes.set_ylabel("Difference in BIC")
