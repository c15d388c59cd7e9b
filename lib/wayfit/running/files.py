"""Finding the user's files, and writing ours whole or not at all."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wayfit.errors import InputError


def find_files(pattern: str | Path) -> list[Path]:
    """The file with this name, or else all that match it as a pattern, in order."""
    path = Path(os.path.expanduser(pattern))  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    if path.is_file():
        return [path]
    matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207 (may be absolute)
    # Excel keeps a "~$" lock file beside each open workbook.
    if files := [match for match in matches if match.is_file() and not match.name.startswith("~$")]:
        return files
    if path.is_dir():
        raise InputError(f"{pattern} is a folder. Name a file, or a pattern such as {path / '*.csv'}.")
    raise InputError(
        f"There is no file {pattern}. Give a path that is absolute, or relative to {Path.cwd()}."
    )


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """A temporary path that becomes `path` on success, so that a killed job leaves no half-written result."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(text: str, path: str | Path) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
