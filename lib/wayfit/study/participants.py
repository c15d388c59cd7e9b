"""Groups and covariates in long form, so that users' column names and labels are values and stay as typed.

One row for each participant and each of the user's columns: `column` is its header, `group` the cell's text
("" if blank), and `value` the same cell as a number, or NaN if it is not one.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.names import find, in_order, renamed
from wayfit.tables.logs import PARTICIPANT
from wayfit.tables.notices import Notices
from wayfit.tables.numbers import parse_numbers
from wayfit.tables.problems import Problems, cell, listed
from wayfit.tables.read import read_table

COLUMNS = {"participant": str, "column": str, "group": str, "value": float}
OTHER = "other:"


def read_participants(data: Data, walkers: Sequence[str], notices: Notices | None = None) -> pd.DataFrame:
    """The participants table in long form, without those who are left out."""
    assert data.participants is not None
    headers = [*data.names().get("participant", ["participant"]), *PARTICIPANT.aliases]
    table = read_table(
        data.participants,
        [PARTICIPANT],
        {"participant": headers},
        title="participants",
        others=OTHER,
        encoding=data.encoding,
        notices=notices,
    )
    table["participant"] = _as_in_the_steps(
        table["participant"], pd.Index([*walkers, *data.leave_out]).unique()
    )
    if not table["participant"].isin(walkers).any():
        raise InputError(
            f"Nobody in {table['file'].iloc[0]} is in the steps. It has {listed(table['participant'].unique(), 4)}, "
            f"and the steps have {listed(walkers, 4)}. Write the names alike in both."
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
    columns = {name.removeprefix(OTHER): table[name] for name in theirs}
    return _long(table["participant"], columns, table.attrs["semicolons"])


def in_long_form(wide: pd.DataFrame | None) -> pd.DataFrame:
    """From a table with a `participant` column and one row for each."""
    if wide is None:
        return pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)
    return _long(wide["participant"], {name: wide[name] for name in wide if name != "participant"})


def _as_in_the_steps(people: pd.Series, walkers: pd.Index) -> pd.Categorical:
    """BIDS calls one person sub-01 in its table and 01 elsewhere, and a number may have gained decimals."""
    names, plain = people.cat.categories, walkers.str.removeprefix("sub-")
    found = walkers.get_indexer(names)
    if plain.is_unique:
        loosely = find(names.str.removeprefix("sub-"), plain)
        found = np.where((found < 0) & ~np.isin(loosely, found), loosely, found)
    return renamed(people, names.where(found < 0, walkers[found]))


def _long(people: pd.Series, columns: dict[str, pd.Series], semicolons: bool = False) -> pd.DataFrame:
    names = pd.Index(people.astype(str)).rename(None)
    order = names.get_indexer(in_order(names))
    parts = []
    # A table of names alone still says who should be in the study.
    for name, values in (columns or {"": pd.Series([""] * len(names))}).items():
        text = values.astype(str).fillna("").iloc[order]
        numbers = parse_numbers(pa.array(text.tolist(), pa.string()), comma_is_likely=semicolons)[0]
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
