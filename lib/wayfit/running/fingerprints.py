"""Content hashes. They tell that code or data has changed, whatever the dates."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(
    r"(?m)^\s*(?:lazy\s+)?(?:from wayfit([\w.]*) import (\([^)]*\)|.*)|import wayfit([\w.]*))"
)


@cache
def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def code_hash(*sources: Path) -> str:
    """One hash for these files and every wayfit module that they import, directly or not."""
    found, waiting = set(), set(sources)
    while waiting:
        source = waiting.pop()
        found.add(source)
        waiting |= _imported_by(source) - found
    return hashlib.sha256("".join(sorted(map(file_hash, found))).encode()).hexdigest()[:16]


def module_file(name: str) -> Path:
    """Found without importing it, which could take a second."""
    path = PACKAGE.joinpath(*name.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _imported_by(source: Path) -> frozenset[Path]:
    files = set()
    for parent, names, module in _IMPORT.findall(source.read_text(encoding="utf-8", errors="replace")):
        inside = [module_file(f"wayfit{parent}.{name}") for name in re.findall(r"\w+", names)]
        files |= set(inside)
        if module or not all(file.is_file() for file in inside):
            files.add(module_file(f"wayfit{parent or module}"))
    # The package's own file names everything, but loads only what is asked for.
    return frozenset(file for file in files if file.is_file() and file != PACKAGE / "__init__.py")
