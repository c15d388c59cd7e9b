"""Groups and covariates in long form, so that users' column names and labels are values and stay as typed.

One row for each participant and each of the user's columns: `column` is its header, `group` the cell's text
("" if blank), and `value` the same cell as a number, or NaN if it is not one.
"""

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.study.names import in_order
from wayfit.tables.numbers import parse_numbers
from wayfit.tables.problems import Problems, cell
from wayfit.tables.read import Column, read_table

COLUMNS = {"participant": str, "column": str, "group": str, "value": float}
OTHER = "other:"


def read_participants(data: Data) -> pd.DataFrame:
    """The participants table in long form, without those who are left out."""
    assert data.participants is not None
    table = read_table(
        data.participants, [Column("participant")], data.names(), title="participants", others=OTHER
    )
    table = table[~table["participant"].isin(data.leave_out)]
    theirs = [name for name in table if name.startswith(OTHER)]
    table = table.drop_duplicates(["participant", *theirs])
    problems = Problems()
    problems.add_rows(
        np.flatnonzero(table["participant"].duplicated()),
        lambda row: (
            f"{cell(table, row, 'participant')}, who has an earlier row that differs. Give each one row."
        ),
    )
    problems.stop_if_any()
    return _long(
        table["participant"],
        {name.removeprefix(OTHER): table[name] for name in theirs},
        table.attrs["semicolons"],
    )


def in_long_form(wide: pd.DataFrame | None) -> pd.DataFrame:
    """From a table with a `participant` column and one row for each."""
    if wide is None:
        return pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)
    return _long(wide["participant"], {name: wide[name] for name in wide if name != "participant"})


def _long(people: pd.Series, columns: dict[str, pd.Series], semicolons: bool = False) -> pd.DataFrame:
    names = pd.Index(people.astype(str)).rename(None)
    order = names.get_indexer(in_order(names))
    parts = []
    # A table of names alone still says who should be in the study.
    for name, values in (columns or {"": pd.Series([""] * len(names))}).items():
        text = values.astype(str).fillna("").iloc[order]
        numbers = parse_numbers(text, comma_is_likely=semicolons)[0]
        parts.append(
            pd.DataFrame(
                {
                    "participant": names[order],
                    "column": name,
                    "group": text.array,
                    "value": numbers,
                }
            )
        )
    return pd.concat(parts, ignore_index=True).astype(COLUMNS)
