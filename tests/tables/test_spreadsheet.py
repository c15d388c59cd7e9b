"""A workbook is read as it is shown."""

import re
import zipfile

import pytest
import xlsxwriter

from wayfit.errors import InputError
from wayfit.tables.notices import Notices
from wayfit.tables.read import Column, read_table

COLUMNS = [Column("who"), Column("group", may_be_blank=True), Column("age", "number", may_be_blank=True)]


@pytest.fixture
def book(tmp_path):
    return xlsxwriter.Workbook(tmp_path / "t.xlsx")


def add(book, name, *people):
    sheet = book.add_worksheet(name)
    for row, cells in enumerate([("who", "group", "age"), *((who, "a", 30) for who in people)]):
        sheet.write_row(row, 0, cells)
    return sheet


def read(book):
    if not book.fileclosed:
        book.close()
    notices = Notices()
    return read_table(book.filename, COLUMNS, title="steps", notices=notices), notices.table()


@pytest.mark.parametrize("cell", ["B3", "C3"])
def test_an_error_is_refused_by_its_cell(book, cell):
    add(book, "steps", "p", "q").write_formula(cell, "=A1", value="#REF!")
    with pytest.raises(InputError, match=r"row 3: `(group|age)` is '#REF!', a spreadsheet's error"):
        read(book)


@pytest.mark.parametrize("stored", [b"", b"<v/>", b"<v></v>", b"<v>0</v>"])
def test_a_formula_with_no_stored_value_is_refused(book, stored):
    add(book, "steps", "p", "q").write_formula("B3", "=B2")
    book.close()
    with zipfile.ZipFile(book.filename) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(book.filename, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, re.sub(rb"</f><v>0</v>", b"</f>" + stored, content))
    with pytest.raises(InputError, match=r"row 3: `group`.*a formula with no stored value"):
        read(book)


def test_formulas_merged_cells_and_padded_numbers_give_what_they_show(book):
    sheet = add(book, "steps", "p", "q", "r")
    sheet.merge_range("B2:B3", "old")
    sheet.write_formula("C2", "=1+1", value=2)
    sheet.write_number("A4", 7, book.add_format({"num_format": "000"}))
    sheet.write_formula("F2", "=A1", value="#REF!")  # in no column of ours
    table, noticed = read(book)
    assert table[["who", "group", "age"]].to_numpy().tolist() == [
        ["p", "old", 2],
        ["q", "old", 30],
        ["007", "a", 30],
    ]
    assert noticed.empty


def test_a_hidden_sheet_is_not_read_and_hidden_rows_are_named(book):
    hidden, shown = add(book, "steps", "old"), add(book, "corrected", "new", "filtered")
    shown.activate()
    shown.set_row(2, options={"hidden": True})
    hidden.hide()
    table, noticed = read(book)
    assert table["who"].tolist() == ["new", "filtered"]
    assert noticed[["notice", "count"]].to_numpy().tolist() == [["HIDDEN_ROWS", 1]]


def test_a_table_goes_on_in_numbered_sheets_and_any_other_that_fits_is_named(book):
    for name, who in (("steps", "p"), ("pilot", "x"), ("steps 2", "q")):
        add(book, name, who)
    table, noticed = read(book)
    assert table["who"].tolist() == ["p", "q"]
    assert noticed["detail"].str.startswith("pilot in").tolist() == [True]


@pytest.mark.parametrize("on", ["steps", "notes"])
def test_a_stray_cell_far_away_is_never_loaded(book, on):
    sheets = {"steps": add(book, "steps", "p"), "notes": book.add_worksheet("notes")}
    sheets[on].write("A1", "who")
    sheets[on].write("XFD1048576", "x")
    if on == "notes":
        assert read(book)[0]["who"].tolist() == ["p"]
    else:
        with pytest.raises(InputError, match="stray cell near XFD1048576"):
            read(book)
