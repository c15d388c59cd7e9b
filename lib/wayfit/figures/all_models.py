"""Figure 8: every fitted model, the paper's and their rivals."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter

from wayfit.figures.colours import model_colour
from wayfit.figures.panels import draw_strips, label_categories, letter_panels, wrapped
from wayfit.figures.style import new_figure
from wayfit.words.labels import model_label, parameter_symbol


def all_models_figure(models: pd.DataFrame, scores: pd.DataFrame) -> Figure:
    phases = list(models.groupby("phase", sort=False, observed=True))
    figure = new_figure(1.6 * len(phases) + 1.1)
    with_omega = {"hybrid", *models.dropna(subset="omega")["model"]}
    counts = [models["model"].nunique()] * 2 + [len(with_omega) + 0.8]
    panels = figure.subplots(len(phases), 3, squeeze=False, sharex="col", width_ratios=counts)
    for (bic, r2, omega), (phase, summary) in zip(panels, phases, strict=True):
        part = scores[scores["phase"] == phase]
        bic.set_yscale("symlog", linthresh=10)
        bic.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        bic.yaxis.set_minor_locator(NullLocator())
        for axes, score in ((bic, "bic_change"), (r2, "pseudo_r2")):
            axes.axhline(0, color="0.5", linewidth=0.6, zorder=1)
            _draw_score(axes, part, summary, score)
            axes.set_title(wrapped(phase, 30))
        _draw_score(omega, part, summary[summary["model"].isin(with_omega)], "omega")
        bic.set_ylabel(f"BIC less that of\n{model_label(summary['paper_best'].iloc[0])}")
        r2.set_ylabel("Pseudo-R²")
        omega.set(ylabel=parameter_symbol("omega"), ylim=(-0.04, 1.04))
    letter_panels(list(panels.flat))
    return figure


def _draw_score(axes: Axes, scores: pd.DataFrame, summary: pd.DataFrame, score: str) -> None:
    names = summary["model"].tolist()
    values = scores.pivot(index="participant", columns="model", values=score)[names]
    means = summary[[score, f"{score}_ci_low", f"{score}_ci_high"]].set_axis(
        ["mean", "ci_low", "ci_high"], axis=1
    )
    draw_strips(axes, values, means, [model_colour(name) for name in names], joined=False, width=0.5)
    label_categories(axes, [model_label(name) for name in names], room=0)
    axes.tick_params(axis="x", labelsize=7)
    if rivals := int(summary["rival"].sum()):
        axes.axvspan(len(names) - rivals - 0.5, len(names), color="0.94", linewidth=0, zorder=0)
