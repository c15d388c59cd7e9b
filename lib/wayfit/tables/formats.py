"""Text files, workbooks, Parquet files, JSON and DataFrames to the same plain text."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
lazy from xml.etree.ElementTree import ParseError
lazy from zipfile import BadZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
lazy from pyarrow import parquet
lazy from python_calamine import CalamineError

from wayfit.errors import InputError
from wayfit.tables.delimited import read_delimited
from wayfit.tables.header import ROWS_SEARCHED, Wanted
from wayfit.tables.notices import Notices
from wayfit.tables.sheet import Sheet
lazy from wayfit.tables.spreadsheet import read_workbook

MOST_ROWS = 12_000_000
MOST_BYTES_OF_A_TEXT_FILE = 1_000_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")


def read_file(
    path: Path, wanted: Wanted, title: str | None, encoding: str | None, notices: Notices
) -> Iterator[Sheet]:
    suffix = path.suffix.lower()
    try:
        if suffix in WORKBOOKS:
            yield from _read_workbook(path, wanted, title, notices)
        elif suffix in PARQUET:
            yield from _read_parquet(path, wanted)
        elif suffix == ".json":
            yield _read_json(path, wanted)
        else:
            yield from read_delimited(path, wanted, encoding, notices)
    except (OSError, pa.ArrowException) as error:
        raise _unreadable(path, error) from None


def read_frame(frame: pd.DataFrame, wanted: Wanted, name: str) -> Sheet:
    refuse_too_many_rows(len(frame), name)
    if any(level is not None and level not in frame for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    labels = [
        " ".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in frame.columns
    ]
    header, columns = wanted.header([labels], name), {}
    for ours, position in header.positions.items():
        values = frame.iloc[:, position]
        if values.dtype == object:
            values = values.map(_cell_text, na_action="ignore").astype(str)
        try:
            columns[ours] = _column_text(pa.chunked_array(pa.table({ours: values})[ours]))
        except pa.ArrowException as error:
            raise InputError(f"Every cell of {name} should be text or a number ({error}).") from None
    return Sheet(name, header, columns, first_row=1)


def refuse_too_many_rows(rows: int, where: object) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"{where} has more than {MOST_ROWS:,} rows, which is the limit. Analyse the participants in "
            "several studies, or keep fewer samples of a position log."
        )


def refuse_if_too_large(paths: Sequence[Path], where: object) -> None:
    """Before anything is loaded, and in little memory. The exact count of rows comes after reading."""
    rows = 0
    for path in paths:
        with suppress(OSError, pa.ArrowException):  # reading says what is wrong, if the file is read at all
            if path.suffix.lower() in PARQUET:
                rows += parquet.read_metadata(path).num_rows
            elif path.suffix.lower() not in WORKBOOKS:
                rows += _count_lines(path, MOST_ROWS + ROWS_SEARCHED - rows) - ROWS_SEARCHED
        refuse_too_many_rows(rows, where)


def _count_lines(path: Path, enough: int) -> int:
    lines, size = 0, 0
    with pa.input_stream(path) as file:
        while lines <= enough and (chunk := file.read(1 << 18)):
            lines, size = lines + (chunk.count(b"\n") or chunk.count(b"\r")), size + len(chunk)
            if size > MOST_BYTES_OF_A_TEXT_FILE:
                raise InputError(
                    f"{path} holds more than {MOST_BYTES_OF_A_TEXT_FILE:,} bytes, which is the limit for one text "
                    "file. Split it and name the parts with a pattern, or save it as Parquet."
                )
    return lines


def _unreadable(path: Path, error: Exception) -> InputError:
    return InputError(f"Cannot read {path}. Is it complete, and is its extension right? ({str(error)[:200]})")


def _read_workbook(path: Path, wanted: Wanted, title: str | None, notices: Notices) -> Iterator[Sheet]:
    try:
        yield from read_workbook(path, wanted, title, notices)
    except (CalamineError, BadZipFile, ParseError, KeyError) as error:
        raise _unreadable(path, error) from None


def _read_parquet(path: Path, wanted: Wanted) -> Iterator[Sheet]:
    with parquet.ParquetFile(path) as file:
        header, first_row = wanted.header([file.schema_arrow.names], str(path)), 1
        names = {ours: header.cells[position] for ours, position in header.positions.items()}
        for batch in file.iter_batches(250_000, columns=list(set(names.values())), use_threads=False):
            columns = {ours: _column_text(pa.chunked_array([batch[name]])) for ours, name in names.items()}
            yield Sheet(str(path), header, columns, first_row)
            first_row += len(batch)


def _read_json(path: Path, wanted: Wanted) -> Sheet:
    """A list with an object for each row, as jsPsych writes."""
    try:
        rows = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise _unreadable(path, error) from None
    rows = rows.get("trials") if isinstance(rows, dict) else rows
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError(f"{path} should hold a list with one object for each row.")
    return read_frame(pd.DataFrame(rows, dtype=object), wanted, str(path))


def _cell_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _column_text(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), None, values)
        if pc.all(pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53))).as_py():
            values = values.cast(pa.int64())
    if pa.types.is_list(values.type) or pa.types.is_large_list(values.type):
        values = pc.binary_join(values.cast(pa.list_(pa.string())), ";")
    if pa.types.is_duration(values.type):
        values = pa.chunked_array([values.to_pandas().dt.total_seconds()])
    return values.cast(pa.string()).fill_null("")
