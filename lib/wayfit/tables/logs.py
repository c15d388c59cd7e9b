"""Participants' logs, read by the same rules in all three studies.

A column can come from a file's path, its table, the facts above its header, or a constant. Rows and files
that do not count are dropped before any value is checked.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from wayfit.config.logs import Logs
from wayfit.errors import InputError
from wayfit.running.files import find_files
from wayfit.tables.cells import Cells
from wayfit.tables.copies import check_copies
from wayfit.tables.formats import read_file, read_frame, refuse_if_too_large
from wayfit.tables.header import Wanted, as_seen, bare
from wayfit.tables.missing import is_missing
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.patterns import PLACEHOLDER, nearly_matched, values_in_path
from wayfit.tables.problems import Problems, listed
from wayfit.tables.read import (
    Column,
    Names,
    Source,
    check_files,
    headers_to_try,
    is_blank,
    keep_rows,
    required_columns,
)
from wayfit.tables.results import SOURCE
from wayfit.tables.sheet import Sheet

SOURCE_COLUMN = Column(SOURCE, required=False, may_be_blank=True)  # marks a table as simulated
PARTICIPANT = Column("participant", aliases=("participant_id", "ppid"))
_FILTER = "only:"
_FROM_ELSEWHERE = (
    'A column can also come from the path, as in `participant_from_file: "{participant}_trial{trial}"`, or be the '
    "same everywhere, as in `fill: {trial: 1}`."
)


def read_logs(
    source: Source,
    columns: Sequence[Column],
    names: Names,
    settings: Logs,
    notices: Notices,
    *,
    title: str,
    elsewhere: Collection[str] = (),
    hints: Mapping[str, str] | None = None,
    others: str | None = None,
) -> pd.DataFrame:
    """The rows that count, as `Cells.table` describes, for `convert_cells` to check.

    `elsewhere` names columns that the caller has another source for. `attrs["all_headers"]` has every header.
    """
    headers = headers_to_try(columns, names)
    fill = {ours: value for name, value in settings.fill.items() for ours in _ours(name, headers, "fill")}
    placeholders = PLACEHOLDER.findall(settings.participant_from_file or "")
    from_path = {
        ours: name for name in placeholders for ours in _ours(name, headers, "participant_from_file")
    }
    supplied = {*from_path, *fill, *elsewhere}
    stated_once = {column.name for column in columns if not column.each_row}
    filters = {_FILTER + name: [name] for name in settings.only_rows}
    wanted = Wanted(
        {ours: theirs for ours, theirs in headers.items() if ours not in from_path} | filters,
        [ours for ours in required_columns(columns, headers) if ours not in supplied] + list(filters),
        others,
        may_be_facts={*stated_once, *filters} - set(fill),
        hints=dict.fromkeys(stated_once, _FROM_ELSEWHERE) | dict(hints or {}),
    )
    cells, problems = Cells({column.name: column.kind for column in columns}), Problems()

    def add(sheets: Iterable[Sheet], named: Mapping[str, str]) -> None:
        for sheet in sheets:
            cells.add(
                sheet,
                {ours: value for ours, value in fill.items() if ours not in sheet.columns} | dict(named),
            )

    unread: list[str] = []
    errors: dict[str, InputError] = {}
    if isinstance(source, pd.DataFrame):
        if from_path:
            raise InputError("`participant_from_file` needs files, but the table is a DataFrame.")
        add([read_frame(source, wanted, f"the {title} table")], {})
    else:
        refuse_if_too_large(paths := find_files(source), source)
        for path in paths:
            try:
                values = _in_path(path, settings)
                named = {ours: values[name] for ours, name in from_path.items()}
                if (who := named.get("participant")) in settings.leave_out:
                    unread.append(str(who))
                else:
                    add(read_file(path, wanted, title, settings.encoding, notices), named)
            except InputError as error:
                if not (owners := _owners(path, settings.leave_out)):
                    errors[str(path)] = error
                unread += owners
    for example in list(errors.values())[:2]:
        problems.add_error(example)
    if len(errors) > 2:
        problems.add(f"These cannot be read either: {listed(list(errors)[2:], 5)}.")
    for file in [file for file, record in cells.files.items() if not record.rows]:
        if owners := _owners(Path(file), settings.leave_out):
            unread += owners
            del cells.files[file]
    check_files(cells, cells.files, [], problems)
    problems.stop_if_any()
    if not cells.files:
        raise InputError("`leave_out` names every participant, so there is nobody to analyse.")

    table = _only_rows(cells.table(), settings.only_rows, notices)
    if "participant" in table:
        table = leave_out(table, settings.leave_out, notices, unread)
    table.attrs["left_out"] = unread
    used = np.flatnonzero(np.bincount(table["file"].cat.codes))
    files = {file: cells.files[file] for file in table["file"].cat.categories[used]}
    check_files(
        cells, files, [ours for ours in headers if ours != SOURCE and ours not in elsewhere], problems
    )
    check_copies(table, files, {*from_path, *({"trial", "phase"} & set(elsewhere))}, problems)
    _check_fill(table, fill, problems)
    problems.stop_if_any()
    table.attrs["all_headers"] = list(dict.fromkeys(name for each in files.values() for name in each.header))
    labels = {label for each in files.values() for label in each.labels.values()}
    notices.headers.update(map(bare, [*labels, *table.attrs["all_headers"]]))
    return table


def drop_other_screens(cells: pd.DataFrame, essential: Sequence[str], notices: Notices) -> pd.DataFrame:
    """Without the rows that have none of these columns, such as those of instruction screens."""
    empty = np.logical_and.reduce([is_blank(cells, name) for name in essential])
    if empty.all():
        labels = listed(f"`{cells.attrs['headers'].get(name, name)}`" for name in essential)
        raise InputError(f"No row of {cells['file'].iloc[0]} has a value in any of {labels}.")
    _count_by_participant(cells, empty, Notice.NOT_A_TRIAL, notices)
    return keep_rows(cells, ~empty)


def leave_out(
    cells: pd.DataFrame, names: Sequence[str], notices: Notices, unread: Sequence[str]
) -> pd.DataFrame:
    """`unread` are those with a file that was passed over."""
    people = cells["participant"].cat.categories
    if unknown := [name for name in names if name not in people and name not in unread]:
        raise InputError(f"`leave_out` names {listed(unknown)}, but the participants are {listed(people)}.")
    unwanted = cells["participant"].isin(names).to_numpy()
    if unwanted.all():
        raise InputError("`leave_out` names every participant, so there is nobody to analyse.")
    rows = (
        cells.loc[unwanted, "participant"]
        .astype(str)
        .value_counts()
        .reindex(sorted(set(names)), fill_value=0)
    )
    notices.about(Notice.LEFT_OUT, rows.index.to_frame(name="participant"), rows.to_numpy())
    return keep_rows(cells, ~unwanted)


def notice_near_misses(source: object, other_tables: Iterable[str], notices: Notices) -> None:
    """Where only the case differs, one system would read the file and another would not."""
    for file in nearly_matched(str(source), other_tables) if isinstance(source, str | Path) else ():
        if Path(file.lower()).match(str(Path(str(source)).expanduser()).lower()):
            raise InputError(
                f"{file} differs only in case from the pattern {source}. Rename it, or move it away."
            )
        notices.add(Notice.FILE_NOT_MATCHED, file)


def _ours(name: str, headers: Mapping[str, Sequence[str]], key: str) -> list[str]:
    if meant := [ours for ours, theirs in headers.items() if bare(name) in map(bare, [ours, *theirs])]:
        return meant
    known = [ours for ours in headers if ours != SOURCE and ":" not in ours]
    raise InputError(
        f"`{key}` has `{name}`, which is none of the columns that are read: {listed(known, 20)}."
    )


def _in_path(path: Path, settings: Logs) -> dict[str, str]:
    if (template := settings.participant_from_file) is None:
        return {}
    if (values := values_in_path(path, template)) is None:
        raise InputError(f"The name of {path} does not fit `participant_from_file`, which is {template!r}.")
    return {name: as_seen(value) for name, value in values.items()}


def _owners(path: Path, left_out: Sequence[str]) -> list[str]:
    """Those left out whose name is a word of the file's. Their logs may be empty or broken."""
    words = as_seen(path.name)
    return [name for name in left_out if re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", words)]


def _only_rows(cells: pd.DataFrame, wanted: Mapping[str, str | list[str]], notices: Notices) -> pd.DataFrame:
    for name, values in wanted.items():
        column = cells.pop(_FILTER + name).cat
        allowed = [value.casefold() for value in ([values] if isinstance(values, str) else values)]
        texts = column.categories.str.casefold()
        fits = texts.isin(allowed) | texts.str.replace(r"\.0+$", "", regex=True).isin(allowed)
        kept = (fits | (("*" in allowed) & ~is_missing(texts)))[column.codes.to_numpy()]
        if not kept.any():
            raise InputError(f"`only_rows` leaves no row: `{name}` holds {listed(column.categories)}.")
        _count_by_participant(cells, ~kept, Notice.FILTERED, notices)
        cells = keep_rows(cells, kept)
    return cells


def _count_by_participant(cells: pd.DataFrame, marked: np.ndarray, notice: Notice, notices: Notices) -> None:
    if marked.any():
        people = (
            cells.loc[marked, "participant"] if "participant" in cells else pd.Series([""] * marked.sum())
        )
        rows = people.astype(str).value_counts().sort_index()
        notices.about(notice, rows.index.to_frame(name="participant"), rows.to_numpy())


def _check_fill(cells: pd.DataFrame, fill: Mapping[str, str], problems: Problems) -> None:
    for ours, value in fill.items():
        values = cells[ours]
        if values.dtype == "category" and as_seen(value) not in values.cat.categories:
            problems.add(
                f"`fill` gives `{ours}` as {value!r}, but every file has its own, such as {values.iloc[0]!r}. "
                "Remove it from `fill`, which is for files that lack a column."
            )
