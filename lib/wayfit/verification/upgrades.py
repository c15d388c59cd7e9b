"""What each version of wayfit computes differently, so that `verify` can tell that from a real difference."""

import re
from collections.abc import Mapping
from fnmatch import fnmatch
from typing import Any, NamedTuple


class MethodChange(NamedTuple):
    version: str
    tables: str
    """A pattern."""
    reason: str
    columns: tuple[str, ...] = ()
    """With none, all of them."""


METHOD_CHANGES = [
    MethodChange("0.2.0", "audit/correlation.csv", "the population model replaced the calibrated bootstrap"),
    MethodChange(
        "0.2.0", "audit/hierarchical.csv", "the population model now gives the hierarchical estimates"
    ),
    MethodChange("0.2.0", "audit/recovery.csv", "the audit draws its simulated agents differently"),
    MethodChange("0.2.0", "audit/strategy_tests.csv", "the audit draws its simulated agents differently"),
    MethodChange("0.2.0", "audit/survival.csv", "the audit tries other variants of the method"),
]
NEW_DEFAULT_MODELS = {"navigator", "explorer"}


def is_older(run: Mapping[str, Any], version: str) -> bool:
    return _numbers(str(run.get("version", version))) < _numbers(version)


def method_change(frozen_run: Mapping[str, Any], table: str, column: str) -> str | None:
    for change in METHOD_CHANGES:
        covered = fnmatch(table, change.tables) and column in (change.columns or [column])
        if covered and is_older(frozen_run, change.version):
            return f"{change.reason}, since {change.version}"
    return None


def caveats(frozen_run: Mapping[str, Any]) -> list[str]:
    """Changes that could reach any number, and so excuse none."""
    data = frozen_run.get("config", {}).get("data") or {}
    if not data or not is_older(frozen_run, "0.2.0"):
        return []
    said = [
        "Since 0.2.0, fits on under 10 choices or no better than chance are left out of the tests of ω and θ "
        "(stats/left_out.csv names them), and models with the same likelihood have no test."
    ]
    if data.get("positions") is not None:
        said += [
            "Since 0.2.0, positions are cleaned before they become walks. `data.clean_tracks: false` turns that off."
        ]
    return said


def _numbers(version: str) -> list[int]:
    return list(map(int, re.findall(r"\d+", version)))
