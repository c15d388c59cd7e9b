"""Figure 5: the hybrid's ω and θ by phase."""

import pandas as pd
from matplotlib.figure import Figure

from wayfit.figures.colours import phase_colour
from wayfit.figures.panels import FEW_PHASES, draw_strips, label_categories, letter_panels
from wayfit.figures.style import FULL_WIDTH, new_figure
from wayfit.words.labels import parameter_label
from wayfit.words.numbers import p_text, t_statistic


def parameters_figure(parameters: pd.DataFrame, measures: pd.DataFrame, phase_pairs: pd.DataFrame) -> Figure:
    phases = list(pd.unique(measures["phase"]))
    stacked = len(phases) > FEW_PHASES
    width = min(FULL_WIDTH, 3.4 + 1.2 * len(phases))
    figure = new_figure(6 if stacked else 3, width=width)
    panels = figure.subplots(2, 1, sharex=True) if stacked else figure.subplots(1, 2)
    for axes, name in zip(panels, ("omega", "theta"), strict=True):
        means, tests = (
            table[(table["model"] == "hybrid") & (table["parameter"] == name)]
            for table in (parameters, phase_pairs)
        )
        values = measures.pivot(index="participant", columns="phase", values=name)[phases]
        draw_strips(axes, values, means.set_index("phase").loc[phases], [*map(phase_colour, phases)])
        label_categories(axes, phases, room=80 if stacked else 36)
        axes.set(xlabel="Phase", ylabel=parameter_label(name))
        if stacked:
            axes.label_outer()
        if len(tests) == 1 and pd.notna((test := tests.iloc[0])["p"]):
            axes.set_title(f"{t_statistic(test)}, {p_text(test['p'])}")
    if unidentified := measures["unidentified"].sum():
        note = f"In {unidentified:,} of {len(measures):,} fits only θω is identified. They are shown at the largest ω."
        figure.supxlabel(note, fontsize=7)
    panels[0].set_ylim(-0.04, 1.04)
    letter_panels(list(panels))
    return figure
