"""Tables of doors or goals, whose rows hold in one layout or in all. Layouts merged by mistake would go unseen."""

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.names import constant, in_order, look_up, with_blanks
from wayfit.tables.notices import Notices
from wayfit.tables.problems import Problems, cell
from wayfit.tables.read import Column, Source, read_table

_OTHER = "other:"


def read_by_layout(
    source: Source, title: str, columns: list[Column], data: Data, notices: Notices
) -> pd.DataFrame:
    """These columns, `layout`, which is "" for a row that holds in every layout, and the user's others."""
    names = [column.name for column in columns]
    has_layouts = data.columns.get("layout", "layout") is not None
    optional = [name for name in ("layout", "environment") if has_layouts and data.columns.get(name, name)]
    columns = [*columns, *(Column(name, required=False, may_be_blank=True) for name in optional)]
    table = read_table(
        source,
        columns,
        data.names(),
        title=title,
        others=_OTHER if has_layouts else None,
        encoding=data.encoding,
        notices=notices,
    )
    table["layout"] = with_blanks(table["layout"]) if "layout" in table else constant("", len(table))
    _check_filled_down(table)
    if "environment" in table:
        _check_same_across(table, "environment", names[0], title)
    if title == "doors" and table.duplicated([*names, "layout"]).any():
        for other in table.columns[table.columns.str.startswith(_OTHER)]:
            # A column of row numbers also tells a repeated door from its copy, but groups nothing.
            if (
                table[other].nunique() <= len(table) / 2
                and not table.duplicated([*names, "layout", other]).any()
            ):
                _check_same_across(table, other, names[0], title)
    return table


def check_no_other_layouts(table: pd.DataFrame, layouts: pd.Index) -> None:
    """Layouts named under a header that we do not know would leave every row in force everywhere."""
    for other in table.columns[table.columns.str.startswith(_OTHER)] if not len(named_layouts(table)) else ():
        names = with_blanks(table[other]).cat.categories.drop("", errors="ignore")
        if (
            len(names)
            and names.isin(layouts).all()
            and not (names.str.isdigit().all() and "" not in table[other].array)
        ):
            header = table.attrs["headers"][other]
            raise InputError(
                f"{cell(table, int(table[other].isin(names).argmax()), other)}, which is a layout, but the table has "
                f"no `layout` column. Rename `{header}` to `layout`, or remove it."
            )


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
