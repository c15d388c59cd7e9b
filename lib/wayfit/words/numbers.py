"""Numbers and tests as a paper prints them. A missing value is a dash."""

from collections.abc import Iterable, Mapping
from typing import Any

Row = Mapping[Any, Any]
MISSING = "–"


def is_missing(value: Any) -> bool:
    return value is None or value != value or value == ""


def text(value: Any) -> str:
    return "" if is_missing(value) else str(value)


def number(value: Any, digits: int = 2) -> str:
    return MISSING if is_missing(value) else f"{value:z,.{digits}f}".replace("-", "−")


def percent(share: Any) -> str:
    """Only all is 100%, and only none is 0%."""
    if is_missing(share):
        return MISSING
    return "<1%" if 0 < share <= 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


def p_text(p: float) -> str:
    if is_missing(p):
        return "no test"
    return "p < .001" if p < 0.001 else "p > .999" if p > 0.999 else f"p = {p:.3f}".replace("0.", ".")


def r_text(r: float) -> str:
    return "r is undefined" if is_missing(r) else f"r = {number(r)}"


def p_value(p: Any) -> str:
    """For a column that is headed p."""
    return MISSING if is_missing(p) else p_text(p).removeprefix("p ").removeprefix("= ")


def interval(low: Any, high: Any, digits: int = 2) -> str:
    return MISSING if is_missing(low) else f"[{number(low, digits)}, {number(high, digits)}]"


def degrees(df: float) -> str:
    # No comma for thousands, which would read as a second df.
    return f"{df:.0f}" if df == round(df) else f"{df:.1f}"


def f_statistic(row: Row) -> str:
    if is_missing(row["F"]):
        return MISSING
    return f"F({degrees(row['df1'])}, {degrees(row['df2'])}) = {number(row['F'])}"


def t_statistic(row: Row) -> str:
    return MISSING if is_missing(row["t"]) else f"t({degrees(row['df'])}) = {number(row['t'])}"


def f_test(row: Row) -> str:
    return f"{f_statistic(row)}, {p_text(row['p'])}, partial η² = {number(row['partial_eta2'])}"


def t_test(row: Row) -> str:
    return f"{t_statistic(row)}, {p_text(row['p'])}, dz = {number(row['cohen_dz'])}"


def r_test(row: Row) -> str:
    limits = "" if is_missing(row["ci_low"]) else f", 95% CI {interval(row['ci_low'], row['ci_high'])}"
    return f"r({degrees(row['n'] - 2)}) = {number(row['r'])}{limits}, {p_text(row['p'])}"


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listed(names: Iterable[object], most: int = 50) -> str:
    """Names with commas between, cut short where a cell could not hold them."""
    texts = [str(name) for name in names]
    return ", ".join(texts[:most]) + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def joined(names: Iterable[object], last: str = "and") -> str:
    """For a sentence: "a, b and c"."""
    texts = [str(name) for name in names]
    return f" {last} ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))
