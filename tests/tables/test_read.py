import gzip

import numpy as np
import pandas as pd
import pytest

from wayfit.errors import InputError
from wayfit.tables import formats
from wayfit.tables.read import Column, read_table
from wayfit.tables.results import write_result

COLUMNS = [Column("who"), Column("trial", "integer"), Column("x", "number", may_be_blank=True)]
CLEAN = "who,trial,x\n007,1,0.5\n7,2,\nNA,3,-1250.25\nZoë B,10,3\n"
EXPECTED = pd.DataFrame(
    {"who": ["007", "7", "NA", "Zoë B"], "trial": [1, 2, 3, 10], "x": [0.5, None, -1250.25, 3]}
)


@pytest.fixture
def read(tmp_path):
    def read_content(content, columns=COLUMNS, names=None, file="t.csv"):
        (tmp_path / file).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / file, columns, names)

    return read_content


def assert_clean(table):
    pd.testing.assert_frame_equal(table[["who", "trial", "x"]].astype({"who": str}), EXPECTED)


SAVED_AS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": 'who  trial x\n007  1  0.5\n7    2\nNA   3  -1250.25\n"Zoë B" 10 3\n',
    "decimal comma": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal comma": CLEAN.replace("0.5", '"0,5"').replace("-1250.25", '"-1.250,25"'),
    "thousands": CLEAN.replace("-1250.25", '"−1,250.25"'),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "decomposed accent and pasted space": CLEAN.replace("ë ", "e\u0308\u00a0"),
    "title": "sep=,\nLog of who did which trial at x in March\nLab; March, 2025\ntrial,all\n\n" + CLEAN,
    "blank rows": CLEAN.replace("\n7", "\n\n,,\n   \n7") + "\n\n",
    "header's case and spaces": CLEAN.replace("who,trial,x", " Who ,TRIAL, X"),
    "spaces before quotes": CLEAN.replace(",", ", ").replace("0.5", '"0.5"'),
    "3.0": CLEAN.replace(",3,", ",3.0,"),
    "trailing separator": CLEAN.replace("\n", ",\n").replace("x,", "x"),
    "short row": CLEAN.replace("7,2,", "7,2"),
    "missing as NA": CLEAN.replace("7,2,", "7,2,NA"),
    "pasted from Markdown": f"```csv\n{CLEAN}```\n",
    "pasted, with quotes": f"```\n{CLEAN}```".replace("007", '"007"').replace("\n", "\r\n"),
    "joined end to end": CLEAN.replace("NA", "who,trial,x\nNA"),
    "unused columns": 'X,note,,x,trial,who\n1,"a,\nb",,0.5,1,007\n2,,,,2,7\n3,,,-1250.25,3,NA\n4,5" x,,3,10,Zoë B',
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(read, form):
    assert_clean(read(SAVED_AS[form]))


def test_other_formats_give_the_clean_result(tmp_path, read):
    EXPECTED.to_parquet(tmp_path / "t.parquet")
    with pd.ExcelWriter(tmp_path / "t.XLSX", engine="xlsxwriter") as book:
        pd.DataFrame({"note": ["see the next sheet"]}).to_excel(book, sheet_name="About")
        pd.DataFrame().to_excel(book, sheet_name="Empty")
        EXPECTED.to_excel(book, sheet_name="Data", startrow=2, startcol=1)
    for source in (tmp_path / "t.parquet", tmp_path / "t.XLSX", EXPECTED, EXPECTED.set_index("who")):
        assert_clean(read_table(source, COLUMNS))
    assert read_table(tmp_path / "t.XLSX", COLUMNS)["row"].tolist() == [4, 5, 6, 7]
    assert_clean(read(gzip.compress(CLEAN.encode()), file="t.csv.gz"))


def test_a_name_stored_as_a_number_loses_its_decimals():
    frame = pd.DataFrame({"a": [3.0, np.nan, 2e12], "b": [3.0, 0.5, "x"]})
    table = read_table(frame, [Column("a", may_be_blank=True), Column("b", may_be_blank=True)])
    assert table["a"].tolist() == ["3", "", "2000000000000"]
    assert table["b"].tolist() == ["3", "0.5", "x"]


def test_among_several_fitting_sheets_only_the_name_can_choose(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        EXPECTED.head(1).to_excel(book, sheet_name="Pilot")
        EXPECTED.to_excel(book, sheet_name="Steps")
    assert_clean(read_table(tmp_path / "t.xlsx", COLUMNS, title="steps"))
    with pytest.raises(InputError, match=r"several sheets.*Pilot, Steps"):
        read_table(tmp_path / "t.xlsx", COLUMNS)


def test_a_pattern_joins_files_and_remembers_each_row(tmp_path):
    (tmp_path / "a.csv").write_text("Title\nwho,trial,x\n007,1,0.5\n\n7,2,\n")
    (tmp_path / "b.csv").write_text("x;trial;who\n-1250,25;3;NA\n3;10;Zoë B\n", encoding="utf-8")
    table = read_table(tmp_path / "*.csv", COLUMNS)
    assert_clean(table)
    assert [(file[-5:], row) for file, row in zip(table["file"], table["row"], strict=True)] == [
        *[("a.csv", 3), ("a.csv", 5)],
        *[("b.csv", 2), ("b.csv", 3)],
    ]


def test_our_escaping_of_formulas_is_undone(tmp_path):
    names = ["=1+1", "'=1", "-3", "@home", 'say "a, b"']
    write_result(pd.DataFrame({"who": names}), tmp_path / "t.csv", simulated=False)
    assert read_table(tmp_path / "t.csv", [Column("who")])["who"].tolist() == names


def test_the_users_names_for_columns(read):
    assert_clean(read(CLEAN.replace("who", "Subject ID"), names={"who": "subject_id"}))
    optional = [Column("who"), Column("cue", required=False)]
    assert "cue" not in read(CLEAN, optional)
    with pytest.raises(InputError, match="no column `Stimulus`"):
        read(CLEAN, optional, {"cue": "Stimulus"})


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        ("\t", ["1,250", "0,5"], [1.25, 0.5]),
        ("\t", ["1,250", "0.5"], [1250, 0.5]),
        ("\t", ["1.250", "0,5"], [1250, 0.5]),
        ("\t", ["1.250", "750"], [1.25, 750]),
        (";", ["1,250", "2,375"], [1.25, 2.375]),
        (";", ["1.250", "2.375"], [1.25, 2.375]),
        (";", ["1 250,5", "+1,5E-1"], [1250.5, 0.15]),
        ("\t", ["1,250", "750"], None),
        (";", ["1.250", "750"], None),
        (";", ["1,250", "0,5", "0.5"], None),
    ],
)
def test_a_mark_that_could_be_decimal_or_thousands_is_never_guessed(read, separator, cells, values):
    content = f"x{separator}who\n" + "".join(f"{cell}{separator}a\n" for cell in cells)
    if values:
        assert read(content, [Column("x", "number")])["x"].tolist() == values
    else:
        with pytest.raises(InputError, match=f"row 2: `x` is '{cells[0]}', where the mark could be decimal"):
            read(content, [Column("x", "number")])


def test_several_mistakes_are_named_by_file_row_column_and_value(read):
    with pytest.raises(InputError) as error:
        read("Who,trial,x\n\na,1.5,0\n,2,inf\n" + "a,two,0\n" * 5)
    for expected in (
        "t.csv, row 4: `Who` is blank",
        "t.csv, row 3: `trial` is '1.5', but should be a whole number.",
        "(6 rows in all",
        "t.csv, row 4: `x` is 'inf', but should be a number or blank.",
    ):
        assert expected in str(error.value)


@pytest.mark.parametrize(
    ("content", "file", "message"),
    [
        ("", "t.csv", "is empty"),
        ("who,trial,x\n\n", "t.csv", "no rows"),
        ("who;trail;x\na;1;2\n", "t.csv", "no column `trial`. Its header is: who, trail, x.*{trial: trail}"),
        ("who,trial,x,x\na,1,2,3\n", "t.csv", "columns 3, 4 are all called `x`"),
        ("who,trial,x\na,1,2\na,2,0,5\n", "t.csv", "row 3 has 4 cells, but the header has 3"),
        ('who,trial,x,note\na,1,2,"oops\na,2,3,\n', "t.csv", "row 2: a quotation mark"),
        ('who,trial,x,note\na,1,2,"oops\na,2,3,"fine"\n', "t.csv", "row 2: a quotation mark"),
        ("who,trial,x\nZo\ufffd,1,2\n", "t.csv", "row 2: `who`.*UTF-8"),
        (b"PK\x03\x04\x00\x00", "t.csv", "is not text"),
        (CLEAN, "t.xlsx", "Cannot read"),
        (CLEAN, "t.parquet", "Cannot read"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, content, file, message):
    with pytest.raises(InputError, match=message):
        read(content, file=file)


def test_too_large_a_table_is_refused(read, monkeypatch, tmp_path):
    monkeypatch.setattr(formats, "MOST_ROWS", 4)
    assert_clean(read(CLEAN))
    with pytest.raises(InputError, match="more than 4 rows"):
        read(CLEAN + "a,1,1\n")
    # This one would fail for its header, were it parsed.
    with pytest.raises(InputError, match="more than 4 rows"):
        read("a,1,1\n" * 1000)
    monkeypatch.setattr(formats, "MOST_BYTES_OF_A_TEXT_FILE", 10)
    with pytest.raises(InputError, match="more than 10 bytes"):
        read(CLEAN)
