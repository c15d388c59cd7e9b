"""What is wrong with a user's tables, gathered so that one run shows several mistakes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from wayfit.errors import InputError

EXAMPLES = 3
MOST_LINES = 30
UNREAD = "unread:"
"""Starts the name of the column that keeps the text of a numeric column's cells that are no numbers."""
_HEADING = "Please correct the data:"


class Problems:
    def __init__(self) -> None:
        self._lines: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, message: str) -> None:
        self._lines.append(message)

    def add_rows(self, rows: np.ndarray, describe: Callable[[int], str], noun: str = "rows") -> None:
        """Describe the first few of these rows, and count the rest."""
        self._lines += [describe(row) for row in rows[:EXAMPLES]]
        if len(rows) > EXAMPLES:
            self._lines[-1] += f" ({len(rows):,} {noun} in all are like this.)"

    def add_cells(self, table: pd.DataFrame, column: str, wrong: np.ndarray, advice: str) -> None:
        """`wrong` marks rows of a table from `read_table`."""
        self.add_rows(np.flatnonzero(wrong), lambda row: f"{cell(table, row, column)}, {advice}.")

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Keep the block's mistakes for later, and go on."""
        try:
            yield
        except InputError as error:
            self.add_error(error)

    def add_error(self, error: InputError) -> None:
        self._lines += str(error).removeprefix(f"{_HEADING}\n  ").split("\n  ")

    def stop_if_any(self) -> None:
        if lines := list(dict.fromkeys(self._lines)):
            more = [f"... and {len(lines) - MOST_LINES:,} more."] if len(lines) > MOST_LINES else []
            raise InputError("\n  ".join([_HEADING, *lines[:MOST_LINES], *more]))


def place(table: pd.DataFrame, row: int) -> str:
    """Where the user will find the table's row at this position."""
    return f"{table['file'].iloc[row]}, row {table['row'].iloc[row]}"


def cell(table: pd.DataFrame, row: int, column: str) -> str:
    """The start of a sentence: where a cell is, under the user's own header, and what it holds."""
    header = table.attrs.get("headers", {}).get(column, column)
    unread = table[UNREAD + column].iloc[row] if UNREAD + column in table else ""
    return f"{place(table, row)}: `{header}` is {shown(unread or table[column].iloc[row])}"


def shown(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
    if text == "" or (isinstance(value, float) and np.isnan(value)):
        return "blank"
    return repr(text if len(text) <= 60 else f"{text[:57]}...")


def listed(names: Iterable[object], most: int = 12) -> str:
    texts = [str(name) or "(blank)" for name in names]
    texts = [
        text if len(text) <= 100 else f"{text[:40]}...{text[-57:]}" for text in texts
    ]  # a path's end matters
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")
