"""How people and programs write that there is no value. Every reader uses this one list."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

MISSING = (
    *("", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "nat", "none", "null", "undefined", "missing"),
    *(".", "-", "--", "–", "—", "?", "[]"),
)
NO_STORED_VALUE = "#NO VALUE!"
"""Stands for a workbook's formula whose result was never saved."""
SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/_ 0]+[!?]|N/A)|Err:\d{3}")


def is_missing(names: Iterable[str], also: Iterable[str] = ()) -> np.ndarray:
    """In any case. `also` holds the user's own codes."""
    spellings = [*MISSING, *(code.strip().lower() for code in also)]
    return pd.Index(names, dtype=str).str.strip().str.lower().isin(spellings)


def is_missing_label(names: Iterable[str]) -> np.ndarray:
    """For a phase, layout or group, where `none` in lower case is more likely a condition."""
    labels = pd.Index(names, dtype=str)
    return is_missing(labels) & (labels != "none")
