"""Work cut into numbered tasks, so that any number of shards gives the same tables."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import pandas as pd

from wayfit.running.files import replacing
from wayfit.running.log import with_progress
from wayfit.tables.results import write_result

Tables = dict[str, pd.DataFrame]
Pieces = Mapping[str, pd.DataFrame]
Task = Callable[[], Tables]


def run_tasks(tasks: Sequence[Task]) -> Tables:
    """All of them in this process."""
    by_name: dict[str, list[pd.DataFrame]] = {}
    for task in tasks:
        for name, table in task().items():
            by_name.setdefault(name, []).append(table)
    return {name: _stacked(tables) for name, tables in by_name.items()}


def run_shard(tasks: Sequence[Task], folder: str | Path, shard: int, shards: int, doing: str) -> None:
    """Every `shards`th task, from number `shard`, with its tables saved in the folder."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in with_progress(range(shard, len(tasks), shards), doing):
        for name, table in tasks[number]().items():
            table.reset_index(drop=True).to_feather(Path(folder) / f"{number:09d}.{name}.arrow")


class Shards(Pieces):
    """What `run_tasks` would have given. Each table is read when it is asked for, and is not kept."""

    def __init__(self, folders: Iterable[str | Path]) -> None:
        self._files: dict[str, list[Path]] = {}
        files = (file for folder in folders for file in Path(folder).glob("*.arrow"))
        for file in sorted(files, key=lambda file: file.name):
            self._files.setdefault(file.name.split(".")[1], []).append(file)

    def __getitem__(self, name: str) -> pd.DataFrame:
        return _stacked([pd.read_feather(file) for file in self._files[name]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def write(self, name: str, path: str | Path, *, simulated: bool) -> None:
        """As `write_result` would, but one task's rows at a time, for a table too large to hold."""
        with replacing(path) as draft, draft.open("wb") as whole:
            part = draft.with_suffix(".rows")
            for number, file in enumerate(self._files[name]):
                write_result(pd.read_feather(file), part, simulated=simulated)
                with part.open("rb") as rows:
                    if number:
                        rows.readline()
                    shutil.copyfileobj(rows, whole)
                part.unlink()


def _stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)
