"""Text files, workbooks, Parquet files and DataFrames to the same plain text."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wayfit.errors import InputError
from wayfit.tables.delimited import read_delimited
from wayfit.tables.header import ROWS_SEARCHED, Wanted
from wayfit.tables.problems import listed
from wayfit.tables.sheet import Sheet

MOST_ROWS = 12_000_000
MOST_BYTES_OF_A_TEXT_FILE = 1_000_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")


def read_file(path: Path, wanted: Wanted, sheet_name: str | None) -> Sheet:
    try:
        if path.suffix.lower() in WORKBOOKS:
            return _read_workbook(path, wanted, sheet_name)
        if path.suffix.lower() in PARQUET:
            return _read_parquet(path, wanted)
        return read_delimited(path, wanted)
    except (OSError, pa.ArrowException) as error:
        raise _unreadable(path, error) from None


def read_frame(frame: pd.DataFrame, wanted: Wanted, name: str) -> Sheet:
    if any(level is not None and level not in frame for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    header = [str(label) for label in frame.columns]
    positions = wanted.positions(header, name)
    columns = {}
    for ours, position in positions.items():
        values = frame.iloc[:, position]
        if values.dtype == object:
            values = values.map(_cell_text, na_action="ignore").astype(str)
        columns[ours] = _column_text(pa.chunked_array(pa.table({ours: values})[ours]))
    return Sheet(name, header, positions, columns, first_row=1)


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
        try:
            if path.suffix.lower() in PARQUET:
                from pyarrow import parquet

                rows += parquet.read_metadata(path).num_rows
            elif path.suffix.lower() not in WORKBOOKS:
                rows += _count_lines(path, MOST_ROWS + ROWS_SEARCHED - rows) - ROWS_SEARCHED
        except (OSError, pa.ArrowException) as error:
            raise _unreadable(path, error) from None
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


def _read_workbook(path: Path, wanted: Wanted, sheet_name: str | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            tabs = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
    except CalamineError as error:
        raise _unreadable(path, error) from None
    tops = {
        name: [list(map(_cell_text, row)) for row in rows[:ROWS_SEARCHED]] or [[]]
        for name, rows in tabs.items()
    }
    best = {name: wanted.best_row(top) for name, top in tops.items()}
    fitting = [name for name in tabs if wanted.all_in(tops[name][best[name][1]])]
    fitting = [name for name in fitting if name.strip().lower() == sheet_name] or fitting
    if len(fitting) > 1:
        advice = f"Name the one to read `{sheet_name}`, or save" if sheet_name else "Save"
        raise InputError(
            f"{path} has several sheets with the right columns: {listed(fitting)}. {advice} each as its own file."
        )
    name = fitting[0] if fitting else max(best, key=lambda name: best[name][0])
    at = best[name][1]
    positions = wanted.positions(tops[name][at], str(path))
    columns = {
        ours: pa.chunked_array([[_cell_text(row[position]) for row in tabs[name][at + 1 :]]], pa.string())
        for ours, position in positions.items()
    }
    return Sheet(str(path), tops[name][at], positions, columns, first_row=at + 2)


def _read_parquet(path: Path, wanted: Wanted) -> Sheet:
    from pyarrow import parquet

    with parquet.ParquetFile(path) as file:
        header = file.schema_arrow.names
        positions = wanted.positions(header, str(path))
        table = file.read([header[position] for position in set(positions.values())])
    columns = {ours: _column_text(table[header[position]]) for ours, position in positions.items()}
    return Sheet(str(path), header, positions, columns, first_row=1)


def _cell_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _column_text(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_floating(values.type):
        values = pc.if_else(pc.is_nan(values), None, values)
        if pc.all(pc.and_(pc.equal(pc.floor(values), values), pc.less(pc.abs(values), 2.0**53))).as_py():
            values = values.cast(pa.int64())
    if pa.types.is_duration(values.type):
        values = pa.chunked_array([values.to_pandas().dt.total_seconds()])
    return values.cast(pa.string()).fill_null("")
