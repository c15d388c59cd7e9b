"""A workbook's sheets as they are shown, which is not always as they are stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

import pyarrow as pa
from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from wayfit.errors import InputError
from wayfit.tables.header import ROWS_SEARCHED, Wanted
from wayfit.tables.missing import NO_STORED_VALUE
from wayfit.tables.notices import Notice, Notices
from wayfit.tables.problems import listed
from wayfit.tables.sheet import Sheet

MOST_EMPTY_CELLS = 5_000_000
"""A sheet is loaded as one rectangle, which a stray cell far away would make huge."""
MOST_BYTES_UNPACKED = 1_000_000_000
_OUR_TITLES = ("steps", "doors", "goals", "rooms", "participants", "trials")
_ODS_MERGE = re.compile(rb'number-rows-spanned="(?!1")')
_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FORMULA = re.compile(
    _CELL.pattern + rb"\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)


@dataclass
class _Stored:
    """What an .xlsx file says about a sheet, and calamine does not. Cells are (row, column), from 0."""

    far_cell: str = ""
    hidden_rows: int = 0
    unstored: list[tuple[int, int]] = field(default_factory=list)
    digits: dict[tuple[int, int], int] = field(default_factory=dict)
    """Cells whose format pads them with zeros, as 7 shown as 007."""


def read_workbook(path: Path, wanted: Wanted, title: str | None, notices: Notices) -> Iterator[Sheet]:
    with CalamineWorkbook.from_path(path) as book:
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        stored = _inspect(path, visible)
        far = {name: each.far_cell for name, each in stored.items() if each.far_cell}
        can_merge = path.suffix.lower() != ".ods"
        tabs = {name: _shown(book, name, stored[name], can_merge) for name in visible if name not in far}
    tops = {
        name: [list(map(_text, row)) for row in rows[:ROWS_SEARCHED]] or [[]] for name, rows in tabs.items()
    }
    found = {name: at for name, top in tops.items() if (at := wanted.find(top)) is not None}
    for name, cell in far.items():
        if not found or _continues(name, title):
            raise InputError(
                f"{path}: sheet {name} has a stray cell near {cell}, far from the rest. Delete it."
            )
        notices.add(Notice.SHEET_NOT_READ, f"{name} in {path}, which has a stray cell near {cell}")
    if not found:
        scores = {name: wanted.likeliest(top) for name, top in tops.items()}
        name = max(scores, key=lambda name: scores[name][0], default="")
        hidden = [sheet.name for sheet in sheets if sheet.name not in visible]
        where = f"{path} (without its hidden {listed(hidden)})" if hidden else str(path)
        wanted.header(tops[name][: scores[name][1] + 1] if scores else [[]], where)  # says what is absent

    chosen = [name for name in found if _continues(name, title)]
    taken = _OUR_TITLES if title else ()
    others = [name for name in found if name not in chosen and name.strip().lower() not in taken]
    headers = {
        name: wanted.header(tops[name][: found[name] + 1], str(path)) for name in chosen or others or found
    }
    # A tracker gives each animal or trial a sheet, and says above its header which it is.
    distinct = len({tuple(header.facts.items()) for header in headers.values()})
    if not chosen and distinct < len(headers):
        advice = (
            f"Name the one to read `{title}`, and any more `{title} 2` and so on, or save"
            if title
            else "Save"
        )
        raise InputError(
            f"{path} has several sheets with the right columns: {listed(headers)}. {advice} each as its own file."
        )
    for name in others if chosen else ():
        notices.add(Notice.SHEET_NOT_READ, f"{name} in {path}, since it has a sheet {chosen[0]}")
    for name, header in headers.items():
        file, rows = f"{path}, sheet {name}" if len(headers) > 1 else str(path), tabs[name][found[name] + 1 :]
        if stored[name].hidden_rows:
            notices.add(Notice.HIDDEN_ROWS, file, stored[name].hidden_rows)
        columns = {
            ours: pa.chunked_array([[_text(row[position]) for row in rows]], pa.string())
            for ours, position in header.positions.items()
        }
        yield Sheet(file, header, columns, first_row=found[name] + 2)


def _continues(name: str, title: str | None) -> bool:
    """`steps`, `steps 2` and so on are one table, as in the workbook that we write."""
    return title is not None and re.fullmatch(rf"{title}( \d)?", name.strip().lower()) is not None


def _shown(book: CalamineWorkbook, name: str, stored: _Stored, can_merge: bool) -> list[list]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=can_merge)
    rows: list[list] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    width = len(rows[0]) if rows else 0
    for row, column in stored.unstored:
        rows += [[""] * width for _ in range(row + 1 - len(rows))]
        if column < width:
            rows[row][column] = NO_STORED_VALUE
    for (row, column), digits in stored.digits.items():
        if row < len(rows) and column < width and (text := _text(rows[row][column])).isdigit():
            rows[row][column] = text.zfill(digits)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if can_merge else ():
        for cells in rows[top : bottom + 1] if left < width else ():
            cells[left : right + 1] = [rows[top][left]] * len(cells[left : right + 1])
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"  # all that Excel shows
    return value.value if isinstance(value, CellError) else str(value)


def _inspect(path: Path, names: list[str]) -> dict[str, _Stored]:
    stored = {name: _Stored() for name in names}
    if not is_zipfile(path):
        return stored
    with ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES_UNPACKED:
            raise InputError(f"{path} unpacks to more than {MOST_BYTES_UNPACKED:,} bytes. Save it as CSV.")
        if "content.xml" in archive.namelist() and _ODS_MERGE.search(archive.read("content.xml")):
            raise InputError(f"{path} has cells merged across rows, which cannot be read. Save it as .xlsx.")

        def elements(member: str, tags: str) -> list[ElementTree.Element]:
            present = member in archive.namelist()
            return ElementTree.fromstring(archive.read(member)).findall(tags) if present else []

        targets = {
            each.get("Id"): each.get("Target", "") for each in elements("xl/_rels/workbook.xml.rels", "*")
        }
        codes = {
            each.get("numFmtId"): each.get("formatCode", "")
            for each in elements("xl/styles.xml", ".//{*}numFmt")
        }
        formats = [codes.get(each.get("numFmtId"), "") for each in elements("xl/styles.xml", "{*}cellXfs/*")]
        padded = {style: len(code) for style, code in enumerate(formats) if re.fullmatch("00+", code)}
        never_calculated = bool(elements("xl/workbook.xml", "{*}calcPr[@fullCalcOnLoad='1']"))
        for sheet in elements("xl/workbook.xml", "{*}sheets/*"):
            if (name := sheet.get("name", "")) in stored:
                target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
                xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
                stored[name] = _inspect_sheet(xml, padded, never_calculated)
    return stored


def _inspect_sheet(xml: bytes, padded: dict[int, int], never_calculated: bool) -> _Stored:
    stored, cells = _Stored(), _CELL.findall(xml)
    if cells:
        letters = max({letters for letters, _ in cells}, key=_column)
        height = max(map(int, {row for _, row in cells}))
        if height * (_column(letters) + 1) - len(cells) > MOST_EMPTY_CELLS:
            stored.far_cell = f"{letters.decode()}{height}"
    stored.hidden_rows = len(re.findall(rb'<(?:\w+:)?row\b[^>]*\bhidden="(?:1|true)"[^>]*(?<!/)>', xml))
    formulas = list(_FORMULA.finditer(xml)) if re.search(rb"[<:]f[ >]", xml) else []
    # Some libraries store 0 for every formula, and leave it to Excel to calculate them.
    all_zero = never_calculated and all(formula[3] == b"0" for formula in formulas)
    stored.unstored = [
        _place(formula) for formula in formulas if all_zero or not (formula[3] or b't="str"' in formula[0])
    ]
    for cell in _CELL.finditer(xml) if padded else ():
        style = re.search(rb'\bs="(\d+)"', cell[0])
        if style and int(style[1]) in padded and b't="s"' not in cell[0]:
            stored.digits[_place(cell)] = padded[int(style[1])]
    return stored


def _place(cell: re.Match) -> tuple[int, int]:
    return int(cell[2]) - 1, _column(cell[1])


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1
