"""Keeping results/<name>/ true to the present inputs. Nothing is deleted: the rest waits in outdated/."""

import os
import time
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from wayfit.running.recipes import Recipe
from wayfit.running.records import RECORDS, read_records
from wayfit.running.unrecorded import first_release_outputs

OUTDATED = "outdated"


class Results:
    def __init__(self, folder: Path, recipes: Mapping[str, Recipe]) -> None:
        """`recipes` has every job that the present config describes, whether or not it is asked for."""
        self.folder, self._recipes = folder, recipes
        records = read_records(folder)
        self._keys_at_start = {record.key for record in records if record.key in recipes}
        self.current = {path for record in records if record.key in recipes for path in record.intact(folder)}
        ours = {path for record in records for path in record.files()}
        ours |= {self._inside(path) for recipe in recipes.values() for path in recipe.outputs}
        # A job that failed has left a log, and no record.
        ours |= {self._inside(path) for recipe in recipes.values() if recipe.outputs for path in recipe.logs}
        if not (folder / RECORDS).is_dir():
            ours |= set(first_release_outputs(folder))
        self.stale = sorted(path for path in ours - self.current if os.path.lexists(folder / path))
        self.restored: list[str] = []
        self.moved_to: Path | None = None

    def tidy(self) -> None:
        """Moves out what is stale, and brings back what was once made from the present inputs."""
        self.moved_to = self._set_aside(self.stale)
        (self.folder / RECORDS).mkdir(parents=True, exist_ok=True)
        for batch in sorted((self.folder / OUTDATED).glob("*/"), reverse=True):
            for record in read_records(batch):
                if record.key in self._recipes and record.path not in self.current:
                    files = record.intact(batch)
                    _move(files, batch, self.folder)
                    self.current.update(files)
                    self.restored += files
        self._put_dates_in_order()

    def has_new_results(self) -> bool:
        return any(record.path not in self.current for record in read_records(self.folder))

    def undo(self) -> None:
        """Puts back what `tidy` moved out. What has been made since waits in outdated/ in its turn."""
        if self.moved_to:
            new = [record for record in read_records(self.folder) if record.key not in self._keys_at_start]
            self._set_aside(path for record in new for path in record.files())
            # What is in their place by now is the log of a job that failed.
            _move(self.stale, self.moved_to, self.folder)
            with suppress(OSError):  # without records, results are known by the first release's names
                (self.folder / RECORDS).rmdir()
            self.moved_to, self.restored = None, []

    def _set_aside(self, paths: Iterable[str]) -> Path | None:
        if not (present := [path for path in paths if os.path.lexists(self.folder / path)]):
            return None
        names = (time.strftime("%Y-%m-%d_%H-%M-%S") + f"_{number}" * bool(number) for number in count())
        batch = next(path for name in names if not (path := self.folder / OUTDATED / name).exists())
        _move(present, self.folder, batch)
        return batch

    def _put_dates_in_order(self) -> None:
        """Snakemake also goes by dates, which copying and unzipping upset."""
        dated = {path: _dated_by(self.folder / path) for path in self.current}
        dates, now = {path: file.lstat().st_mtime for path, file in dated.items()}, time.time()

        def dates_of(paths: Iterable[str]) -> list[float]:
            return [dates[path] for path in map(self._inside, paths) if path in dates]

        if any(
            not max(dates_of(recipe.inputs), default=0) <= date <= now
            for recipe in self._recipes.values()
            for date in dates_of(recipe.outputs)
        ):
            for file in dated.values():
                os.utime(file, (now, now))

    def _inside(self, path: str) -> str:
        return path.removeprefix(f"{self.folder.as_posix()}/")


def worth_mentioning(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if not path.startswith(("logs/", "work/", f"{RECORDS}/"))]


def _dated_by(path: Path) -> Path:
    return stamp if (stamp := path / ".snakemake_timestamp").exists() else path


def _move(paths: Collection[str], source: Path, target: Path) -> None:
    """Records go last, so that a run that is killed here still knows which files are its own."""
    for path in sorted(paths, key=lambda path: path.startswith(f"{RECORDS}/")):
        if os.path.lexists(source / path):
            (target / path).parent.mkdir(parents=True, exist_ok=True)
            (source / path).replace(target / path)
            with suppress(OSError):
                os.removedirs((source / path).parent)
