"""A run against a reference: every number side by side, and the verdict in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from wayfit.verification.key_numbers import KEY_TABLES
from wayfit.verification.reference import Reference, Value
from wayfit.verification.upgrades import NEW_DEFAULT_MODELS, caveats, is_older, method_change

COLUMNS = ["table", "row", "quantity", "reference", "found", "difference", "allowed", "agrees", "upgrade"]
# These say nothing about the numbers.
_BESIDE_THE_POINT = ("commit", "code_sha256", "seeds", "platform")


def compare_numbers(frozen: Reference, fresh: Reference) -> pd.DataFrame:
    """One row for each number that either side has, in the tables of the fresh run."""
    rows = []
    for table, found in fresh.numbers.items():
        expected = frozen.numbers.get(table, {})
        for row in expected | found:
            old, new = expected.get(row, {}), found.get(row, {})
            for column in old | new:
                judged = _judge(table, row, column, old.get(column), new.get(column))
                upgrade = None if judged[-1] else _upgrade(frozen, fresh, table, row, column)
                rows.append([table, row, column, *judged, upgrade])
    return pd.DataFrame(rows, columns=COLUMNS)


def real_differences(comparison: pd.DataFrame) -> pd.DataFrame:
    return comparison[~comparison["agrees"].astype(bool) & comparison["upgrade"].isna()]


def _upgrade(frozen: Reference, fresh: Reference, table: str, row: str, column: str) -> str | None:
    """Why this number cannot be compared with one from an older wayfit."""
    if not is_older(frozen.run, fresh.run.get("version", "")):
        return None
    expected = frozen.numbers.get(table)
    if expected is None:
        return "the older version did not freeze this table"
    models = [set(each.run.get("config", {}).get("extra_models", [])) for each in (frozen, fresh)]
    if row not in expected and (models[1] - models[0]) & NEW_DEFAULT_MODELS & set(row.split(" | ")):
        return "the older version did not fit these models"
    return method_change(frozen.run, table, column)


def _judge(table: str, row: str, column: str, old: Value | None, new: Value | None) -> list[Any]:
    shown = ["nothing" if value is None else str(value).removesuffix(".0") for value in (old, new)]
    if isinstance(old, float) and isinstance(new, float) and old != new:
        allowed = KEY_TABLES[table].tolerance(row, column).allowed(old)
        # Nothing finite is close to infinity, although that would allow an infinite difference.
        return [*shown, new - old, allowed, abs(new - old) <= allowed < float("inf")]
    return [*shown, None, None, old == new]


def describe_comparison(comparison: pd.DataFrame, frozen: Reference, fresh: Reference, source: str) -> str:
    differing, upgraded = real_differences(comparison), comparison.dropna(subset="upgrade")
    lines = [
        f"  {each.table}, {each.row}, {each.quantity}: found {each.found}, reference {each.reference}"
        + ("" if pd.isna(each.allowed) else f" ± {each.allowed:.2g}")
        for each in differing.itertuples()
    ]
    if len(upgraded):
        lines.append(f"wayfit {frozen.run['version']} froze the reference, so these cannot be compared:")
        counts = upgraded.groupby(["table", "upgrade"], sort=False).size()
        lines += [f"  {count} in {table}, as {reason}" for (table, reason), count in counts.items()]
    if changes := list(_changes(frozen.run, fresh.run, is_older(frozen.run, fresh.run.get("version", "")))):
        lines += ["This run was not made as the reference was:", *(f"  {change}" for change in changes)]
    if unchecked := [table for table in frozen.numbers if table not in fresh.numbers]:
        lines.append(f"Not checked, as this run does not make them: {', '.join(unchecked)}.")
    compared = f"{len(comparison) - len(upgraded)} key numbers{' that can be compared' * bool(len(upgraded))}"
    if len(differing):
        lines += [*caveats(frozen.run), f"NOT VERIFIED: {len(differing)} of {compared} differ from {source}."]
    else:
        lines.append(f"Verified: all {compared} agree with {source}.")
    return "\n".join(lines)


def _changes(
    old: Mapping[str, Any], new: Mapping[str, Any], upgraded: bool, within: str = ""
) -> Iterator[str]:
    """An older version knew fewer keys and packages."""
    for key in old if upgraded and within != "inputs." else {**old, **new}:
        was, now = old.get(key), new.get(key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            yield from _changes(was, now, upgraded, f"{within}{key}.")
        elif was != now and f"{within}{key}" not in _BESIDE_THE_POINT:
            yield f"{within}{key} is {_brief(now)}, and was {_brief(was)}"


def _brief(value: Any) -> str:
    return "absent" if value is None else "given" if isinstance(value, Mapping) else str(value)
