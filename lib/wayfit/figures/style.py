"""One look for every figure, whatever the user's own matplotlib settings are."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.backends import backend_agg, backend_pdf
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from wayfit.figures.colours import PALETTE
from wayfit.running.files import replacing

FULL_WIDTH = 7.2  # inches: two columns of a journal page
_DEFAULTS = {key: value for key, value in mpl.rcParamsDefault.items() if not key.startswith("backend")}
STYLE: Any = _DEFAULTS | {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.titley": 1.0,  # or matplotlib measures every tick to place each title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=PALETTE),
    "legend.frameon": False,
    "text.parse_math": False,  # a phase called $x_1$ stays as typed
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "ps.fonttype": 42,
    "savefig.dpi": 200,
}
_SAVING: Any = {".pdf": {"metadata": {"CreationDate": None}}, ".png": {"pil_kwargs": {"compress_level": 3}}}


def styled() -> Any:
    """A context for everything that draws, which leaves a notebook's own settings alone."""
    return mpl.rc_context(STYLE)


class StyledFigure(Figure):
    """matplotlib reads many settings only on saving, so this keeps its style in the user's hands too."""

    def savefig(self, fname: Any, **options: Any) -> None:
        # PdfPages embeds its fonts when it is closed, under the user's setting, and its pages must agree.
        theirs = mpl.rcParams.find_all("fonttype") if isinstance(fname, backend_pdf.PdfPages) else {}
        with mpl.rc_context(STYLE | dict(theirs)):
            super().savefig(fname, **options)

    def _repr_png_(self) -> bytes:
        """Without pyplot, a notebook does not know how to show a figure."""
        with BytesIO() as file:
            self.savefig(file, format="png", dpi=130)
            return file.getvalue()


def new_figure(height: float, *, width: float = FULL_WIDTH) -> Figure:
    return StyledFigure(figsize=(width, height), layout="constrained")


def save_figure(figure: Figure, paths: Iterable[str | Path]) -> None:
    """Save in the format of each path's suffix, with no date inside, so that reruns give the same bytes."""
    # Laying the panels out costs more than drawing them, so do it once, and measure each text once with the PNG.
    backend_agg.FigureCanvasAgg(figure)
    figure.set_dpi(STYLE["savefig.dpi"])
    with styled():
        if layout := figure.get_layout_engine():
            layout.execute(figure)
        figure.set_layout_engine(None)
    for path in map(Path, paths):
        with replacing(path) as draft:
            figure.savefig(draft, format=path.suffix[1:], **_SAVING.get(path.suffix, {}))
