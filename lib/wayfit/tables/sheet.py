"""What every file format gives: the wanted columns, as text."""

from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True)
class Sheet:
    file: str
    header: list[str]
    positions: dict[str, int]
    """Where each of our columns is in the header."""
    columns: dict[str, pa.ChunkedArray]
    """Text, with "" for a blank cell. Blank rows are still there, so that the rows keep their numbers."""
    first_row: int
    """The number of the first row, as a spreadsheet would show it."""
    separator: str | None = None
    """For a text file."""
