"""Finding a table's header among its first rows, and our columns in the header."""

import difflib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wayfit.errors import InputError
from wayfit.tables.problems import Problems, listed

ROWS_SEARCHED = 200
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b")


@dataclass(frozen=True)
class Wanted:
    headers: Mapping[str, Sequence[str]]
    """For each of our columns, the headers that it may have, best first."""
    required: Sequence[str]
    others: str | None = None
    """If given, the remaining columns are kept too, under their headers with this prefix."""

    def best_row(self, rows: Sequence[Sequence[str]]) -> tuple[tuple[int, int], int]:
        """How much like our header the likeliest row is, and its position. Of equals, the first."""
        scores = [self._score(row) for row in rows]
        return (max(scores), scores.index(max(scores))) if rows else ((0, 0), 0)

    def all_in(self, header: Sequence[str]) -> bool:
        return all(self._matches(ours, header) for ours in self.required)

    def positions(self, header: Sequence[str], file: str) -> dict[str, int]:
        """Where each column is. One that is required and absent, or there twice, is an error."""
        problems, found = Problems(), {}
        named = [_clean(name) for name in header if _clean(name)]
        if not named:
            raise InputError(
                f"{file} is empty. It needs a header with {listed(self.required)}, and rows below it."
            )
        for ours in self.headers:
            if matches := self._matches(ours, header):
                found[ours] = matches[0]
            if len(matches) > 1:
                numbers = listed(position + 1 for position in matches)
                problems.add(
                    f"{file}: columns {numbers} are all called `{_clean(header[matches[0]])}`. Keep one."
                )
        if missing := [ours for ours in self.required if ours not in found]:
            spare = [name for name in named if name not in {_clean(header[at]) for at in found.values()}]
            guess = difflib.get_close_matches(self.headers[missing[0]][0], spare, 1, 0.5) or ["YourHeader"]
            problems.add(
                f"{file} has no column {' or '.join(f'`{self.headers[ours][0]}`' for ours in missing)}. Its header is: "
                f"{listed(named, 30)}. If yours has another name, give it in the config, as in "
                f"`columns: {{{missing[0]}: {guess[0]}}}`."
            )
        if self.others is not None:
            for position, name in enumerate(map(_clean, header)):
                if name and position not in found.values():
                    if self.others + name in found:
                        problems.add(f"{file} has two columns called `{name}`. Keep one, or rename it.")
                    found[self.others + name] = position
        problems.stop_if_any()
        return found

    def _score(self, row: Sequence[str]) -> tuple[int, int]:
        # The count of cells tells a header from a title that happens to be the name of its one known column.
        known = {_loosely(name) for name in row}
        matches = sum(any(_loosely(name) in known for name in names) for names in self.headers.values())
        return matches, min(len(known - {""}), 2)

    def _matches(self, ours: str, header: Sequence[str]) -> list[int]:
        for name in self.headers[ours]:
            # The exact spelling first: R calls its column of row numbers X, beside the position x.
            for form in (_clean, _loosely):
                if matches := [
                    position for position, theirs in enumerate(header) if form(theirs) == form(name)
                ]:
                    return matches
        return []


def as_seen(text: str) -> str:
    """One spelling for text that looks the same: macOS and Windows differ on é, and pasted text on spaces."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE)).strip()


@lru_cache(maxsize=4096)
def _clean(name: str) -> str:
    return " ".join(as_seen(name).split())


@lru_cache(maxsize=4096)
def _loosely(name: str) -> str:
    return _clean(name).lstrip("#").replace("_", "").replace(" ", "").casefold()
