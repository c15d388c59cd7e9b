"""A result table in words, for HTML and LaTeX alike."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

import pandas as pd

from wayfit.report.columns import Column, columns_of, remark_on
from wayfit.report.everyone import left_out, problem_counts
from wayfit.report.findings import findings_table
from wayfit.report.results import Results
from wayfit.report.shown import FINDINGS, LEFT_OUT, PARAMETER_FINDINGS, PROBLEMS
from wayfit.study.study import ONLY_PHASE
from wayfit.words.passage import ShownTable


class Line(NamedTuple):
    cells: list[str]
    """The first names the row."""
    mark: str = ""
    """Of its remark, if it has one."""


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    source: str
    columns: list[Column]
    groups: dict[str, list[Line]]
    """Rows under their heading, which may be empty."""
    remarks: dict[str, str]
    """By their mark."""
    simulated: bool


def table_of(shown: ShownTable, results: Results, most_rows: int | None = None) -> Table | None:
    """None if it has no rows. Keys before the last become headings, which leaves one column to name each row."""
    frame = _frame(shown, results)
    if frame.empty:
        return None
    note, kept = shown.note, _some_of_each_kind(frame, most_rows or len(frame))
    if len(kept) < len(frame):
        note = f"{len(kept):,} of the {len(frame):,} rows. {note}"
    records = kept.to_dict("records")
    filled = [
        (column, cells)
        for name, column in columns_of(frame, shown.columns.split()).items()
        if any(cells := [column.cell(row) for row in records])
        if name != "phase" or set(cells) != {ONLY_PHASE}
    ]
    columns, rows = [column for column, _ in filled], list(zip(*(cells for _, cells in filled), strict=True))
    n_keys = next((at for at, column in enumerate(columns) if not column.is_key), len(columns))
    # A heading over each single row would only double the table's length.
    depth = next((at for at in range(n_keys - 1, 0, -1) if len({row[:at] for row in rows}) < len(rows)), 0)
    remarks = [remark_on(row) for row in records]
    if len(set(remarks)) == 1:
        note, remarks = f"{note} {remarks[0]}".strip(), [""] * len(remarks)
    # Letters, as a raised number would turn ω into ω².
    marks = {remark: _letters(at) for at, remark in enumerate(dict.fromkeys(filter(None, remarks)))}
    groups: dict[str, list[Line]] = {}
    for row, remark in zip(rows, remarks, strict=True):
        line = Line([row[depth] or "overall", *row[depth + 1 :]], marks.get(remark, ""))
        groups.setdefault(", ".join(filter(None, row[:depth])), []).append(line)
    by_mark = {mark: remark for remark, mark in marks.items()}
    simulated = results.is_simulated(shown.source)
    return Table(shown.title, note, shown.source, columns[depth:], groups, by_mark, simulated)


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + ascii_lowercase[at % 26]


def _frame(shown: ShownTable, results: Results) -> pd.DataFrame:
    if shown in (FINDINGS, PARAMETER_FINDINGS):
        frame = findings_table(results)
    elif shown == LEFT_OUT:
        frame = left_out(results.fitted.study, results.tables)
    elif shown == PROBLEMS:
        frame = problem_counts(results.tables[shown.source])
    else:
        frame = results.tables[shown.source]
    return frame.query(shown.where) if shown.where and len(frame) else frame


def _some_of_each_kind(frame: pd.DataFrame, most: int) -> pd.DataFrame:
    """The first rows, shared between the kinds of problem if it has those, so that the rare ones are not lost."""
    kinds = frame.columns.intersection(["problem", "reason"]).tolist()
    if not kinds:
        return frame.head(most)
    turn = frame.groupby(kinds, dropna=False).cumcount()
    return frame.loc[turn.nsmallest(most).index.sort_values()]
