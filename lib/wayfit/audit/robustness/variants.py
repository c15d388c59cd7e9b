"""The other readings of the method, each of which differs from the config's in one key."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wayfit.config.method import Method
from wayfit.models.names import PAPER_MODELS
from wayfit.study.study import Study

AS_CONFIGURED = "as configured"
WIDE_THETA = 100.0
# Each key's values, and the models whose fits it cannot change.
OPTIONS: dict[str, tuple[list[Any], Sequence[str]]] = {
    "bic_n": (["choices", "trials"], PAPER_MODELS),
    "carry": (["replay", "fitted", "reset"], ["model_based"]),
    "td1_traces": (["replacing", "accumulating"], ["td0", "td_lambda", "model_based", "hybrid"]),
    "map_theta": ([None, 0.0, 5.0], ["td0", "td1", "td_lambda"]),
    "td_discount": ([1.0, 0.9], ["model_based"]),
    "gamma": ([0.7, 0.8, 0.9, 0.95], ["td0", "td1", "td_lambda"]),
}


@dataclass(frozen=True)
class Variant:
    name: str
    method: Method
    unchanged: Sequence[str] = ()
    """The models that need no refit, as long as the same TD model is selected."""
    why_not: str = ""
    """Why it does not apply to this study, if it does not."""


def list_variants(study: Study, method: Method, td_model: str) -> list[Variant]:
    variants = [
        Variant(
            f"{key}: {_as_typed(value)}",
            method.model_copy(update={key: value}),
            [name for name in unchanged if name != "hybrid" or td_model in unchanged],
            _why_not_carry(study) if key == "carry" else "",
        )
        for key, (values, unchanged) in OPTIONS.items()
        for value in values
        if value != getattr(method, key)
    ]
    lowest, highest = method.bounds.theta
    widest = max(WIDE_THETA, 2 * highest)
    bounds = method.bounds.model_copy(update={"theta": (lowest, widest)})
    return [*variants, Variant(f"θ up to {widest:g}", method.model_copy(update={"bounds": bounds}))]


def _as_typed(value: str | float | None) -> str:
    return "null" if value is None else value if isinstance(value, str) else f"{value:g}"


def _why_not_carry(study: Study) -> str:
    blocks = study.trials.groupby(["participant", "phase"], observed=True, sort=False).ngroup()
    if (np.diff(blocks) < 0).any():
        return "the phases interleave"
    return "nobody has a second phase" if blocks.nunique() == len(study.participants) else ""
