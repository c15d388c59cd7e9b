"""How a check is declared. The rules, the report and `verify` loop over these, so it imports nothing heavy.

A check is the folder `wayfit/audit/<name>/`, and its name in `catalogue.py`:

    check.py       CHECK, its declaration
    simulate.py    tasks(audited) -> list[Task]: the costly work, in pieces that any number of jobs can share
    tables.py      tables(pieces, audited) -> Tables: the result tables, from what the tasks gave
    sentences.py   passages(tables, config) -> list[Passage]: what the tables mean
    figures.py     the functions that its figures name

`simulate.py` imports no words and no tests, so that a changed label, sentence or verdict reruns no simulation.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Literal

lazy import pandas as pd

from wayfit.config.schema import Config
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import KeyTable
from wayfit.words.passage import Passage, ShownTable

Need = Literal["rivals", "population", "data", "groups"]


@dataclass(frozen=True, kw_only=True)
class Check:
    name: str
    """Its folder's."""
    question: str
    tables: tuple[str, ...]
    """Each is written as audit/<table>.csv."""
    exports: tuple[str, ...] = ()
    """Further tables, too large to hold, that are written straight from the tasks' pieces."""
    of_agents: tuple[str, ...] = ()
    """The tables that hold nothing but simulated agents, and say so whatever the study."""
    needs: tuple[Need, ...] = ()
    """What its tasks use besides the walks and the paper's five fits. A change to anything else reruns nothing."""
    quotes: tuple[str, ...] = ()
    """Other checks' tables that its sentences draw on."""
    cost: float = 4.0
    """The CPU seconds that each further 100,000 steps cost it. It sets the number of shards."""
    figures: tuple[FigureEntry, ...] = ()
    shown: tuple[ShownTable, ...] = ()
    """The tables that the report shows."""
    key_numbers: tuple[KeyTable, ...] = ()
    """What `verify` compares."""

    @property
    def paths(self) -> dict[str, str]:
        """Its tables and those that it quotes, with their paths under results/<name>/."""
        return {table: f"audit/{table}.csv" for table in (*self.tables, *self.quotes)}

    def module(self, part: str) -> str:
        return f"wayfit.audit.{self.name}.{part}"

    def passages(self, results: Mapping[str, pd.DataFrame], config: Config) -> list[Passage]:
        """`results` has the tables under their paths."""
        tables = {table: results[path] for table, path in self.paths.items()}
        return resolve_name(f"{self.module('sentences')}:passages")(tables, config)
