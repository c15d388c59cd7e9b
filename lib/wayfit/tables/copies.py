"""A log that is there twice would be a second person, or count twice."""

import filecmp
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from wayfit.tables.cells import FileRecord
from wayfit.tables.patterns import without_extensions
from wayfit.tables.problems import Problems

COPY_MARK = re.compile(
    r"(?i)^copy of |[ _-]*(?:\(\d+\)|(?<![a-z])(?:copy|kopie|copie|copia|backup)(?: ?\(?\d+\)?)?)$"
)
FEWEST_ROWS = 20
MOST_COPIES = 3
"""More files than this with the same rows follow a set route."""


def check_copies(
    table: pd.DataFrame, files: Mapping[str, FileRecord], from_path: Collection[str], problems: Problems
) -> None:
    alike = defaultdict(list)
    for file, record in files.items():
        alike[record.contents.digest()].append(file)
    for first, *others in (group for group in alike.values() if len(group) > 1):
        # Rows that say whose they are cannot be another's, unless the path says which trial they are.
        certain = "participant" in files[first].labels and not from_path
        by_name = {_unmarked(first): first}
        for other in others:
            original = by_name.setdefault(_unmarked(other), other)
            if _marked(original) and _marked(other):  # as in trial (1) and trial (2)
                original = other
            if original == other and (
                certain or (len(others) < MOST_COPIES and _no_chance(table, first, other))
            ):
                original = first
            if original != other:
                problems.add(
                    f"{original} and {other} hold the same rows, so one is a copy. Remove it, or narrow the pattern."
                )


def _unmarked(file: str) -> Path:
    return Path(*(COPY_MARK.sub("", without_extensions(part)) for part in Path(file).parts))


def _marked(file: str) -> bool:
    return _unmarked(file) != Path(without_extensions(file))


def _no_chance(table: pd.DataFrame, first: str, other: str) -> bool:
    """Two people may well walk one trial alike, but not a whole session, nor to the same decimals."""
    rows = table[table["file"] == first]
    measured = rows.select_dtypes(float).drop(columns=["step", "time"], errors="ignore")
    session = len(rows) >= FEWEST_ROWS and ("trial" not in rows or rows["trial"].nunique() > 1)
    if not (session or ((measured % 1 > 0).any(axis=None) and measured.nunique().max() >= FEWEST_ROWS / 4)):
        return False
    # Columns that we do not read, such as reaction times, may still tell them apart.
    return not (Path(first).is_file() and Path(other).is_file()) or filecmp.cmp(first, other, shallow=False)
