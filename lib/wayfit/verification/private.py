"""A run's description goes to reviewers, so it names no folder of the user's and nobody who was left out."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

_OUTSIDE = re.compile(r"(/|\\|~|\.\.[/\\]|[A-Za-z]:[/\\])")


def shareable(value: Any, key: str = "") -> Any:
    """A config, or a part of one."""
    if key == "leave_out" and value:
        return ["withheld"] * len(value)
    if isinstance(value, Mapping):
        return {name: shareable(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [shareable(part) for part in value]
    return shareable_path(value) if isinstance(value, str) and re.search(r"[/\\].", value) else value


def shareable_path(text: str) -> str:
    """From the working folder where it leads there, and otherwise only the file's name."""
    path, here = Path(os.path.abspath(os.path.expanduser(text))), Path.cwd()  # noqa: PTH100, PTH111 (may be a pattern)
    home = Path(os.path.expanduser("~"))  # noqa: PTH111
    passes_through_home = here in home.parents and home in path.parents
    if not _OUTSIDE.match(text) and not passes_through_home:
        return text
    if here in path.parents and not passes_through_home and "\\" not in path.as_posix():
        return path.relative_to(here).as_posix()
    return f".../{PureWindowsPath(text).name}"


def shareable_hashes(hashes: Iterable[tuple[str, list[str]]]) -> dict[str, str]:
    """One for each path or pattern. The files that match a pattern are often named after participants."""
    shared: dict[str, str] = {}
    for pattern, of_files in hashes:
        digest = (
            of_files[0]
            if len(of_files) == 1
            else hashlib.sha256("".join(sorted(of_files)).encode()).hexdigest()
        )
        name = shareable_path(pattern)
        while shared.setdefault(name, digest) != digest:
            name += " (another)"
    return shared
