"""Every check, in the order that the report gives them. It imports nothing heavy."""

from pkgutil import resolve_name

from wayfit.audit.check import Check

NAMES = (
    "evidence",
    "prediction",
    "recovery",
    "intervals",
    "robustness",
    "strategy",
)
CHECKS: tuple[Check, ...] = tuple(resolve_name(f"wayfit.audit.{name}.check:CHECK") for name in NAMES)
