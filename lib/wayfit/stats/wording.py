"""How results are put into words, the same in tables, figures and summaries."""

import math
from collections.abc import Iterable

ONE_PHASE = "the study has only one phase"
NAIVE_CORRELATION = (
    "Fitting alone can produce a correlation of ω and θ, so this test is not calibrated: "
    "audit/correlation.csv (`snakemake audit`) has the calibrated verdict."
)

_MODELS = {
    "td0": "TD(0)",
    "td1": "TD(1)",
    "td_lambda": "TD(λ)",
    "model_based": "Model-based",
    "model_free": "Model-free",
    "hybrid": "Hybrid",
    "hybrid_forward": "Hybrid + forward",
    "hybrid_discount": "Hybrid + free γ",
    "learned_map": "Learned map",
    "successor": "Successor",
    "q_learning": "Q-learning",
    "td_switched": "Switched TD",
    "random": "Chance",
    "constant": "Constant",
    "switched": "Switched",
    "pearce_hall": "Pearce-Hall",
    "no_prior": "No prior",
    "true_prior": "True prior",
    "own_prior": "Own prior",
    "gain": "Gain",
}
_SYMBOLS = {
    "excessive_distance": "excessive distance",
    "alpha": "α",
    "theta": "θ",
    "lambda": "λ",
    "omega": "ω",
    "kappa": "κ",
    "gamma": "γ",
}
_MEANINGS = {
    "alpha": "Learning rate α",
    "theta": "Inverse temperature θ",
    "lambda": "Trace decay λ",
    "omega": "Model-based weight ω",
    "kappa": "Cost of turning back κ",
    "gamma": "Discount γ",
    "boost": "Boost in a reset",
    "excessive_distance": "Excessive distance",
}


def model_label(name: str) -> str:
    """A built-in model's name for readers. Any other stays as typed."""
    return _MODELS.get(name, name)


def parameter_label(name: str) -> str:
    """For an axis: "Learning rate α"."""
    return _MEANINGS.get(name, name)


def parameter_symbol(name: str) -> str:
    return _SYMBOLS.get(name, name)


def p_text(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {p:.3f}".replace("0.", ".")


def r_text(r: float) -> str:
    return "r is undefined" if math.isnan(r) else f"r = {r:.2f}".replace("-", "−")


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def too_few(n: int, needs: int) -> str:
    return f"it needs {needs} participants with every value, and there {'is' if n == 1 else 'are'} {n}"


def listed(names: Iterable[object], most: int = 50) -> str:
    """Names with commas between, cut short where a cell could not hold them."""
    texts = [str(name) for name in names]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
