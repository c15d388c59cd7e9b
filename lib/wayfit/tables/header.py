"""Finding a table's header among its first rows, our columns in the header, and the facts above it."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from wayfit.errors import InputError
from wayfit.tables.problems import Problems, listed

ROWS_SEARCHED = 200
UNITS = r"s|secs?|seconds?|ms|cm|mm|m|in|inch(?:es)?|px|pixels?|frames?"
MOST_HEADER_ROWS = 3
_INVISIBLE = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b")
_UNIT_AT_THE_END = re.compile(rf"[(\[](?:{UNITS})[)\]]$")
_FACT_IN_ONE_CELL = re.compile(r"(.+?)\s*[:=\t]\s*(.*)")


@dataclass(frozen=True)
class Header:
    cells: Sequence[str]
    positions: Mapping[str, int]
    """Where each of our columns is."""
    facts: Mapping[str, tuple[str, str]]
    """The label and value of each of our columns that is instead stated once, above the header."""

    def labels(self) -> dict[str, str]:
        """What this file calls each of our columns."""
        stated = {ours: label for ours, (label, _) in self.facts.items()}
        return stated | {ours: _clean(self.cells[at]) for ours, at in self.positions.items()}


@dataclass(frozen=True)
class Wanted:
    headers: Mapping[str, Sequence[str]]
    """For each of our columns, the headers that it may have, best first."""
    required: Sequence[str]
    others: str | None = None
    """If given, the remaining columns are kept too, under their headers with this prefix."""
    may_be_facts: Collection[str] = ()
    hints: Mapping[str, str] = field(default_factory=dict)
    """What else to try where a column is absent."""
    _found: dict[tuple[str, ...], dict[str, list[int]]] = field(default_factory=dict, init=False)

    def find(self, rows: Iterable[Sequence[str]], fewest_cells: int = 1) -> int | None:
        """The position of the first row that, with the facts above it, has every required column."""
        if not self.required:
            score, at = self.likeliest([row if len(row) >= fewest_cells else [] for row in rows])
            return at if score[-1] else None
        above: list[Sequence[str]] = []
        for row in rows:
            known = set(map(bare, _stacked(row, above)))
            lacking = [ours for ours in self.required if known.isdisjoint(self._bare[ours])]
            if len(row) >= fewest_cells and all(ours in self.may_be_facts for ours in lacking):
                stated = {bare(label) for label, _ in _facts(above)} if lacking else set()
                if not any(stated.isdisjoint(self._bare[ours]) for ours in lacking):
                    return len(above)
            above.append(row)
        return None

    def likeliest(self, rows: Sequence[Sequence[str]]) -> tuple[tuple[int, int, int], int]:
        """How much like our header the likeliest row is, and its position. Of equals, the first."""
        scores = [self._score(_stacked(row, rows[:at])) for at, row in enumerate(rows)]
        return (max(scores), scores.index(max(scores))) if rows else ((0, 0, 0), 0)

    def header(self, rows: Sequence[Sequence[str]], file: str) -> Header:
        """From the rows down to the header's. A column that is required and absent, or there twice, is an error."""
        cells, problems = _stacked(rows[-1], rows[:-1]), Problems()
        if not any(map(_clean, cells)):
            raise InputError(
                f"{file} is empty. It needs a header with {listed(self.required)}, and rows below it."
            )
        positions = {}
        for ours, matches in self._matches(cells).items():
            positions[ours] = matches[0]
            if len(matches) > 1:
                numbers = listed(position + 1 for position in matches)
                problems.add(
                    f"{file}: columns {numbers} are all called `{_clean(cells[matches[0]])}`. Keep one."
                )
        stated, facts = _facts(rows[:-1]), {}
        for ours, matches in self._matches([label for label, _ in stated]).items():
            if ours in self.may_be_facts and ours not in positions:
                facts[ours] = stated[matches[0]]
                if len(values := {stated[at][1] for at in matches}) > 1:
                    problems.add(
                        f"{file} gives `{facts[ours][0]}` above its header as {listed(sorted(values))}."
                    )
        spare = {
            at: name for at, name in enumerate(map(_clean, cells)) if name and at not in positions.values()
        }
        absent = [ours for ours in self.headers if ours not in positions and ours not in facts]
        if missing := [ours for ours in absent if ours in self.required]:
            problems.add(self._explain(missing, cells, list(spare.values()), stated, file))
        for ours in (ours for ours in absent if ours not in self.required):
            if near := _nearly(ours, tuple(spare.values())):
                problems.add(
                    f"{file} has a column `{near}`, but none called `{ours}`. If that is what it holds, set "
                    f"`columns: {{{ours}: {near}}}`. If not, set `columns: {{{ours}: null}}`."
                )
        if self.others is not None:
            for position, name in spare.items():
                if (
                    self.others + name in positions and len(self.required) == 1
                ):  # where the others are the point
                    problems.add(f"{file} has two columns called `{name}`. Keep one, or rename it.")
                positions[self.others + name] = position
        problems.stop_if_any()
        return Header(cells, positions, facts)

    @cached_property
    def _bare(self) -> dict[str, set[str]]:
        return {ours: set(map(bare, names)) for ours, names in self.headers.items()}

    def _explain(
        self,
        missing: list[str],
        cells: Sequence[str],
        spare: list[str],
        stated: list[tuple[str, str]],
        file: str,
    ) -> str:
        labels = [label for label, value in stated if value] if set(missing) & set(self.may_be_facts) else []
        guess = difflib.get_close_matches(self.headers[missing[0]][0], spare + labels, 1, 0.5) or [
            "YourHeader"
        ]
        above = f" The facts above it are: {listed(labels, 50)}." if labels else ""
        hints = dict.fromkeys(self.hints[ours] for ours in missing if ours in self.hints)
        return "\n  ".join(
            [
                f"{file} has no column {' or '.join(f'`{self.headers[ours][0]}`' for ours in missing)}. Its header "
                f"is: {listed(filter(None, map(_clean, cells)), 30)}.{above} If yours has another name, give it in "
                f"the config, as in `columns: {{{missing[0]}: {guess[0]}}}`.",
                *hints,
            ]
        )

    def _score(self, row: Sequence[str]) -> tuple[int, int, int]:
        # The count of cells tells a header from a title that happens to be the name of its one known column.
        known = set(map(bare, row)) - {""}
        matches = [ours for ours, names in self._bare.items() if not known.isdisjoint(names)]
        words = sum(name[0].isalpha() for name in known)
        return sum(ours not in self.may_be_facts for ours in matches), min(words, 3), len(matches)

    def _matches(self, cells: Sequence[str]) -> dict[str, list[int]]:
        """Remembered, since a study's thousands of files mostly share a header."""
        key = tuple(cells)
        if key not in self._found:
            matches = {ours: _positions_of(names, cells) for ours, names in self.headers.items()}
            self._found[key] = {ours: found for ours, found in matches.items() if found}
        return self._found[key]


def as_seen(text: str) -> str:
    """One spelling for text that looks the same: macOS and Windows differ on é, and pasted text on spaces."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE)).strip()


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """A header without its case, spacing or unit."""
    return _UNIT_AT_THE_END.sub("", _loosely(name))


@lru_cache(maxsize=4096)
def _clean(name: str) -> str:
    return " ".join(as_seen(name).split())


@lru_cache(maxsize=4096)
def _loosely(name: str) -> str:
    return re.sub(r"[ _.]", "", _clean(name).lstrip("#")).casefold()


def _positions_of(names: Sequence[str], cells: Sequence[str]) -> list[int]:
    for name in names:
        # The exact spelling first: R calls its column of row numbers X, beside the position x.
        for form in (_clean, _loosely, bare):
            if matches := [position for position, theirs in enumerate(cells) if form(theirs) == form(name)]:
                return matches
    return []


@lru_cache(maxsize=256)
def _nearly(ours: str, spare: tuple[str, ...]) -> str | None:
    """A header that was surely meant for this optional column, which would otherwise be passed over."""
    longer = {bare(ours) + ending for ending in ("s", "id", "name", "label", "no", "number")}
    for name in spare if ours in ("phase", "layout", "environment", "kind", "cue") else ():
        slip = len(ours) > 4 and difflib.SequenceMatcher(None, ours, bare(name)).ratio() >= 0.8
        if bare(name) in longer or (slip and not bare(name).startswith(ours) and bare(name)[0] == ours[0]):
            return name
    return None


def _stacked(row: Sequence[str], above: Sequence[Sequence[str]]) -> Sequence[str]:
    """A name that repeats, as x does under each body part, is joined to those above it if that sets it apart."""
    if len(row) < 4 or len(set(row)) == len(row):
        return row
    counts, names = Counter(filter(None, row)), list(row)
    repeats = [at for at, name in enumerate(row) if counts[name] > 1]
    for upper in above[: -MOST_HEADER_ROWS - 1 : -1] if repeats else ():
        spread = [*upper, *[""] * len(row)]
        for at in range(1, len(row)):
            spread[at] = spread[at] or spread[at - 1]
        for at in repeats:
            names[at] = f"{spread[at]} {names[at]}"
        if len({names[at] for at in repeats}) == len(repeats):
            return names
    return row


def _facts(rows: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """Each row that is a label and a value, in two cells or as "label: value" in one."""
    facts = []
    for row in rows:
        cells = [cell.strip() for cell in row if cell.strip() not in ("", "#", ":", "=")]
        if len(cells) > 1:
            facts.append((cells[0].rstrip(":= "), cells[1]))
        elif cells and (match := _FACT_IN_ONE_CELL.fullmatch(cells[0])):
            facts.append((match[1], match[2]))
    return facts
