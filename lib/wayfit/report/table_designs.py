"""How a result table is shown: its title, and each column's header and format. Nothing heavy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wayfit.report import numbers
from wayfit.report.numbers import Row
from wayfit.stats.wording import model_label, parameter_symbol

if TYPE_CHECKING:
    import pandas as pd

Tables = Mapping[str, "pd.DataFrame"]
"""Result tables by their path under results/<name>/."""


@dataclass(frozen=True)
class Column:
    header: str
    cell: Callable[[Row], str]
    numeric: bool = True


@dataclass(frozen=True)
class Table:
    """A table in words, for HTML and LaTeX alike."""

    title: str
    note: str
    source: str
    columns: list[Column]
    rows: list[list[str]]
    n_rows: int
    """Of the source, which may be more than are shown."""
    main: bool


@dataclass(frozen=True)
class TableDesign:
    source: str
    title: str
    columns: Sequence[Column]
    note: str = ""
    main: bool = False
    """A main table is also written as LaTeX, and the others start folded."""
    rows: Callable[[Tables], "pd.DataFrame"] | None = None
    """Where they are not simply those of the source."""

    @property
    def name(self) -> str:
        return self.source.removesuffix(".csv").replace("/", "_")

    def fill(self, tables: Tables, most_rows: int | None = None) -> Table:
        """A column with no text in any row is left out."""
        source = self.rows(tables) if self.rows else tables[self.source]
        records = source.iloc[:most_rows].to_dict("records")
        filled = [(column, [column.cell(row) for row in records]) for column in self.columns]
        kept = [(column, cells) for column, cells in filled if any(cells)]
        rows = [list(row) for row in zip(*(cells for _, cells in kept), strict=True)]
        columns = [column for column, _ in kept]
        return Table(self.title, self.note, self.source, columns, rows, len(source), self.main)


def words(header: str, key: str, label: Callable[[str], str] = str) -> Column:
    return Column(header, lambda row: label(numbers.text(row[key])), numeric=False)


def number(header: str, key: str, digits: int = 2) -> Column:
    return Column(header, lambda row: numbers.number(row[key], digits))


def percent(header: str, key: str) -> Column:
    return Column(header, lambda row: numbers.percent(row[key]))


def p_value(header: str, key: str) -> Column:
    return Column(header, lambda row: numbers.p_value(row[key]))


def interval(header: str = "95% CI", low: str = "ci_low", high: str = "ci_high", digits: int = 2) -> Column:
    return Column(header, lambda row: numbers.interval(row[low], row[high], digits))


def pair(header: str, key: str, label: Callable[[str], str] = str) -> Column:
    """The two things that a test compares, from the columns <key>_a and <key>_b."""

    def cell(row: Row) -> str:
        names = [numbers.text(row[f"{key}_{side}"]) for side in "ab"]
        return " − ".join(map(label, names)) if all(names) else numbers.MISSING

    return Column(header, cell, numeric=False)


def _remarks(row: Row) -> str:
    remarks = [f"No test: {row['undefined']}."] if numbers.text(row.get("undefined")) else []
    if numbers.text(row.get("left_out")):
        remarks.append(f"Left out: {row['n_left_out']:,.0f}.")
    if row.get("n_unidentified", 0) > 0:
        remarks.append(f"Only θω identified: {row['n_unidentified']:,.0f}.")
    if numbers.text(row.get("misfit")):
        remarks.append(f"Caution, the simulated fits are unlike the real ones: {row['misfit']}.")
    return " ".join(filter(None, [*remarks, numbers.text(row.get("note"))]))


PHASE, N = words("Phase", "phase"), number("n", "n", 0)
MODEL, PARAMETER = words("Model", "model", model_label), words("Parameter", "parameter", parameter_symbol)
PARTICIPANT = words("Participant", "participant")
PROBLEM = (words("Problem", "problem"), words("Action", "action"))
P, P_HOLM = p_value("p", "p"), p_value("p (Holm)", "p_holm")
F, T = Column("F", numbers.f_statistic), Column("t", numbers.t_statistic)
REMARKS = Column("Remarks", _remarks, numeric=False)
MEAN_AND_SPREAD = (
    *(N, number("Mean", "mean"), number("SD", "sd"), interval()),
    *(number("Median", "median"), interval("Quartiles", "q1", "q3")),
)
PAIRED_BIC = (
    *(pair("Models", "model", model_label), number("ΔBIC", "difference"), interval()),
    *(T, P, P_HOLM, number("dz", "cohen_dz")),
)
COMPARISON = (
    *(MODEL, N, number("Mean BIC", "mean_bic", 1), number("ΔBIC (sum)", "delta_bic", 1)),
    *(percent("Best for", "share_best"), number("Protected exceedance", "protected_exceedance")),
)
COMPARISON_NOTE = (
    "ΔBIC is the summed BIC above the best model's. “Best for” is the share of participants, with ties split. "
    "Protected exceedance is the probability that a model is the most frequent in the population."
)
