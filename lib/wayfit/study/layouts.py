"""Tables of doors or goals, whose rows hold in one layout or in all. Layouts merged by mistake would go unseen."""

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.names import constant, in_order, look_up
from wayfit.tables.problems import Problems, cell
from wayfit.tables.read import Column, Source, read_table

_OTHER = "other:"


def read_by_layout(source: Source, title: str, names: list[str], data: Data) -> pd.DataFrame:
    """The named columns and `layout`, which is "" for a row that holds in every layout."""
    columns = [Column(name) for name in names]
    if data.columns.get("layout", "layout") is None:
        table = read_table(source, columns, data.names(), title=title)
        return table.assign(layout=constant("", len(table)))
    columns += [Column(name, required=False, may_be_blank=True) for name in ("layout", "environment")]
    table = read_table(source, columns, data.names(), title=title)
    if "layout" not in table:
        table["layout"] = constant("", len(table))
    _check_filled_down(table)
    if "environment" in table:
        _check_same_across(table, "environment", names[0], title)
    if title == "doors" and table.duplicated([*names, "layout"]).any():
        whole = read_table(source, columns, data.names(), title=title, others=_OTHER).assign(
            layout=table["layout"]
        )
        for other in whole.columns[whole.columns.str.startswith(_OTHER)]:
            # A column of row numbers also tells a repeated door from its copy, but groups nothing.
            if (
                whole[other].nunique() <= len(whole) / 2
                and not whole.duplicated([*names, "layout", other]).any()
            ):
                _check_same_across(whole, other, names[0], title)
    return table


def named_layouts(table: pd.DataFrame) -> pd.Index:
    return in_order(table["layout"].cat.categories).drop("", errors="ignore")


def in_each_layout(
    table: pd.DataFrame, layouts: pd.Index, problems: Problems
) -> tuple[np.ndarray, np.ndarray]:
    """Row and layout, both by position, for each layout that each row holds in."""
    named = (table["layout"] != "").to_numpy()
    layout = look_up(table[named], "layout", layouts, "a layout of the doors", problems)
    one, every = np.flatnonzero(named), np.flatnonzero(~named)
    return np.r_[one, every.repeat(len(layouts))], np.r_[layout, np.tile(np.arange(len(layouts)), len(every))]


def _check_filled_down(table: pd.DataFrame) -> None:
    """Each layout named once, with blanks below it, is how people avoid typing it again."""
    named = np.flatnonzero(table["layout"] != "")
    if (
        len(named) > 1
        and named[0] == 0
        and table["layout"].iloc[named].is_unique
        and np.diff(named).min() > 1
    ):
        raise InputError(
            f"{cell(table, 1, 'layout')}, which could mean the layout above or every layout. Name the layout on "
            "each row, or put the rows that hold in every layout first."
        )


def _check_same_across(table: pd.DataFrame, column: str, subject: str, title: str) -> None:
    firsts = table.drop_duplicates([subject, "layout", column])
    if (again := firsts.duplicated([subject, "layout"])).any():
        header = table.attrs["headers"][column]
        raise InputError(
            f"{cell(firsts, int(again.argmax()), subject)}, which is also listed under another `{header}`. "
            f"Only a layout can change the {title}: if this column does, set `columns: {{layout: {header}}}` under "
            "`data`. If not, remove it."
        )
