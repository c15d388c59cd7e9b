"""A run's key numbers, from its tables."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from wayfit.models.names import PAPER_MODELS
from wayfit.tables.results import read_result
from wayfit.verification.key_numbers import KEY_TABLES
from wayfit.verification.key_table import KeyTable
from wayfit.verification.reference import Rows, Value


def read_key_numbers(results: str | Path, tables: Iterable[str]) -> dict[str, Rows]:
    return {name: key_rows(read_result(Path(results, name)), KEY_TABLES[name]) for name in tables}


def key_rows(table: pd.DataFrame, wanted: KeyTable) -> Rows:
    """An empty cell is left out, so a number that appears or vanishes is a difference too."""
    if table.empty:
        return {}
    if not wanted.with_rivals:
        table = table[table["model"].isin(PAPER_MODELS)]
    if "unidentified" in table:
        table = _without_unidentified(table)
    rows: Rows = {}
    for keys, part in table.groupby(list(wanted.keys), sort=False, dropna=False):
        filled = {column: part[column].dropna() for column in wanted.columns if column in part}
        row = {column: _summary(values) for column, values in filled.items() if len(values)}
        rows[" | ".join(map(str, keys))] = row | ({"rows": float(len(part))} if len(part) > 1 else {})
    return rows


def _without_unidentified(fits: pd.DataFrame) -> pd.DataFrame:
    """Where the likelihood is flat, rounding decides where the search stops."""
    flagged = fits["unidentified"].astype("string").fillna("").str.get_dummies(" ").astype(bool)
    return fits.assign(**{name: fits[name].mask(flagged[name]) for name in flagged if name in fits})


def _summary(values: pd.Series) -> Value:
    if pd.api.types.is_bool_dtype(values) or not pd.api.types.is_numeric_dtype(values):
        return "; ".join(sorted(set(map(str, values))))
    # Enough digits for a mean of counts to show a change of one.
    return float(f"{values.mean():.10g}")
