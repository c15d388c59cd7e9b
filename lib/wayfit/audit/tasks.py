"""Work cut into numbered tasks, so that any number of shards gives the same tables."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from wayfit.running.files import replacing
from wayfit.running.log import with_progress
from wayfit.tables.results import write_result

Tables = dict[str, pd.DataFrame]
Task = Callable[[], Tables]
OBSERVED = "(participants)"  # in place of a model or a kind of agent, none of which can have this name


class Pieces:
    """What the tasks gave, by name and in their order. A saved piece is read when it is asked for."""

    def __init__(self, pieces: Iterable[tuple[str, pd.DataFrame | Path]]) -> None:
        self._pieces = list(pieces)

    def each(self, name: str) -> Iterator[pd.DataFrame]:
        for piece in (piece for named, piece in self._pieces if named == name):
            yield pd.read_feather(piece) if isinstance(piece, Path) else piece.reset_index(drop=True)

    def __contains__(self, name: str) -> bool:
        return any(named == name for named, _ in self._pieces)

    def __getitem__(self, name: str) -> pd.DataFrame:
        """All of them as one table."""
        tables = list(self.each(name))
        return pd.concat([table for table in tables if len(table)] or tables[:1], ignore_index=True)

    def write(self, name: str, path: str | Path, *, simulated: bool) -> None:
        """As `write_result` would, but one piece at a time, for a table too large to hold."""
        with replacing(path) as draft, draft.open("wb") as whole:
            part = draft.with_suffix(".rows")
            for number, piece in enumerate(self.each(name)):
                write_result(piece, part, simulated=simulated)
                with part.open("rb") as rows:
                    if number:
                        rows.readline()
                    shutil.copyfileobj(rows, whole)
                part.unlink()


def run_tasks(tasks: Sequence[Task]) -> Pieces:
    """All of them in this process."""
    return Pieces(piece for task in tasks for piece in task().items())


def run_shard(tasks: Sequence[Task], folder: str | Path, shard: int, shards: int, doing: str) -> None:
    """Every `shards`th task, from number `shard`, with its tables saved in the folder."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in with_progress(range(shard, len(tasks), shards), doing):
        for name, table in tasks[number]().items():
            table.reset_index(drop=True).to_feather(Path(folder) / f"{number:09d}.{name}.arrow")


def read_shards(folders: Iterable[str | Path]) -> Pieces:
    """What `run_tasks` would have given."""
    files = sorted(
        (file for folder in folders for file in Path(folder).glob("*.arrow")), key=lambda file: file.name
    )
    return Pieces((file.name.split(".")[1], file) for file in files)
