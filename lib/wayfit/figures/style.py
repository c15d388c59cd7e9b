"""One look for every figure."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from wayfit.figures.colours import PALETTE
from wayfit.running.files import replacing

FULL_WIDTH = 7.2  # inches: two columns of a journal page

STYLE: Any = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=PALETTE),
    "legend.frameon": False,
    "text.parse_math": False,  # a phase called $x_1$ stays as typed
    "pdf.fonttype": 42,
    "savefig.dpi": 200,
}


def new_figure(height: float, *, simulated: bool = False, width: float = FULL_WIDTH) -> Figure:
    """An empty figure, labelled if its data is simulated. Draw on it inside `styled()`."""
    figure = Figure(figsize=(width, height), layout="constrained")
    if simulated:
        figure.suptitle("Simulated data", x=0.995, ha="right", fontsize=7, style="italic", color="0.35")
    return figure


def styled() -> Any:
    """A decorator or context for everything that draws, which leaves a notebook's own settings alone."""
    return mpl.rc_context(STYLE)


@styled()
def save_figure(figure: Figure, paths: Iterable[str | Path]) -> None:
    """Save in the format of each path's suffix, with no date inside, so that reruns give the same bytes."""
    # Laying the panels out costs more than drawing them, so do it once for all formats.
    layout = figure.get_layout_engine()
    if layout is not None:
        layout.execute(figure)
    figure.set_layout_engine(None)
    try:
        for path in map(Path, paths):
            with replacing(path) as draft:
                metadata = {"CreationDate": None} if path.suffix == ".pdf" else None
                figure.savefig(draft, format=path.suffix[1:], metadata=metadata)
    finally:
        figure.set_layout_engine(layout)
