"""Sheets joined into one table. What a number means is settled file by file, but nothing is refused yet."""

import hashlib
import re
from array import array
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wayfit.tables.formats import refuse_too_many_rows
from wayfit.tables.header import UNITS, as_seen
from wayfit.tables.numbers import parse_numbers, parse_times
from wayfit.tables.problems import UNREAD
from wayfit.tables.results import unescape
from wayfit.tables.sheet import Sheet

_UNIT = re.compile(rf"[(\[]?(?:{UNITS}|deg|°)[)\]]?", re.IGNORECASE)
_BLANK = pa.array([""])


@dataclass
class FileRecord:
    """What one file gave."""

    labels: dict[str, str]
    """What it calls each of our columns that it has."""
    header: list[str]
    separator: str | None
    rows: int = 0
    contents: hashlib.blake2b = field(default_factory=hashlib.blake2b)
    """A hash of its cells."""


class _Text:
    """A column of names, gathered as small codes."""

    def __init__(self) -> None:
        self._parts: list[tuple[int, np.ndarray, pa.Array, bool]] = []

    def put(self, start: int, codes: np.ndarray, names: pa.Array, *, escaped: bool = False) -> None:
        self._parts.append((start, codes, names, escaped))

    def finish(self, rows: int) -> pd.Categorical:
        """Rows that were given nothing are blank."""
        sizes = [len(names) for _, _, names, _ in self._parts]
        gaps = sum(len(codes) for _, codes, _, _ in self._parts) < rows
        names = pc.utf8_trim_whitespace(pa.concat_arrays([part[2] for part in self._parts] + [_BLANK] * gaps))
        escaped = np.repeat([part[3] for part in self._parts] + [False], [*sizes, gaps])
        names = pc.if_else(escaped, unescape(names), names)
        if not pc.all(pc.string_is_ascii(names), min_count=0).as_py():
            names = pa.array([as_seen(name) for name in names.to_pylist()])
        final, distinct = pd.factorize(pd.Index(names.to_pandas(), dtype=str), sort=True)
        joined = np.zeros(rows, np.min_scalar_type(-len(distinct) - 1))  # blank sorts first
        for (start, codes, _, _), first in zip(self._parts, np.cumsum([0, *sizes]), strict=False):
            joined[start : start + len(codes)] = final[first:][codes]
        return pd.Categorical.from_codes(joined, distinct)


class Cells:
    def __init__(self, kinds: Mapping[str, str]) -> None:
        self.files: dict[str, FileRecord] = {}
        self._kinds, self._rows = kinds, 0
        self._text: dict[str, _Text] = {}
        # These grow in place, where joining an array for each file would double the memory.
        self._numbers: dict[str, array] = {}
        self._row_numbers = array("i")

    def add(self, sheet: Sheet, constants: Mapping[str, str]) -> None:
        """`constants` are further columns, each with one value for the whole sheet."""
        labels = sheet.header.labels()
        record = self.files.setdefault(
            sheet.file, FileRecord(labels, list(sheet.header.cells), sheet.separator)
        )
        record.labels |= {name: name for name in constants if name not in labels}
        columns = {
            name: pc.utf8_trim_whitespace(cells).combine_chunks() for name, cells in sheet.columns.items()
        }
        filled = self._filled_rows(columns, sheet, first=not record.rows)
        if not (count := int(filled.sum())):
            return
        for name, cells in columns.items():
            if name not in constants:
                record.contents.update(
                    self._put(name, cells if filled.all() else cells.filter(filled), 1, sheet)
                )
        facts = {name: value for name, (_, value) in sheet.header.facts.items()}
        record.contents.update(repr(facts).encode())
        for name, value in {**facts, **constants, "file": sheet.file}.items():
            self._put(name, pa.array([value]), count, sheet)
        self._row_numbers.frombytes((np.flatnonzero(filled) + sheet.first_row).astype(np.int32).tobytes())
        record.rows += count
        self._rows += count
        refuse_too_many_rows(
            self._rows, sheet.file if len(self.files) == 1 else f"The table that has {sheet.file}"
        )

    def table(self) -> pd.DataFrame:
        """With `file` and `row`, for messages. Text is categorical, and "" where blank. A blank number is NaN."""
        columns: dict = {"row": np.frombuffer(self._row_numbers, np.int32)}
        columns |= {name: self._text.pop(name).finish(self._rows) for name in list(self._text)}
        for name in list(self._numbers):
            self._pad(name)
            columns[name] = np.frombuffer(self._numbers.pop(name))
        table = pd.DataFrame(columns, copy=False)
        records = list(self.files.values())[::-1]
        table.attrs = {"headers": {ours: label for each in records for ours, label in each.labels.items()}}
        table.attrs["semicolons"] = all(each.separator == ";" for each in records)
        pa.default_memory_pool().release_unused()  # NumPy cannot reuse the memory that Arrow held the text in
        return table

    def _put(self, name: str, cells: pa.Array, times: int, sheet: Sheet) -> bytes:
        """Each cell `times` over. Returns bytes that stand for the cells."""
        kind = self._kinds.get(name, "text")
        if kind == "text":
            return self._put_text(name, cells, times, escaped=bool(sheet.separator) and name != "file")
        parse = parse_times if kind == "time" else parse_numbers
        values, unread = parse(cells, comma_is_likely=sheet.separator == ";" and kind != "integer")
        if unread.any():
            self._put_text(UNREAD + name, pc.if_else(unread, cells, ""), times, escaped=False)
        self._pad(name)
        self._numbers[name].frombytes(raw := values.repeat(times).tobytes())
        return raw

    def _put_text(self, name: str, cells: pa.Array, times: int, *, escaped: bool) -> bytes:
        coded = cells.dictionary_encode()
        codes = coded.indices.to_numpy().astype(np.min_scalar_type(len(coded.dictionary)))
        spread = codes if times == 1 else np.broadcast_to(codes, times)
        self._text.setdefault(name, _Text()).put(self._rows, spread, coded.dictionary, escaped=escaped)
        return codes.tobytes() + coded.dictionary.buffers()[2].to_pybytes()

    def _pad(self, name: str) -> None:
        numbers = self._numbers.setdefault(name, array("d"))
        numbers.frombytes(np.full(self._rows - len(numbers), np.nan).tobytes())

    def _filled_rows(self, columns: Mapping[str, pa.Array], sheet: Sheet, *, first: bool) -> np.ndarray:
        """Not blank rows, nor the header again as in files joined end to end, nor a row of units below it."""
        blank, again = (np.ones(len(next(iter(columns.values()))), bool) for _ in range(2))
        for name, cells in columns.items():
            label = sheet.header.cells[sheet.header.positions[name]].strip()
            blank &= pc.equal(cells, "").to_numpy(zero_copy_only=False)
            again &= pc.equal(cells, label).to_numpy(zero_copy_only=False)
            if not (blank.any() or again.any()):  # in most files, one column settles it
                break
        filled = ~(blank | again)
        if first and filled.any():
            at = int(filled.argmax())
            numeric = [
                cells[at].as_py()
                for name, cells in columns.items()
                if self._kinds.get(name, "text") != "text"
            ]
            filled[at] = not (any(numeric) and all(_UNIT.fullmatch(text) for text in numeric if text))
        return filled
