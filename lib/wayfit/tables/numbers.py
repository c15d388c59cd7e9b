"""Cells as numbers, with a decimal point or a decimal comma, and never a guess between the two."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wayfit.tables.missing import MISSING

_MISSING = pa.array(MISSING)
_CLOCK = r"^(?:(?P<hours>\d+):)?(?P<minutes>\d+):(?P<seconds>\d+(?:[.,]\d+)?)$"
_EXPONENT = r"(?:[eE][+-]?[0-9]+)?"


def _notation(decimal: str, grouping: str) -> str:
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{grouping} '][0-9]{{3}})+)"
    return rf"[+-]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+){_EXPONENT}"


def parse_numbers(cells: pa.Array, *, comma_is_likely: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The values, NaN where there is none, and which cells are neither a number nor missing.

    1,234 is settled by the column's other cells, such as 0,5 or 2.25, and failing that by `comma_is_likely`.
    Where neither settles it, it is no number.
    """
    values = _cast(cells)
    if values is None:
        cells = _without_missing(cells)
        values = _cast(cells)
    if values is not None:
        unread = np.isinf(values)
        if comma_is_likely and (values == np.floor(values)).any():
            unread |= _may_be_thousands(cells.fill_null(""))
        return np.where(unread, np.nan, values), unread
    if comma_is_likely and not pc.any(pc.match_substring(cells, ".")).as_py():
        values = _cast(pc.replace_substring(cells, ",", "."))
    if values is None or np.isinf(values).any():
        values = _parse_as_typed(cells.fill_null(""), comma_is_likely)
    return values, np.isnan(values) & cells.is_valid().to_numpy(zero_copy_only=False)


def parse_times(cells: pa.Array, *, comma_is_likely: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """As `parse_numbers`, but 0:00:01.560, 1:05 and 2025-03-01 14:00:01 are read too, as seconds."""
    if not pc.any(pc.match_substring(cells[:100], ":")).as_py():
        return parse_numbers(cells, comma_is_likely=comma_is_likely)
    cells = _without_missing(cells)
    clock = pc.extract_regex(cells, _CLOCK)
    parts = [pc.replace_substring(pc.struct_field(clock, at), ",", ".") for at in range(3)]
    hours, minutes, seconds = (parse_numbers(part)[0] for part in parts)
    values = np.nan_to_num(hours) * 3600 + minutes * 60 + seconds
    if np.isnan(values).all():
        dates = pd.to_datetime(cells.to_pandas(), format="ISO8601", errors="coerce", utc=True)
        values = (dates - pd.Timestamp(0, tz="UTC")).dt.total_seconds().to_numpy()
    return values, np.isnan(values) & cells.is_valid().to_numpy(zero_copy_only=False)


def could_be_read_two_ways(text: str) -> bool:
    return re.fullmatch(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}", text) is not None


def _cast(cells: pa.Array) -> np.ndarray | None:
    try:
        return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None


def _without_missing(cells: pa.Array) -> pa.Array:
    return pc.if_else(pc.is_in(pc.ascii_lower(cells), _MISSING), None, cells)


def _may_be_thousands(cells: pa.Array) -> np.ndarray:
    """1.250 among numbers such as 750, with none such as 0.5 to say that the point is a decimal one."""
    small, grouped, blank = (
        pc.match_substring_regex(cells, f"^{pattern}$").to_numpy(zero_copy_only=False)
        for pattern in (r"-?\d{1,3}", r"-?[1-9]\d{0,2}\.\d{3}", "")
    )
    return grouped & small.any() & (small | grouped | blank).all()


def _parse_as_typed(cells: pa.Array, comma_is_likely: bool) -> np.ndarray:
    codes, distinct = pd.factorize(cells.to_pandas())
    plain = pd.Series(distinct, dtype=str).str.replace("[−–]", "-", regex=True).str.replace("’", "'")
    plain = plain.str.replace("[\u00a0\u202f\u2009]", " ", regex=True).str.strip().str.lstrip("'")
    plain = plain.str.replace(r"^\[([^,]*)\]$", r"\1", regex=True)  # PsychoPy's list of one value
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
    return np.where(np.isfinite(values), values, np.nan)[codes]
