"""A run against a reference: every number side by side, and the verdict in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from wayfit.verification.key_numbers import KEY_TABLES
from wayfit.verification.key_table import EXACT
from wayfit.verification.reference import Reference, Value

COLUMNS = ["table", "row", "quantity", "reference", "found", "difference", "allowed", "agrees"]
# These say nothing about the numbers.
_BESIDE_THE_POINT = ("commit", "code_sha256", "seeds", "platform")


def compare_numbers(frozen: Reference, fresh: Reference) -> pd.DataFrame:
    """One row for each number that either side has, in the tables of the fresh run."""
    rows = []
    for table, found in fresh.numbers.items():
        expected = frozen.numbers.get(table, {})
        for row in expected | found:
            old, new = expected.get(row, {}), found.get(row, {})
            rows += [
                [table, row, column, *_judge(table, column, old.get(column), new.get(column))]
                for column in old | new
            ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _judge(table: str, column: str, old: Value | None, new: Value | None) -> list[Any]:
    shown = ["nothing" if value is None else str(value).removesuffix(".0") for value in (old, new)]
    if isinstance(old, float) and isinstance(new, float) and old != new:
        allowed = KEY_TABLES[table].columns.get(column, EXACT).allowed(old)
        # Nothing finite is close to infinity, although that would allow an infinite difference.
        return [*shown, new - old, allowed, abs(new - old) <= allowed < float("inf")]
    return [*shown, None, None, old == new]


def describe_comparison(comparison: pd.DataFrame, frozen: Reference, fresh: Reference, source: str) -> str:
    differing = comparison[~comparison["agrees"].astype(bool)]
    lines = [
        f"  {each.table}, {each.row}, {each.quantity}: found {each.found}, reference {each.reference}"
        + ("" if pd.isna(each.allowed) else f" ± {each.allowed:.2g}")
        for each in differing.itertuples()
    ]
    if changes := list(_changes(frozen.run, fresh.run)):
        lines += ["This run was not made as the reference was:", *(f"  {change}" for change in changes)]
    if unchecked := [table for table in frozen.numbers if table not in fresh.numbers]:
        lines.append(f"Not checked, as this config does not make them: {', '.join(unchecked)}.")
    verdict = (
        f"NOT VERIFIED: {len(differing)} of {len(comparison)} key numbers differ from {source}."
        if len(differing)
        else f"Verified: all {len(comparison)} key numbers agree with {source}."
    )
    return "\n".join([*lines, verdict])


def _changes(old: Mapping[str, Any], new: Mapping[str, Any], within: str = "") -> Iterator[str]:
    for key in {**old, **new}:
        was, now = old.get(key), new.get(key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            yield from _changes(was, now, f"{within}{key}.")
        elif was != now and f"{within}{key}" not in _BESIDE_THE_POINT:
            yield f"{within}{key} is {_brief(now)}, and was {_brief(was)}"


def _brief(value: Any) -> str:
    return "absent" if value is None else "given" if isinstance(value, Mapping) else str(value)
