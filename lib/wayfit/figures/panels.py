"""Panels that any study's figures are built from. Each draws on the axes that it is given."""

import textwrap
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from wayfit.figures.colours import PALETTE, model_colour
from wayfit.figures.style import FULL_WIDTH, new_figure
from wayfit.words.labels import model_label

MOST_VECTOR_POINTS = 1000  # more are drawn as an image, which keeps a PDF small and quick to open
MOST_LINES = 150
FEW_PHASES = 4  # with more, figures take a more compact form


def wrapped_panels(count: int, aspect: float = 0.85, **sharing: Any) -> tuple[Figure, list[Axes]]:
    """A figure with this many squarish panels, at most three to a row."""
    columns = 2 if count == 4 else min(count, 3)
    rows, side = -(-count // columns), min(FULL_WIDTH / columns, 3.4)
    figure = new_figure(aspect * side * rows + 0.3, width=side * columns)
    panels = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for spare in panels[count:]:
        spare.remove()
    return figure, panels[:count]


def draw_bic(axes: Axes, fits: pd.DataFrame, summary: pd.DataFrame) -> None:
    """Each participant's BIC, for the models in `summary`, which is what `compare_models(fits)` gives."""
    models = summary["model"].tolist()
    bics = fits.groupby(["participant", "model"], observed=True)["bic"].sum(min_count=1).unstack()
    means = summary.rename(columns={"mean_bic": "mean"})
    draw_strips(axes, bics.reindex(columns=models), means, [model_colour(model) for model in models])
    label_categories(axes, [model_label(model) for model in models])
    axes.set_ylabel("BIC (lower is better)")


def draw_strips(
    axes: Axes,
    values: pd.DataFrame,
    summary: pd.DataFrame,
    colours: Sequence[str],
    *,
    joined: bool = True,
    positions: Sequence[float] | None = None,
    width: float = 0.36,
) -> None:
    """A strip of participants for each column, beside the mean, ci_low and ci_high in that row of `summary`."""
    y = values.to_numpy(float)
    centres = np.arange(y.shape[1]) if positions is None else np.asarray(positions)
    # The golden ratio spreads the points evenly, with no random numbers.
    spread = (np.arange(len(y)) * 0.6180339887 + 0.5) % 1 - 0.5
    x = centres + width * (spread[:, None] - 0.2)
    if joined and y.shape[1] > 1:
        some = slice(None, None, len(y) // MOST_LINES + 1)
        gaps = ((0, 0), (0, 1))
        line = (np.pad(part[some], gaps, constant_values=np.nan).ravel() for part in (x, y))
        axes.plot(*line, color="0.6", linewidth=0.3, alpha=0.35, zorder=1)
    for column, colour in enumerate(colours):
        axes.plot(x[:, column], y[:, column], color=colour, **_dots(int(np.isfinite(y[:, column]).sum())))
    beside = centres + 0.6 * width
    axes.vlines(beside, summary["ci_low"], summary["ci_high"], color="black", linewidth=1.1, zorder=3)
    axes.plot(beside, summary["mean"], "o", color="black", markerfacecolor="white", markersize=3.5, zorder=4)
    if positions is None:
        axes.set_xlim(-0.55, y.shape[1] - 0.45)


def draw_scatter(
    axes: Axes,
    x: Any,
    y: Any,
    *,
    colour: str = PALETTE[0],
    identity: bool = False,
    line: tuple[float, float] | None = None,
    note: str = "",
) -> None:
    """y against x. `identity` is for true against fitted values, and `line` is a slope and an intercept."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    known = np.isfinite(x) & np.isfinite(y)
    x, y = x[known], y[known]
    axes.plot(x, y, color=colour, **_dots(len(x)))
    if identity and len(x):
        ends = [min(x.min(), y.min()), max(x.max(), y.max())]
        axes.plot(ends, ends, color="0.4", linewidth=0.7, linestyle="--", zorder=1)
    if line is not None and np.isfinite(line).all() and len(x):
        span = np.array([x.min(), x.max()])
        axes.plot(span, line[0] * span + line[1], color="black", linewidth=1, scaley=False)
    if note:
        backing = {"facecolor": "white", "edgecolor": "none", "alpha": 0.75, "pad": 1.5}
        axes.text(0.03, 0.98, note, transform=axes.transAxes, va="top", fontsize=7, bbox=backing)


def draw_confusion(axes: Axes, shares: pd.DataFrame) -> AxesImage:
    """Shares from 0 to 1, with the true models as the index and the best-fitting ones as the columns."""
    values = shares.to_numpy(float)
    image = axes.imshow(values, cmap="Blues", vmin=0, vmax=1)
    for (row, column), share in np.ndenumerate(values):
        if np.isfinite(share):
            colour = "white" if share > 0.55 else "black"
            axes.text(column, row, f"{share:.2f}", ha="center", va="center", fontsize=6.5, color=colour)
    fitted = [model_label(model) for model in shares.columns]
    axes.set_xticks(range(len(fitted)), fitted, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(shares)), [model_label(model) for model in shares.index])
    axes.set(xlabel="Best-fitting model", ylabel="True model")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return image


def draw_note(axes: Axes, text: str) -> None:
    """In place of a panel that cannot be drawn, the reason."""
    axes.set_axis_off()
    axes.text(
        0.5, 0.5, textwrap.fill(text, 36), transform=axes.transAxes, ha="center", va="center", color="0.3"
    )


def label_categories(axes: Axes, labels: Sequence[str], room: int = 36) -> None:
    """Name the positions 0, 1, ... on the x axis, at a slant if they need more than `room` characters."""
    crowded = max(map(len, labels), default=0) * len(labels) > room
    slant: Any = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
    axes.set_xticks(range(len(labels)), [wrapped(label) for label in labels], **slant)


def wrapped(name: str, width: int = 24, lines: int = 2) -> str:
    """A user's name for something, on a few lines. Where it is cut its end is kept, since names often differ there."""
    if any(unicodedata.east_asian_width(character) == "W" for character in name):
        width = max(3, 2 * width // 3)
    parts = textwrap.wrap(name, width)
    if len(parts) > lines:
        half = (width - 1) // 2
        parts[lines - 1 :] = [f"{parts[lines - 1][:half]}…{name[-half:]}"]
    return "\n".join(parts)


def letter_panels(panels: Sequence[Axes], x: float = -0.08) -> None:
    """a, b, c above each panel's left edge, if the letters go round."""
    # As outlines, since embedding a bold font in the PDF would take a fifth of a figure's time.
    for axes, letter in zip(panels, ascii_lowercase if len(panels) <= 26 else "", strict=False):
        axes.set_title(letter, loc="left", fontweight="bold", x=x, path_effects=[patheffects.Normal()])


def _dots(n: int) -> dict[str, Any]:
    """Smaller and fainter as they crowd."""
    return {
        "linestyle": "none",
        "marker": "o",
        "markeredgewidth": 0,
        "markersize": float(np.interp(np.log10(max(n, 1)), [1, 2, 4], [4.2, 3, 1.2])),
        "alpha": float(np.interp(np.log10(max(n, 1)), [1, 2, 4], [0.9, 0.7, 0.2])),
        "rasterized": n > MOST_VECTOR_POINTS,
        "zorder": 2,
    }
