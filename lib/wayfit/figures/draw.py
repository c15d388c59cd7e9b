"""From an entry of the registry to its figure."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from matplotlib.figure import Figure

from wayfit.figures.colours import colouring
from wayfit.figures.entry import STUDY, FigureEntry
from wayfit.figures.fonts import choose_fonts
from wayfit.figures.style import styled
from wayfit.tables.results import is_simulated


def draw_figure(entry: FigureEntry, inputs: Mapping[str, Any], phases: Sequence[str] = ()) -> Figure:
    """`inputs` has what the entry names. `phases` are all of the study's, which fixes their colours."""
    arguments = [inputs[name] for name in entry.inputs]
    simulated = arguments[0].simulated if entry.inputs[0] == STUDY else is_simulated(arguments[0])
    with styled(), colouring(phases):
        figure = resolve_name(entry.draw)(*arguments, **entry.options)
        if corner := ". ".join(filter(None, [entry.label, "Simulated data" if simulated else ""])):
            figure.suptitle(corner, x=0.995, ha="right", fontsize=7, color="0.35")
        choose_fonts(figure)
    return figure
