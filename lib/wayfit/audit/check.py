"""How a check is declared. The rules, the report and `verify` loop over these, so it imports nothing heavy.

A check is the folder `wayfit/audit/<name>/`, and one line in `catalogue.py`:

    check.py       CHECK, its declaration
    simulate.py    tasks(audited) -> list[Task]: the costly work, in pieces that any number of jobs can share
    tables.py      tables(pieces, fits) -> Tables: the result tables, from what the tasks gave
    sentences.py   passages(tables, config) -> list[Passage]: what the tables mean
    figures.py     the functions that its figures name

Only the last two may import `wayfit.words`, so that a changed label or sentence reruns no simulation.
"""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

from wayfit.words.passage import Passage, ShownTable

if TYPE_CHECKING:
    import pandas as pd

    from wayfit.config.schema import Config

Need = Literal["rivals", "population", "statistics", "data"]


@dataclass(frozen=True)
class Check:
    name: str
    """Its folder's."""
    question: str
    tables: tuple[str, ...]
    """Each is written as audit/<table>.csv."""
    of_agents: tuple[str, ...] = ()
    """The tables that hold nothing but simulated agents, and say so whatever the study."""
    needs: tuple[Need, ...] = ()
    """What its tasks use besides the walks and the paper's five fits. A change to anything else reruns nothing."""
    quotes: tuple[str, ...] = ()
    """Other checks' tables that its sentences draw on."""
    cost: float = 1.0
    """The work that grows with the participants, as a multiple of fitting the paper's models. It sets the shards."""
    figures: tuple[Any, ...] = ()
    shown: tuple[ShownTable, ...] = ()
    """The tables that the report shows."""
    key_numbers: tuple[Any, ...] = ()
    """What `verify` compares."""

    @property
    def paths(self) -> list[str]:
        """Its tables, under results/<name>/."""
        return [table_path(table) for table in self.tables]

    def module(self, part: str) -> ModuleType:
        return importlib.import_module(f"wayfit.audit.{self.name}.{part}")

    def passages(self, tables: Mapping[str, "pd.DataFrame"], config: "Config") -> list[Passage]:
        """`tables` has its own and those that it quotes, under their paths."""
        wanted = {
            table: tables[table_path(table)]
            for table in (*self.tables, *self.quotes)
            if table_path(table) in tables
        }
        return self.module("sentences").passages(wanted, config)


def table_path(table: str) -> str:
    return f"audit/{table}.csv"
