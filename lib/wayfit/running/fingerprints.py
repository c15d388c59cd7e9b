"""Content hashes. As rule parameters they rerun a job when its code or data changes, whatever the dates."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wayfit.running.files import find_files

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^\s*(?:from wayfit([\w.]*) import (\([^)]*\)|.*)|import wayfit([\w.]*))", re.MULTILINE)


@cache
def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def data_hashes(patterns: Iterable[str | None]) -> dict[str, str]:
    """The hash of each file that these paths or patterns name."""
    return {str(path): file_hash(path) for pattern in patterns if pattern for path in find_files(pattern)}


def code_hash(*sources: Path) -> str:
    """One hash for these files and every wayfit module that they import, directly or not."""
    found, waiting = set(), set(sources)
    while waiting:
        source = waiting.pop()
        found.add(source)
        waiting |= _imported_by(source) - found
    return hashlib.sha256("".join(sorted(map(file_hash, found))).encode()).hexdigest()[:16]


@cache
def _imported_by(source: Path) -> frozenset[Path]:
    candidates = []
    for parent, names, module in _IMPORT.findall(source.read_text(encoding="utf-8", errors="replace")):
        base = PACKAGE.joinpath(*(parent or module).split("."))
        candidates += [base, *(base / name for name in re.findall(r"\w+", names))]
    return frozenset(path.with_suffix(".py") for path in candidates if path.with_suffix(".py").is_file())
