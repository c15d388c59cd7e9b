"""CSV and its relatives. The separator is whichever makes a header that has our columns."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv
from bs4.dammit import UnicodeDammit

from wayfit.errors import InputError
from wayfit.tables.header import ROWS_SEARCHED, Wanted
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import Problems
from wayfit.tables.sheet import Sheet

SEPARATORS = ",;\t|"
BYTES_AT_ONCE = 8_000_000
_BYTES_SEARCHED = 100_000
# A table pasted from Markdown ends in a fence. The opening one is passed over like any title.
_CLOSING_FENCE = re.compile(rb"[\r\n] *(?:`{3,}|~{3,})\s*\Z")

csv.field_size_limit(2**31 - 1)  # jsPsych keeps whole images in cells


def read_delimited(path: Path, wanted: Wanted, encoding: str | None, notices: Notices) -> Iterator[Sheet]:
    header = None
    for data in _pieces(path, encoding, notices):
        start = 0
        if header is None:
            separator, rows, start = _find_header(data, wanted)
            if _has_row_names(data[start : start + _BYTES_SEARCHED], separator, len(rows[-1])):
                rows[-1].insert(0, "")
            header, first_row = wanted.header(rows, str(path)), len(rows) + 1
            width, used = len(header.cells), [str(at) for at in set(header.positions.values())]
        fence = _CLOSING_FENCE.search(data, max(start - 1, len(data) - 100))
        stop = fence.start() + 1 if fence else len(data)
        body = pa.py_buffer(data)[start:stop]
        # Arrow is ten times as fast as the csv module, but takes only regular files.
        regular = separator != " " and f'{separator} "'.encode() not in data
        try:
            table = _parse(body, separator, width, used) if regular else None
        except pa.ArrowInvalid:
            table = None
        if table is None:
            table = _parse(_regularise(body, separator, width, path, first_row), ",", width, used)
        if b'"' in data and table.num_rows <= max(data.count(end, start, stop - 1) for end in (b"\n", b"\r")):
            _check_quotes(body, separator, path, first_row)
        columns = {ours: table[str(position)] for ours, position in header.positions.items()}
        yield Sheet(str(path), header, columns, first_row, separator)
        first_row += table.num_rows
    if header is None:
        wanted.header([[]], str(path))  # says that it is empty


def _pieces(path: Path, encoding: str | None, notices: Notices) -> Iterator[bytes]:
    """Whole rows at a time, as UTF-8, so that a large file needs little memory."""
    with io.BufferedReader(pa.input_stream(path)) as file:
        while data := file.read(BYTES_AT_ONCE) + file.readline():
            if data.count(b'"') % 2 or b"\0" in data:  # inside a cell, or inside a character of UTF-16
                data += file.read()
            decoded = UnicodeDammit(data, user_encodings=["utf-8", encoding or "cp1252"])
            text = decoded.unicode_markup or ""
            if "\0" in text:
                raise InputError(
                    f"{path} is not text. Save it as CSV (UTF-8), or name it .xlsx or .parquet if it is one."
                )
            if decoded.original_encoding not in ("utf-8", None):
                notices.add(Notice.ENCODING, f"{path} as {decoded.original_encoding}")
            yield text.encode()


def _find_header(data: bytes, wanted: Wanted) -> tuple[str, list[list[str]], int]:
    """The separator, the rows down to the header, and the byte at which the next row starts."""
    head = data[:_BYTES_SEARCHED]
    lines = head.splitlines(keepends=True)[:ROWS_SEARCHED]

    def rows(separator: str) -> Any:
        texts = (line.decode(errors="ignore") for line in lines)
        return csv.reader(texts, delimiter=separator, skipinitialspace=True)

    present = sorted(
        (each for each in SEPARATORS if each.encode() in head), key=lambda s: -head.count(s.encode())
    )
    best, most = None, ROWS_SEARCHED
    for separator in present:
        at = wanted.find(islice(rows(separator), most), fewest_cells=2)
        if at is not None:
            best, most = separator, at
    # Spaces are the last resort, since a title such as "Doors from room to room" has our words too.
    if best is None and len(wanted.required) > 1 and (at := wanted.find(rows(" "))) is not None:
        best, most = " ", at
    if best is None:
        # The nearest miss makes the most helpful message, and a table may have just one column.
        scores = {separator: wanted.likeliest(list(rows(separator))) for separator in present or ","}
        best = max(scores, key=lambda separator: (scores[separator][0], -scores[separator][1]))
        most = scores[best][1]
    reader = rows(best)
    return best, list(islice(reader, most + 1)) or [[]], sum(map(len, lines[: reader.line_num]))


def _has_row_names(body: bytes, separator: str, width: int) -> bool:
    """R's write.table starts each row with its number, for which the header has no cell."""
    if not re.match(rb'"\d+"' if separator in ",;" else rb'"?\d', body):
        return False
    lines = [line.decode(errors="ignore") for line in body.splitlines()[:20]]
    rows = [row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if row]
    numbers = {row[0] for row in rows if len(row) == width + 1 and row[0].isdigit() and row[-1]}
    return len(numbers) == len(rows) > 1


def _parse(body: pa.Buffer, separator: str, width: int, used: list[str]) -> pa.Table:
    names = [str(position) for position in range(width)]
    return pyarrow.csv.read_csv(
        body if body.size else pa.py_buffer(b"\n"),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=body.size + 1024),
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
