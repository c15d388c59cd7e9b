"""Work cut into numbered tasks, so that any number of shards gives the same tables."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import pandas as pd

from wayfit.running.log import with_progress

Tables = dict[str, pd.DataFrame]
Task = Callable[[], Tables]


def run_tasks(tasks: Sequence[Task]) -> Tables:
    """All of them in this process."""
    return _stacked(item for task in tasks for item in task().items())


def run_shard(tasks: Sequence[Task], folder: str | Path, shard: int, shards: int, doing: str) -> None:
    """Every `shards`th task, from number `shard`, with its tables saved in the folder."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in with_progress(range(shard, len(tasks), shards), doing):
        for name, table in tasks[number]().items():
            table.reset_index(drop=True).to_feather(Path(folder) / f"{number:09d}.{name}.arrow")


def gather_shards(folders: Iterable[str | Path]) -> Tables:
    """What `run_tasks` would have given."""
    files = sorted(
        (file for folder in folders for file in Path(folder).glob("*.arrow")), key=lambda f: f.name
    )
    return _stacked((file.name.split(".")[1], pd.read_feather(file)) for file in files)


def _stacked(pieces: Iterable[tuple[str, pd.DataFrame]]) -> Tables:
    by_name: dict[str, list[pd.DataFrame]] = {}
    for name, table in pieces:
        by_name.setdefault(name, []).append(table)
    return {
        name: pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)
        for name, tables in by_name.items()
    }
