"""Files' names: what they say about their rows, and which a pattern nearly matches. Light, for the rules."""

import glob
import os
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePath

from wayfit.running.files import find_files

PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")
_EXTENSIONS = re.compile(
    r"(?:\.(?:csv|tsv|txt|dat|xls[xmb]?|ods|parquet|pq|json|gz|bz2))+\s*$", re.IGNORECASE
)


def values_in_path(path: PurePath, template: str) -> dict[str, str] | None:
    """What each placeholder of a template such as "{phase}/sub-{participant}_*" stands for, if it fits."""
    names, pattern = _compiled(template)
    whole = path.as_posix()
    for text in (_EXTENSIONS.sub("", whole), path.with_suffix("").as_posix(), whole):
        if match := pattern.search(text):
            return dict(zip(names, match.groups(), strict=True))
    return None


@cache
def _compiled(template: str) -> tuple[list[str], re.Pattern]:
    parts = PLACEHOLDER.split(template)
    literals = [re.escape(part).replace(r"\*", "[^/]*") for part in parts[::2]]
    return parts[1::2], re.compile(f"(?:^|/){'([^/]+?)'.join(literals)}$")


def without_extensions(name: str) -> str:
    return _EXTENSIONS.sub("", name)


def nearly_matched(pattern: str | None, other_tables: Iterable[str] = ()) -> list[str]:
    """Tables that a pattern misses only by case, spacing or extension, or by lying one folder further down."""
    if pattern is None or Path(pattern := os.path.expanduser(pattern)).is_file():  # noqa: PTH111 (as find_files)
        return []
    folders, name = os.path.split(pattern)
    taken = {path for each in (pattern, *other_tables) for path in find_files(each)}
    # PsychoPy and others save one session in several formats.
    twins = {without_extensions(str(path)) for path in taken}
    nearby = (
        Path(found)
        for ending in ("*", "*/*")
        for found in glob.glob(str(Path(folders) / ending), recursive=True)  # noqa: PTH207 (may be absolute)
    )
    return sorted(
        {
            str(path)
            for path in nearby
            if _EXTENSIONS.search(path.name)
            and not path.name.startswith("~$")
            and without_extensions(str(path)) not in twins
            and fnmatchcase(_loosely(path.name), _loosely(name))
        }
    )


def _loosely(name: str) -> str:
    return re.sub(r"[-_ ]", "", without_extensions(name)).lower()
