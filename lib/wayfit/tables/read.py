"""The one reader for every table that a user supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wayfit.errors import InputError
from wayfit.running.files import find_files
from wayfit.tables.formats import read_file, read_frame, refuse_if_too_large, refuse_too_many_rows
from wayfit.tables.header import Wanted, as_seen
from wayfit.tables.numbers import parse_numbers
from wayfit.tables.problems import Problems
from wayfit.tables.results import unescape
from wayfit.tables.sheet import Sheet

Source: TypeAlias = str | Path | pd.DataFrame
Names: TypeAlias = Mapping[str, str | Sequence[str]]


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["text", "integer", "number"] = "text"
    required: bool = True
    may_be_blank: bool = False


def read_table(
    source: Source, columns: Sequence[Column], names: Names | None = None, **options: str
) -> pd.DataFrame:
    """`read_cells`, then `convert_cells`. Text is categorical, and "" where blank. A blank number is NaN."""
    return convert_cells(read_cells(source, columns, names, **options), columns)


def read_cells(
    source: Source,
    columns: Sequence[Column],
    names: Names | None = None,
    *,
    title: str | None = None,
    others: str | None = None,
) -> pd.DataFrame:
    """The wanted columns of a file, a pattern of files or a DataFrame, plus `file` and `row` for messages.

    All is still text, so rows can be left out before their values are checked.
    `names` maps our column names to the user's, or to several to try in turn. An optional column that is absent
    is left out, unless `names` insists on it. `title`, such as "doors", picks among a workbook's sheets and names
    a DataFrame in messages. With `others`, the remaining columns come too, under their headers with that prefix.
    """
    headers = {}
    for column in columns:
        theirs = (names or {}).get(column.name, column.name)
        headers[column.name] = [theirs] if isinstance(theirs, str) else list(theirs)
    required = [
        column.name for column in columns if column.required or column.name not in headers[column.name]
    ]
    sheets = _read_sheets(source, Wanted(headers, required, others), title)

    numeric = {column.name for column in columns if column.kind != "text"}
    filled = _filled_rows(sheets)
    table = pd.DataFrame(
        {
            "file": pd.Categorical.from_codes(
                np.repeat(np.arange(len(sheets), dtype=np.int32), [rows.sum() for rows in filled]),
                [sheet.file for sheet in sheets],
            ),
            "row": np.concatenate(
                [
                    np.flatnonzero(rows).astype(np.int32) + sheet.first_row
                    for sheet, rows in zip(sheets, filled, strict=True)
                ]
            ),
        }
    )
    refuse_too_many_rows(len(table), sheets[0].file if len(sheets) == 1 else source)
    shown = {ours: sheet.header[at].strip() for sheet in sheets[::-1] for ours, at in sheet.positions.items()}
    for name in shown:
        chunks = []
        for sheet, rows in zip(sheets, filled, strict=True):
            cells = (
                sheet.columns.pop(name)
                if name in sheet.columns
                else pa.chunked_array([pa.repeat("", len(rows))])
            )
            chunks += (cells if rows.all() else cells.filter(rows)).chunks
        text = pa.chunked_array(chunks, pa.string())
        escaped = any(sheet.separator for sheet in sheets)
        table[name] = (
            pd.arrays.ArrowExtensionArray(pc.utf8_trim_whitespace(text))
            if name in numeric
            else _names(text, escaped=escaped)
        )
    table.attrs = {"headers": shown, "semicolons": all(sheet.separator == ";" for sheet in sheets)}
    return table


def convert_cells(cells: pd.DataFrame, columns: Sequence[Column]) -> pd.DataFrame:
    """Numbers become numbers, and cells that cannot be used are errors."""
    problems = Problems()
    for column in (column for column in columns if column.name in cells):
        name = column.name
        if column.kind == "text":
            if damaged := [text for text in cells[name].cat.categories.tolist() if "\ufffd" in text]:
                advice = "with characters that cannot be read. Save the file as CSV (UTF-8)"
                problems.add_cells(cells, name, cells[name].isin(damaged).to_numpy(), advice)
            if not column.may_be_blank:
                problems.add_cells(
                    cells, name, (cells[name] == "").to_numpy(), "but every row needs a name here"
                )
            continue
        whole = column.kind == "integer"
        values, missing, unclear = parse_numbers(
            cells[name], comma_is_likely=cells.attrs["semicolons"] and not whole
        )
        valid = (values == np.floor(values)) & (np.abs(values) < 2**53) if whole else ~np.isnan(values)
        wrong = ~valid & ~unclear & ~(missing & column.may_be_blank)
        expected = ("a whole number" if whole else "a number") + (" or blank" if column.may_be_blank else "")
        problems.add_cells(cells, name, wrong, f"but should be {expected}")
        advice = (
            "where the mark could be decimal or for thousands. Use a decimal point, and nothing for thousands"
        )
        problems.add_cells(cells, name, unclear, advice)
        cells[name] = values.astype(np.int64) if whole and valid.all() else values
    problems.stop_if_any()
    pa.default_memory_pool().release_unused()  # NumPy cannot reuse the memory that Arrow held the text in
    return cells


def _read_sheets(source: Source, wanted: Wanted, title: str | None) -> list[Sheet]:
    if isinstance(source, pd.DataFrame):
        name = f"the {title} table" if title else "the table"
        refuse_too_many_rows(len(source), name)
        try:
            return [read_frame(source, wanted, name)]
        except pa.ArrowException as error:
            raise InputError(f"Every cell of {name} should be text or a number ({error}).") from None
    paths, problems, sheets = find_files(source), Problems(), []
    refuse_if_too_large(paths, source)
    for path in paths:
        with problems.gathering():
            sheets.append(read_file(path, wanted, title))
    problems.stop_if_any()
    return sheets


def _filled_rows(sheets: list[Sheet]) -> list[np.ndarray]:
    """Mark the rows that are neither blank nor the header again, as in files joined end to end."""
    problems, filled = Problems(), []
    for sheet in sheets:
        headers = {name: sheet.header[at].strip() for name, at in sheet.positions.items()}
        blank, again = (np.ones(len(next(iter(sheet.columns.values()))), bool) for _ in range(2))
        for name, cells in sheet.columns.items():
            trimmed = pc.utf8_trim_whitespace(cells)
            blank &= pc.equal(trimmed, "").to_numpy().astype(bool)
            again &= pc.equal(trimmed, headers[name]).to_numpy().astype(bool)
            if not (blank.any() or again.any()):  # in most files, one column settles it
                break
        filled.append(~(blank | again))
        if not filled[-1].any():
            problems.add(f"{sheet.file} has a header but no rows. Fill it in, or take it out of the study.")
    problems.stop_if_any()
    return filled


def _names(text: pa.ChunkedArray, *, escaped: bool) -> pd.Categorical:
    coded = text.dictionary_encode().combine_chunks()
    names = pc.utf8_trim_whitespace(coded.dictionary)
    names = unescape(names) if escaped else names
    if not pc.all(pc.string_is_ascii(names)).as_py():
        names = pa.array([as_seen(name) for name in names.to_pylist()])
    codes, distinct = pd.factorize(pd.Index(names.to_pandas(), dtype=str), sort=True)
    return pd.Categorical.from_codes(codes.astype(np.int32)[coded.indices.to_numpy()], distinct)
