"""One colour for each model, phase and group, in every figure. A colour is never a thing's only label."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

# Okabe and Ito's palette, which colour-blind readers can tell apart. The other colours are Paul Tol's.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
_MODELS = {
    "td0": "#56B4E9",
    "td1": "#CC79A7",
    "td_lambda": "#0072B2",
    "model_based": "#E69F00",
    "hybrid": "#009E73",
    "hybrid_forward": "#D55E00",
    "hybrid_discount": "#332288",
    "learned_map": "#999933",
    "successor": "#882255",
    "q_learning": "#44AA99",
    "td_switched": "#DDCC77",
    "navigator": "#AA3377",
    "explorer": "#666633",
    "random": "#999999",
    # The companion studies' models never share a figure with those above.
    "constant": "#0072B2",
    "switched": "#D55E00",
    "pearce_hall": "#CC79A7",
    "no_prior": "#999999",
    "true_prior": "#0072B2",
    "own_prior": "#56B4E9",
    "gain": "#D55E00",
}
_OTHER_MODELS = ("#CC6677", "#117733", "#AA4499", "#6699CC", "#997700", "#661100", "#004488", "#EE7733")
_PHASES = (
    *("#882255", "#6699CC", "#997700", "#117733", "#EE7733", "#332288"),
    *("#777777", "#44AA99", "#CC6677", "#661100", "#AA4499", "#BBCC33"),
)
_GROUPS = ("#004488", "#CC6677", "#DDAA33", "#555555", "#AA4499", "#228833", "#66CCEE", "#661100")
_phases: ContextVar[list[str]] = ContextVar("phases")


def model_colour(name: str) -> str:
    """A model that is not listed takes its colour from its name, so it is the same in every run."""
    return _MODELS.get(name) or _OTHER_MODELS[zlib.crc32(name.encode()) % len(_OTHER_MODELS)]


def phase_colour(name: str) -> str:
    """By the phase's place in the whole study, whichever phases a figure shows."""
    phases = _phases.get()
    if name not in phases:
        phases.append(name)
    return _PHASES[phases.index(name) % len(_PHASES)]


def group_colour(position: int) -> str:
    return _GROUPS[position % len(_GROUPS)]


@contextmanager
def colouring(phases: Sequence[str]) -> Iterator[None]:
    """Tell `phase_colour` the study's phases."""
    token = _phases.set(list(phases))
    try:
        yield
    finally:
        _phases.reset(token)
