"""Users' names for rooms, goals and people: their order, and finding them among the known ones."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd

from wayfit.tables.missing import is_missing_label
from wayfit.tables.problems import Problems, cell, listed

A_ROOM = "a room of the maze"
_DIGITS = re.compile(r"[0-9]+")
# With the exponent's sign and two digits, so that a room called 1E5 keeps its name.
_SCIENTIFIC = r"-?[0-9](?:\.[0-9]+)?[eE]\+0[0-9]"
_ACCENTS = re.compile("[\u0300-\u036f]")
# Not between digits, nor before the first, where it changes the number.
_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_])[ _-]+(?=\w)|(?<=\d)[ _-]+(?=[^\W\d_])")


def in_order(names: Iterable[str]) -> pd.Index:
    """Each name once, with p2 before p10. The order never depends on that of the rows."""

    def key(name: str) -> tuple[str, str]:
        return (name.zfill(20) if name.isdigit() else _DIGITS.sub(lambda d: d[0].zfill(20), name)), name

    distinct = set(names.tolist() if isinstance(names, pd.Index) else names)
    return pd.Index(sorted(distinct, key=key), dtype=str)


def without_decimals(names: pd.Index) -> pd.Index:
    """3 for 3.0, 3,00 or 3.000e+00, as programs write whole numbers that they hold as floats."""
    names = names.astype(str)
    if (scientific := names.str.fullmatch(_SCIENTIFIC)).any():
        names = names.where(~scientific, names.where(scientific, "0").map(lambda name: str(float(name))))
    return names.str.replace(r"^(-?\d+)[.,]0+$", r"\1", regex=True)


def find(names: pd.Index, known: pd.Index) -> np.ndarray:
    """Each name's position in `known`, or -1. 3.0 finds 3, and 3 finds 3.0, if there is no exact match."""
    found = known.get_indexer(names)
    if (missing := found < 0).any():
        plain = without_decimals(known)
        clear = np.flatnonzero(~plain.duplicated(keep=False))
        found[missing] = np.append(clear, -1)[plain[clear].get_indexer(without_decimals(names[missing]))]
    return found


def look_up(table: pd.DataFrame, column: str, known: pd.Index, what: str, problems: Problems) -> np.ndarray:
    """The position in `known` of each row's name. Each name that is not there is a problem, and gives -1."""
    names = table[column].cat
    found = find(names.categories, known).astype(np.int32)[names.codes.to_numpy()]
    if len(unknown := np.flatnonzero(found < 0)):
        first = np.sort(unknown[np.unique(names.codes.to_numpy()[unknown], return_index=True)[1]])

        def describe(row: int) -> str:
            off_by_one = table[column].iloc[row] == "0" and "1" in known
            hint = " Does this table count from 0, and the maze from 1?" if off_by_one else ""
            return f"{cell(table, row, column)}, which is not {what} ({listed(known.tolist(), 8)}).{hint}"

        problems.add_rows(first, describe, "names")
    return found


def renamed(values: pd.Series, names: Iterable[str]) -> pd.Categorical:
    """A categorical column with a new name for each category. Several may get the same one."""
    codes, distinct = pd.factorize(pd.Index(names, dtype=str))
    return pd.Categorical.from_codes(codes.astype(np.int32)[values.cat.codes.to_numpy()], distinct)


def constant(name: str, rows: int) -> pd.Categorical:
    return pd.Categorical.from_codes(np.zeros(rows, np.int8), pd.Index([name], dtype=str))


def tidied(values: pd.Series) -> pd.Series:
    """A categorical column with only the names that it uses, in order."""
    used = np.zeros(len(values.cat.categories), bool)
    used[values.cat.codes.to_numpy()] = True
    return values.cat.set_categories(in_order(values.cat.categories[used]))


def with_blanks(values: pd.Series, intended: Iterable[str] = ()) -> pd.Series:
    """A categorical column of labels, with "" for each spelling of missing that is not an intended name."""
    names = values.cat.categories
    blank = is_missing_label(names) & ~names.isin(list(intended))
    return pd.Series(renamed(values, names.where(~blank, "")), values.index) if blank.any() else values


def folded(name: str) -> str:
    """The same for spellings that differ only in case, accents or what stands between their words."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return _BETWEEN_WORDS.sub("", letters)


def is_slip_for(name: str, other: str) -> bool:
    """Whether it is another spelling, or has a letter too many, too few or out of place. `day2` is not `day1`."""
    name, other = folded(name), folded(other)
    if name == other:
        return True
    if min(len(name), len(other)) < 4 or _DIGITS.findall(name) != _DIGITS.findall(other):
        return False
    if len(name) == len(other) and name[:-1] == other[:-1]:  # as mazeA and mazeB
        return False
    swapped = sorted(name) == sorted(other) and sum(a != b for a, b in zip(name, other, strict=True)) == 2
    return swapped or difflib.SequenceMatcher(None, name, other).ratio() > 0.85


def check_labels(table: pd.DataFrame, column: str, problems: Problems, intended: Iterable[str] = ()) -> None:
    """A slip in a phase, an environment or a cue would quietly make another one. Missing labels are blank by now."""
    names = tidied(table[column]).cat.categories
    if "" in names and len(names) > 1:
        label = table.attrs.get("headers", {}).get(column, column)
        advice = f"or NA or the like, but other rows name their {label}. Name one on every row"
        problems.add_cells(table, column, (table[column] == "").to_numpy(), advice)
    plain = without_decimals(names).map(lambda name: re.sub(r"(?<![\d.,])0+(?=\d)", "", folded(name)))
    alike = names[plain.duplicated(keep=False) & ~names.isin(list(intended))]
    problems.add_rows(
        np.array([(table[column] == name).argmax() for name in alike]),
        lambda row: (
            f"{cell(table, row, column)}, one of {listed(alike)}, which differ only in case, spacing, accents or "
            "zeros. Use one spelling."
        ),
        "names",
    )
