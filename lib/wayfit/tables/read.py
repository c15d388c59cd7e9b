"""The one reader for every table that a user supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import pandas as pd

from wayfit.errors import InputError
from wayfit.running.files import find_files

Source: TypeAlias = str | Path | pd.DataFrame


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["text", "integer", "number"] = "text"
    required: bool = True
    may_be_blank: bool = False


def read_table(
    source: Source, columns: Sequence[Column], names: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """The wanted columns of a file, a pattern of files or a DataFrame, plus `file` and `row` for messages.

    `names` maps our column names to the user's. Text is categorical, and "" where blank. A blank number is NaN.
    An optional column that is absent is left out.
    """
    if isinstance(source, pd.DataFrame):
        parts = {"the table": source.astype(str).fillna("")}
    else:
        parts = {
            str(path): pd.read_csv(path, dtype=str, keep_default_na=False) for path in find_files(source)
        }
    raw = pd.concat([part.assign(file=file, row=range(2, len(part) + 2)) for file, part in parts.items()])
    raw = raw.rename(columns={theirs: ours for ours, theirs in (names or {}).items()}).reset_index(drop=True)
    table = raw[["file", "row"]].copy()
    for column in columns:
        if column.name in raw:
            values = raw[column.name]
            table[column.name] = values.astype("category") if column.kind == "text" else pd.to_numeric(values)
        elif column.required:
            raise InputError(f"{source} has no column `{column.name}`.")
    return table


def read_cells(source: Source, columns: Sequence[Column], names: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    return read_table(source, columns, {ours: theirs[0] for ours, theirs in names.items()})


def convert_cells(cells: pd.DataFrame, columns: Sequence[Column]) -> pd.DataFrame:
    return cells
