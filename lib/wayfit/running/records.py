"""Each job's record of what it made, and from what. It is kept with the results, and decides if they are current."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from wayfit.errors import InputError
from wayfit.running.files import write_text

RECORDS = "records"
WATCHED = "work/watched.json"


class Record(NamedTuple):
    key: str
    """A hash of all that the job depended on."""
    outputs: dict[str, str]
    """The hash of each, by its path under the results' folder."""
    logs: list[str]

    @property
    def path(self) -> str:
        return f"{RECORDS}/{self.key}.json"

    def files(self) -> list[str]:
        return [*self.outputs, *self.logs, self.path]

    def intact(self, folder: Path) -> list[str]:
        """Its files in this folder, but for outputs that have been changed or removed since."""
        changed = [path for path, made in self.outputs.items() if content_hash(folder / path) != made]
        return [path for path in self.files() if path not in changed and (folder / path).exists()]


def write_record(rule: str, recipe: dict[str, Any], outputs: Iterable[str], logs: Iterable[str]) -> None:
    results = Path(recipe["results"])
    _refuse_changed_inputs(results / WATCHED)
    record = Record(
        recipe["key"],
        {Path(path).relative_to(results).as_posix(): content_hash(Path(path)) for path in outputs},
        [Path(path).relative_to(results).as_posix() for path in logs],
    )
    about = {"rule": rule, "made_from": recipe["made_from"], **record._asdict()}
    write_text(json.dumps(about, indent=1) + "\n", results / record.path)


def read_records(folder: Path) -> list[Record]:
    """A damaged record vouches for nothing, and nor does one that points out of the folder."""
    records = []
    for file in sorted((folder / RECORDS).glob("*.json")):
        try:
            about = json.loads(file.read_bytes())
            record = Record(file.stem, dict(about["outputs"]), list(about["logs"]))
            paths = list(map(PurePath, record.files()))
        except ValueError, KeyError, TypeError:
            continue
        if all(path.parts and not path.anchor and ".." not in path.parts for path in paths):
            records.append(record)
    return records


def content_hash(path: Path) -> str:
    """Of a file or a folder, and "" if there is none."""
    if path.is_dir():
        # Snakemake and file browsers leave hidden files of their own.
        inside = sorted(each for each in path.iterdir() if not each.name.startswith("."))
        return hashlib.sha256(repr([(each.name, content_hash(each)) for each in inside]).encode()).hexdigest()
    if not path.exists():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _refuse_changed_inputs(watched: Path) -> None:
    for name, (size, date, planned) in json.loads(watched.read_bytes()).items():
        now = Path(name).stat() if Path(name).exists() else None
        if (
            not (now and (now.st_size, now.st_mtime_ns) == (size, date))
            and content_hash(Path(name)) != planned
        ):
            raise InputError(f"{name} was changed during the run. Run the same command again.")
