"""The one reader for every table that a user supplies."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from wayfit.running.files import find_files
from wayfit.tables.cells import Cells
from wayfit.tables.formats import read_file, read_frame, refuse_if_too_large
from wayfit.tables.header import Wanted, bare
from wayfit.tables.missing import NO_STORED_VALUE, SPREADSHEET_ERROR, is_missing
from wayfit.tables.notices import Notices
from wayfit.tables.numbers import could_be_read_two_ways
from wayfit.tables.problems import UNREAD, Problems, listed

type Source = str | Path | pd.DataFrame
type Names = Mapping[str, str | Sequence[str]]

_OF_EVERY_SCREEN = re.compile(r"trial_type|\.thisN$")  # columns of jsPsych and PsychoPy
_TRUTH = {"true": 1, "t": 1, "yes": 1, "y": 1, "false": 0, "f": 0, "no": 0, "n": 0}
# What UTF-8 looks like once one stray byte has made the whole file read as Windows-1252.
_CONTINUATION = bytes(range(0x80, 0xC0)).decode("cp1252", errors="ignore")
_GARBLED = re.compile(f"\ufffd|[Â-ÅÎ-Ñ][{_CONTINUATION}]|[à-ï][{_CONTINUATION}]{{2}}")


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["text", "integer", "number", "time", "flag"] = "text"
    """A flag is a number that may be written as true or false."""
    required: bool = True
    may_be_blank: bool = False
    aliases: tuple[str, ...] = ()
    """What common programs call it."""
    each_row: bool = False
    """In a log: it is what a row is about, so it cannot be stated once for a whole file."""


def read_table(
    source: Source,
    columns: Sequence[Column],
    names: Names | None = None,
    *,
    title: str | None = None,
    others: str | None = None,
    encoding: str | None = None,
    notices: Notices | None = None,
) -> pd.DataFrame:
    """The wanted columns of a file, a pattern of files or a DataFrame, as `Cells.table` describes, checked.

    `names` maps our column names to the user's, or to several to try in turn. An optional column that is absent
    is left out, unless `names` insists on it. `title`, such as "doors", picks among a workbook's sheets and names
    a DataFrame in messages. With `others`, the remaining columns come too, under their headers with that prefix.
    """
    headers = headers_to_try(columns, names or {})
    wanted = Wanted(headers, required_columns(columns, headers), others)
    cells, problems, notices = (
        Cells({each.name: each.kind for each in columns}),
        Problems(),
        notices or Notices(),
    )
    if isinstance(source, pd.DataFrame):
        cells.add(read_frame(source, wanted, f"the {title} table" if title else "the table"), {})
    else:
        refuse_if_too_large(paths := find_files(source), source)
        for path in paths:
            with problems.gathering():
                for sheet in read_file(path, wanted, title, encoding, notices):
                    cells.add(sheet, {})
    check_files(cells, cells.files, headers, problems)
    problems.stop_if_any()
    table = cells.table()
    notices.headers.update(bare(label) for each in cells.files.values() for label in each.labels.values())
    return convert_cells(table, columns)


def headers_to_try(columns: Sequence[Column], names: Names) -> dict[str, list[str]]:
    theirs = {column.name: names.get(column.name, [column.name, *column.aliases]) for column in columns}
    return {ours: [each] if isinstance(each, str) else list(each) for ours, each in theirs.items()}


def required_columns(columns: Sequence[Column], headers: Mapping[str, Sequence[str]]) -> list[str]:
    return [column.name for column in columns if column.required or column.name not in headers[column.name]]


def check_files(cells: Cells, files: Iterable[str], columns: Iterable[str], problems: Problems) -> None:
    """Each of these files needs rows, and any of these columns that another has: blanks would stand in unseen."""
    records = {file: cells.files[file] for file in files}
    for file in (file for file, record in records.items() if not record.rows):
        problems.add(f"{file} has a header but no rows. Fill it in, or take it out of the study.")
    for ours in columns:
        lacking = [file for file, record in records.items() if ours not in record.labels]
        if 0 < len(lacking) < len(records):
            other = next(file for file, record in records.items() if ours in record.labels)
            problems.add(
                f"{other} has a column `{records[other].labels[ours]}`, but {listed(lacking, 3)} has none. Its "
                f"header is: {listed(filter(None, records[lacking[0]].header), 30)}. Give every file that column, "
                "under the same name."
            )


def is_blank(cells: pd.DataFrame, name: str, also: Sequence[str] = ()) -> np.ndarray:
    """By row: whether the cell is missing in any spelling, or holds one of the user's codes for that."""
    values = cells[name]
    if values.dtype == "category":
        return is_missing(values.cat.categories, also)[values.cat.codes.to_numpy()]
    codes = pd.to_numeric(pd.Series(also, dtype=str), errors="coerce").dropna()
    blank = values.isna().to_numpy() & (
        is_blank(cells, UNREAD + name, also) if UNREAD + name in cells else True
    )
    return blank | values.isin(codes).to_numpy() if len(codes) else blank


def keep_rows(cells: pd.DataFrame, kept: np.ndarray) -> pd.DataFrame:
    """Uses up `cells` a column at a time, since two copies of a position log may not fit in memory."""
    if kept.all():
        return cells
    table = pd.DataFrame({name: cells.pop(name).array[kept] for name in list(cells)}, copy=False)
    table.attrs = cells.attrs
    return table


def convert_cells(cells: pd.DataFrame, columns: Sequence[Column]) -> pd.DataFrame:
    """Cells that cannot be used are errors, and whole numbers become integers."""
    problems = Problems()
    for column in (column for column in columns if column.name in cells):
        if column.kind == "text":
            _check_text(cells, column, problems)
        else:
            _convert_numbers(cells, column, problems)
    if problems and any(map(_OF_EVERY_SCREEN.search, cells.attrs.get("all_headers", []))):
        problems.add(
            "If such rows are instructions or another task, name the trials' own: `only_rows: {task: maze}`."
        )
    problems.stop_if_any()
    return cells


def _check_text(cells: pd.DataFrame, column: Column, problems: Problems) -> None:
    values = cells[column.name]
    names = values.cat.categories

    def refuse(wrong: Iterable[str], advice: str) -> None:
        if wrong := list(wrong):
            problems.add_cells(cells, column.name, values.isin(wrong).to_numpy(), advice)

    advice = (
        "with characters that cannot be read. Remove any stray one from the file, and save it as CSV (UTF-8)"
    )
    refuse(filter(_GARBLED.search, names[~names.str.isascii()]), advice)
    # A failed look-up is how a spreadsheet says that a trial has no goal, or no response.
    allowed = ["#N/A"] if column.name in ("goal", "choice") else []
    errors = filter(SPREADSHEET_ERROR.fullmatch, names[names.str.startswith(("#", "Err"))])
    for error in (error for error in errors if error not in allowed):
        refuse([error], _about_error(error))
    if not column.may_be_blank:
        refuse(names[names == ""], "but every row needs a name here")


def _about_error(text: str) -> str:
    if text == NO_STORED_VALUE:
        return "a formula with no stored value. Open the workbook in a spreadsheet program, and save it"
    return "a spreadsheet's error. Mend the formula, or type the value"


def _convert_numbers(cells: pd.DataFrame, column: Column, problems: Problems) -> None:
    name, whole = column.name, column.kind == "integer"
    values = cells[name].to_numpy()
    unread = cells.get(UNREAD + name)
    explained = np.zeros(len(values), bool)
    if unread is not None:
        unread = unread.cat.remove_unused_categories()
        texts, codes = unread.cat.categories, unread.cat.codes.to_numpy()
        meanings = _in_words(texts, column)
        cells[name] = values = np.where((texts != "")[codes], meanings[codes], values)
        for text in filter(SPREADSHEET_ERROR.fullmatch, texts):
            problems.add_cells(cells, name, wrong := (unread == text).to_numpy(), _about_error(text))
            explained |= wrong
        unclear = unread.isin(list(filter(could_be_read_two_ways, texts))).to_numpy()
        advice = (
            "where the mark could be decimal or for thousands. Use a decimal point, and nothing for thousands"
        )
        problems.add_cells(cells, name, unclear, advice)
        explained |= unclear
    valid = (
        (values == np.floor(values)) & (values > -(2**53)) & (values < 2**53) if whole else ~np.isnan(values)
    )
    if column.may_be_blank:
        explained |= is_blank(cells, name)
    expected = (
        "a whole number" if whole else "true or false, or a number" if column.kind == "flag" else "a number"
    )
    blank = " or blank" if column.may_be_blank else ""
    problems.add_cells(cells, name, ~valid & ~explained, f"but should be {expected}{blank}")
    if whole and valid.all():
        cells[name] = values.astype(np.int64)
    if unread is not None:
        del cells[UNREAD + name]


def _in_words(texts: pd.Index, column: Column) -> np.ndarray:
    """The numbers that words stand for: TRUE and no, or Trial 3 and day2 where every row has the same word."""
    if column.kind == "flag":
        return np.array([_TRUTH.get(text.lower(), np.nan) for text in texts])
    parts = texts.str.extract(r"^([^\W\d]+)[ _#-]*([0-9]+)$")
    if column.name in ("trial", "block") and parts[0].notna().all() and parts[0].str.lower().nunique() == 1:
        return parts[1].astype(float).to_numpy()
    return np.full(len(texts), np.nan)
