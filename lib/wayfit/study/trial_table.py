"""A table with one row for each trial, joined to the steps."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.config.logs import Logs
from wayfit.errors import InputError
from wayfit.running.files import find_files
from wayfit.study.columns import header_names, row_columns, trial_columns
from wayfit.study.names import with_blanks, without_decimals
from wayfit.study.order import group_rows
from wayfit.tables.header import bare
from wayfit.tables.logs import drop_other_screens, read_logs
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.patterns import values_in_path, without_extensions
from wayfit.tables.problems import UNREAD, Problems, listed, place, shown
from wayfit.tables.read import Column, convert_cells, headers_to_try, keep_rows

_OTHER = "other:"


@dataclass(frozen=True)
class TrialTable:
    rows: pd.DataFrame
    data: Data

    @classmethod
    def read(cls, data: Data, notices: Notices) -> TrialTable:
        assert data.trials is not None
        columns = [replace(column, required=False) for column in trial_columns(data)]
        names = {ours: [*theirs, ours] for ours, theirs in header_names(data).items()}
        # Tables that lie in each participant's folder are named by their paths too.
        template = data.participant_from_file if isinstance(data.trials, str) else None
        if template and not all(values_in_path(path, template) for path in find_files(data.trials)):
            template = None
        settings = Logs(encoding=data.encoding, participant_from_file=template)
        rows = read_logs(data.trials, columns, names, settings, notices, title="trials", others=_OTHER)
        if "trial" in rows:
            rows = drop_other_screens(rows, ["trial"], notices)
        return cls(rows, data)

    @property
    def columns(self) -> list[str]:
        return [name for name in self.rows if name not in ("file", "row") and not name.startswith(UNREAD)]

    def other_names(self) -> dict[str, list[str]]:
        """The user's own columns, such as a video's name, which may be what the steps share."""
        taken = headers_to_try(row_columns(self.data), header_names(self.data)).values()
        of_rows = {bare(header) for headers in taken for header in headers}
        others = {name: name.removeprefix(_OTHER) for name in self.columns if name.startswith(_OTHER)}
        return {name: [header, name] for name, header in others.items() if bare(header) not in of_rows}

    def other_columns(self) -> list[Column]:
        return [Column(name, required=False, may_be_blank=True) for name in self.other_names()]

    def join(self, steps: pd.DataFrame, notices: Notices) -> pd.DataFrame:
        """The steps with this table's further columns. Each of their rows must match exactly one of its."""
        rows, ours = (
            self.rows.copy(),
            [column for column in trial_columns(self.data) if column.name in self.rows],
        )
        if "participant" in steps and "participant" in rows:
            rows = keep_rows(rows, ~rows["participant"].isin(self.data.leave_out).to_numpy())
        shared = [column for column in ours if column.name in steps]
        keys = [column.name for column in shared if column.kind != "flag"]
        steps = convert_cells(steps, [column for column in shared if column.name in keys])
        rows = convert_cells(rows, [column for column in ours if column.name in keys])
        if not keys or rows.duplicated(keys).any():
            keys += [name for name in self.other_names() if name in steps]
        if (not keys or rows.duplicated(keys).any()) and (files := _files_named(rows, steps)) is not None:
            rows, steps, keys = rows.assign(track=files), steps.assign(track=steps["file"]), [*keys, "track"]
        if not keys:
            raise InputError(
                f"{rows['file'].iloc[0]} shares no column with the steps. Give both `participant` and `trial`, "
                "perhaps from the files' paths, or give it a column of the files' names."
            )
        first_row, group = group_rows(steps[keys])
        match = self._match(steps.iloc[first_row], rows, keys)
        unused = rows[~np.isin(np.arange(len(rows)), match)]
        if "participant" in unused:
            unused = unused[~unused["participant"].isin(self.data.leave_out)]
        where = [place(unused, at) for at in range(len(unused))]
        notices.about(Notice.NO_STEPS, unused.filter(["participant"]), detail=where)

        wanted = ~rows["participant"].isin(self.data.leave_out) if "participant" in rows else True
        used = rows[np.isin(np.arange(len(rows)), match) & wanted].copy()
        convert_cells(used, [column for column in ours if column.name not in (*steps, "block")])
        for name in (column.name for column in ours if column.name not in steps):
            for part in {name, UNREAD + name} & set(rows):
                steps[part] = rows[part].array.take(match).take(group)
        for name in {*self.other_names(), "track"} & set(steps):
            del steps[name]
        steps.attrs["headers"] = rows.attrs["headers"] | steps.attrs["headers"]
        steps.attrs["all_headers"] += rows.attrs["all_headers"]
        return steps

    def _match(self, trials: pd.DataFrame, rows: pd.DataFrame, keys: list[str]) -> np.ndarray:
        labels = [rows.attrs["headers"].get(key, "file") for key in keys]

        def values(table: pd.DataFrame, row: int) -> str:
            cells = (table[key].iloc[row] for key in keys)
            return listed(f"{label} {shown(value)}" for label, value in zip(labels, cells, strict=True))

        problems, known, sought = Problems(), _comparable(rows, keys), _comparable(trials, keys)
        problems.add_rows(
            np.flatnonzero(known.duplicated() & known.isin(sought)),
            lambda row: (
                f"{place(rows, row)} repeats {values(rows, row)}, which is all that it shares with the steps. Give "
                "each trial one row, and give the steps the column that tells them apart, perhaps from their paths."
            ),
        )
        once = np.flatnonzero(~known.duplicated())
        match = known[once].get_indexer(sought)
        problems.add_rows(
            np.flatnonzero(match < 0),
            lambda row: f"{place(trials, row)} has {values(trials, row)}, but no row of `data.trials` does.",
            "trials",
        )
        problems.stop_if_any()
        return once[match]


def _comparable(table: pd.DataFrame, keys: list[str]) -> pd.MultiIndex:
    def plain(key: str) -> pd.Index:
        if table[key].dtype != "category":
            return pd.Index(table[key], dtype=float)
        values = table[key] if key == "participant" else with_blanks(table[key])
        return without_decimals(values.cat.categories)[values.cat.codes]

    return pd.MultiIndex.from_arrays([plain(key) for key in keys])


def _files_named(rows: pd.DataFrame, steps: pd.DataFrame) -> pd.Categorical | None:
    """The steps' file of each row, from whichever column names the most of them by the ends of their paths."""

    def parts(path: str) -> tuple[str, ...]:
        return PurePosixPath(without_extensions(path.replace("\\", "/"))).parts

    by_ending = defaultdict(list)
    for file in steps["file"].cat.categories:
        for start in range(len(whole := parts(file))):
            by_ending[whole[start:]].append(file)

    def file_of(name: str) -> str:
        endings = (by_ending.get(parts(name)[start:]) for start in range(len(parts(name))))
        files = next(filter(None, endings), [])
        return files[0] if len(files) == 1 else ""

    candidates = [rows[name].astype(str).map(file_of) for name in rows if name.startswith(_OTHER)]
    best = max(candidates, key=lambda files: files[files != ""].nunique(), default=None)
    return pd.Categorical(best) if best is not None and (best != "").any() else None
