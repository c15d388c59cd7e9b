"""Tables as one Excel workbook, in which text stays text: 007 keeps its zeros, and =1+1 is not run."""

import math
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

import pandas as pd
import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from wayfit.running.files import replacing

ROWS_IN_A_SHEET = 1_048_575  # Excel's limit, less the header


def write_workbook(tables: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """A sheet for each table. One too long for Excel goes on in `name 2`, `name 3` and so on."""
    with replacing(path) as draft, xlsxwriter.Workbook(draft, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # so that reruns give the same bytes
        # The text format keeps 007 as it is even when someone edits the cell.
        bold, text = workbook.add_format({"bold": True}), workbook.add_format({"num_format": "@"})
        for name, table in tables.items():
            for part, start in enumerate(range(0, max(len(table), 1), ROWS_IN_A_SHEET), start=1):
                sheet = workbook.add_worksheet(name if part == 1 else f"{name} {part}")
                _fill(sheet, table.iloc[start : start + ROWS_IN_A_SHEET], bold, text)


def _fill(sheet: Worksheet, table: pd.DataFrame, bold: Format, text: Format) -> None:
    sheet.freeze_panes(1, 0)
    for column, (name, values) in enumerate(table.items()):
        longest = (
            8
            if pd.api.types.is_numeric_dtype(values)
            else max(map(len, map(str, values.unique())), default=0)
        )
        sheet.set_column(column, column, min(max(longest, len(str(name))), 40) + 2)
        sheet.write_string(0, column, str(name), bold)
    for row, cells in enumerate(table.astype(object).where(table.notna(), "").to_numpy(), start=1):
        for column, cell in enumerate(cells.tolist()):
            if cell == "":
                continue
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, (int, float)) and math.isfinite(cell):
                sheet.write_number(row, column, cell)
            else:
                sheet.write_string(row, column, str(cell), text)
