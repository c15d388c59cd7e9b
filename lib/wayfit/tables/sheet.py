"""What every file format gives: the wanted columns, as text."""

from dataclasses import dataclass

import pyarrow as pa

from wayfit.tables.header import Header


@dataclass(frozen=True)
class Sheet:
    """A large text file comes as several."""

    file: str
    header: Header
    columns: dict[str, pa.ChunkedArray]
    """Text, with "" for a blank cell. Blank rows are still there, so that the rows keep their numbers."""
    first_row: int
    """The number of the first row, as a spreadsheet would show it."""
    separator: str | None = None
    """For a text file."""
