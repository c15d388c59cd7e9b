"""Drawing a figure of the registry, and reading what it shows."""

from matplotlib.text import Text

from wayfit.figures.draw import draw_figure
from wayfit.figures.registry import FIGURES


def drawn(name, tables, phases=()):
    """From tables by their stems."""
    entry = FIGURES[name]
    return draw_figure(entry, {key: tables[key.split("/")[-1]] for key in entry.inputs}, phases)


def words(figure):
    return " | ".join(text.get_text() for text in figure.findobj(Text))


def marks(axes):
    """Each set of points that no line joins."""
    return [line for line in axes.lines if line.get_linestyle() == "None"]


def heights(axes):
    return [line.get_ydata() for line in marks(axes)]
