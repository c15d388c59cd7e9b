"""CSV and its relatives. The separator is whichever makes a header that has our columns."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
from bs4.dammit import UnicodeDammit

from wayfit.errors import InputError
from wayfit.tables.header import ROWS_SEARCHED, Wanted
from wayfit.tables.problems import Problems
from wayfit.tables.sheet import Sheet

SEPARATORS = ",;\t| "
_BYTES_SEARCHED = 100_000
# A table pasted from Markdown ends in a fence. The opening one is passed over like any title.
_CLOSING_FENCE = re.compile(rb"[\r\n] *(?:`{3,}|~{3,})\s*\Z")


def read_delimited(path: Path, wanted: Wanted) -> Sheet:
    with pa.input_stream(path) as file:
        text = UnicodeDammit(file.read(), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(
            f"{path} is not text. Save it as CSV (UTF-8), or name it .xlsx or .parquet if it is one."
        )
    data = text.encode()
    del text

    separator, header_row, header, start = _find_header(data, wanted)
    positions = wanted.positions(header, str(path))
    fence = _CLOSING_FENCE.search(data, max(start - 1, len(data) - 100))
    stop = fence.start() + 1 if fence else len(data)
    first_row, body = header_row + 2, pa.py_buffer(data)[start:stop]
    # Arrow is ten times as fast as the csv module, but takes only regular files.
    regular = separator != " " and f'{separator} "'.encode() not in data
    try:
        table = _parse(body, separator, len(header), positions) if regular else None
    except pa.ArrowInvalid:
        table = None
    if table is None:
        table = _parse(
            _regularise(body, separator, len(header), path, first_row), ",", len(header), positions
        )
    if b'"' in data and table.num_rows < max(data.count(end, start, stop - 1) for end in (b"\n", b"\r")) + 1:
        _check_quotes(body, separator, path, first_row)
    columns = {ours: table[str(position)] for ours, position in positions.items()}
    return Sheet(str(path), header, positions, columns, first_row, separator)


def _find_header(data: bytes, wanted: Wanted) -> tuple[str, int, list[str], int]:
    """The separator, the header's position among the rows, its cells, and the byte at which the next row starts."""
    lines = data[:_BYTES_SEARCHED].splitlines(keepends=True)[:ROWS_SEARCHED]
    texts = [line.decode(errors="ignore") for line in lines]
    readers = [csv.reader(texts, delimiter=separator, skipinitialspace=True) for separator in SEPARATORS]
    tried, spaced = [], []
    for at in range(len(lines)):
        for separator, reader in zip(SEPARATORS, readers, strict=True):
            row = next(reader, [])
            found = separator, at, row, sum(map(len, lines[: reader.line_num]))
            fits = len(row) > 1 and wanted.all_in(row)
            if separator != " ":
                if fits:
                    return found
                tried.append(found)
            elif fits and len(wanted.required) > 1:
                spaced.append(found)
    # Spaces are the last resort, since a title such as "Doors from room to room" has our words too.
    if spaced:
        return spaced[0]
    # The nearest miss makes the most helpful message, and a table may have just one column.
    return tried[wanted.best_row([row for _, _, row, _ in tried])[1]] if tried else (",", 0, [], 0)


def _parse(body: pa.Buffer, separator: str, width: int, positions: dict[str, int]) -> pa.Table:
    used = [str(position) for position in set(positions.values())]
    return pyarrow.csv.read_csv(
        body if body.size else pa.py_buffer(b"\n"),
        pyarrow.csv.ReadOptions(column_names=[str(position) for position in range(width)], use_threads=False),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(include_columns=used, column_types=dict.fromkeys(used, pa.string())),
    )


def _rows(
    body: pa.Buffer, separator: str, path: Path, first_row: int, *, strict: bool
) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(pa.BufferReader(body), encoding="utf-8", newline="")
    number = first_row
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield row
            number += 1
    except csv.Error:
        raise InputError(
            f'{path}, row {number}: a quotation mark (") opens a cell and does not close it. Remove or close it.'
        ) from None


def _regularise(body: pa.Buffer, separator: str, width: int, path: Path, first_row: int) -> pa.Buffer:
    """The same rows, each as wide as the header. Only blank cells are added or taken off."""
    regular, problems, too_wide = io.StringIO(), Problems(), 0
    writer = csv.writer(regular)
    for number, row in enumerate(_rows(body, separator, path, first_row, strict=False), first_row):
        if len(row) > width and "".join(row[width:]).strip():
            problems.add(
                f"{path}, row {number} has {len(row)} cells, but the header has {width}: "
                f"{separator.join(row)[:80]!r}. A value that holds {separator!r} needs quotation marks around it."
            )
            if (too_wide := too_wide + 1) == 3:
                break
        writer.writerow(row if len(row) == width else [*row, *[""] * width][:width])
    problems.stop_if_any()
    return pa.py_buffer(regular.getvalue().encode())


def _check_quotes(body: pa.Buffer, separator: str, path: Path, first_row: int) -> None:
    """Some cell spans lines. That is fine in a note, but a stray quotation mark would swallow rows unseen."""
    for _ in _rows(body, separator, path, first_row, strict=True):
        pass
