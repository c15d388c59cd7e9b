"""Cells as numbers, with a decimal point or a decimal comma, and never a guess between the two."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

MISSING = ("", "na", "n/a", "#n/a", "nan", "none", "null", ".")
_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"


def _notation(decimal: str, grouping: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping} '][0-9]{{3}})+)"
    return rf"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}"


def parse_numbers(
    text: pd.Series, *, comma_is_likely: bool = False
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The values, NaN where there is none; which cells are missing; and which could be read two ways.

    1,234 is settled by the column's other cells, such as 0,5 or 2.25, and failing that by `comma_is_likely`.
    """
    cells = pa.array(text, pa.large_string())
    try:
        values = (
            pc.if_else(pc.equal(cells, ""), None, cells).cast(pa.float64()).to_numpy(zero_copy_only=False)
        )
    except pa.ArrowInvalid:
        return _parse_as_typed(text, comma_is_likely)
    unclear = _may_be_thousands(cells) if comma_is_likely else np.zeros(len(values), bool)
    return np.where(np.isfinite(values) & ~unclear, values, np.nan), np.isnan(values), unclear


def _may_be_thousands(cells: pa.Array) -> np.ndarray:
    """1.250 among numbers such as 750, with none such as 0.5 to say that the point is a decimal one."""
    small, grouped, blank = (
        pc.match_substring_regex(cells, f"^{pattern}$").to_numpy(zero_copy_only=False)
        for pattern in (r"-?\d{1,3}", r"-?[1-9]\d{0,2}\.\d{3}", "")
    )
    return grouped & small.any() & (small | grouped | blank).all()


def _parse_as_typed(text: pd.Series, comma_is_likely: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:

    codes, distinct = pd.factorize(text)
    plain = pd.Series(distinct, dtype=str).str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    plain = plain.str.replace("[\u00a0\u202f\u2009]", " ", regex=True).str.strip().str.lstrip("'")
    point, comma = (plain.str.fullmatch(_notation(*marks)).to_numpy() for marks in (".,", ",."))
    either = point & comma
    has_comma, has_point = (plain.str.contains(mark, regex=False).to_numpy() for mark in ",.")
    comma_shown, point_shown = (comma & ~point).any(), (point & ~comma).any()
    if comma_shown != point_shown:
        by_comma, unclear = comma_shown, np.zeros(len(plain), bool)
    elif not comma_shown and not (either & has_comma).any():
        by_comma, unclear = False, np.zeros(len(plain), bool)
    elif not comma_shown and comma_is_likely and not (either & has_point).any():
        by_comma, unclear = True, np.zeros(len(plain), bool)
    else:
        by_comma, unclear = False, either & (has_comma | has_point)

    with_comma = comma & (~point | by_comma)
    plain = plain.where(~with_comma, plain.str.replace(".", "").str.replace(",", "."))
    plain = plain.str.replace("[, ']|^[+]", "", regex=True).where((point | comma) & ~unclear)
    values = pa.array(plain, pa.large_string()).cast(pa.float64()).to_numpy(zero_copy_only=False)
    missing = pd.Series(distinct, dtype=str).str.lower().isin(MISSING).to_numpy()
    return np.where(np.isfinite(values), values, np.nan)[codes], missing[codes], unclear[codes]
