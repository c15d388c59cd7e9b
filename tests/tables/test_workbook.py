import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook

from wayfit.tables import workbook


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def test_text_stays_text_and_numbers_stay_numbers(tmp_path):
    table = pd.DataFrame(
        {"who": ["007", "=1+1", "NA"], "x": [0.1, np.nan, np.inf], "ok": [True, False, True]}
    )
    workbook.write_workbook({"fits": table, "empty": table[:0]}, tmp_path / "a.xlsx")
    assert sheets(tmp_path / "a.xlsx") == {
        "fits": [["who", "x", "ok"], ["007", 0.1, True], ["=1+1", "", False], ["NA", "inf", True]],
        "empty": [["who", "x", "ok"]],
    }


def test_a_long_table_goes_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_IN_A_SHEET", 2)
    workbook.write_workbook({"fits": pd.DataFrame({"x": [1, 2, 3]})}, tmp_path / "a.xlsx")
    assert sheets(tmp_path / "a.xlsx") == {"fits": [["x"], [1], [2]], "fits 2": [["x"], [3]]}
