"""A companion study's tables by name, as its scripts load and save them."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from wayfit.tables.results import read_result, write_result


def read_tables(paths: Iterable[str]) -> dict[str, pd.DataFrame]:
    return {Path(path).stem: read_result(path) for path in paths}


def write_tables(tables: Mapping[str, pd.DataFrame], paths: Iterable[str], *, simulated: bool) -> None:
    """Each path gets the table that has its name."""
    for path in paths:
        write_result(tables[Path(path).stem], path, simulated=simulated)
