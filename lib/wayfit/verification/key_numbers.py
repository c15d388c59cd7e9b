"""Which numbers `verify` compares, and how closely."""

from collections.abc import Callable
from typing import NamedTuple

from wayfit.config.schema import Config


class Tolerance(NamedTuple):
    absolute: float
    relative: float = 0.0

    def allowed(self, frozen: float) -> float:
        return self.absolute + self.relative * abs(frozen)


# Counts, and words such as verdicts.
EXACT = Tolerance(0.0)
# Processors round differently, which moves an optimum's height far less than its place.
LIKELIHOOD = Tolerance(0.001, 1e-6)
ESTIMATE = Tolerance(0.002, 0.002)
P_VALUE = Tolerance(0.0001, 0.02)
# Agents that are simulated from fitted values turn a rounding error into another walk, now and then.
RESIMULATED = Tolerance(0.02, 0.02)


class KeyTable(NamedTuple):
    """Rows with the same `keys` are averaged, so a reference stays small and names no participant."""

    name: str
    keys: tuple[str, ...]
    columns: dict[str, Tolerance]
    with_rivals: bool = True
    """False where a table rests on parameters that a rival leaves unidentified, which rounding moves far."""


def _table(name: str, keys: str, *columns: tuple[Tolerance, str], with_rivals: bool = True) -> KeyTable:
    tolerances = {each: rule for rule, names in columns for each in names.split()}
    return KeyTable(name, tuple(keys.split()), tolerances, with_rivals)


def _companion(study: str, parameters: str) -> list[KeyTable]:
    return [
        _table(f"{study}/fits.csv", "model", (LIKELIHOOD, "nll bic"), (ESTIMATE, parameters), (EXACT, "n")),
        _table(f"{study}/comparison.csv", "model", (ESTIMATE, "frequency protected_exceedance")),
        _table(f"{study}/paired_tests.csv", "model_a model_b", (ESTIMATE, "t"), (P_VALUE, "p")),
        _table(f"{study}/parameter_recovery.csv", "model parameter", (RESIMULATED, "spearman")),
    ]


_TEST = (P_VALUE, "p")
_PAPER = [
    _table(
        "fits.csv",
        "phase model",
        (LIKELIHOOD, "nll bic"),
        (ESTIMATE, "alpha theta lambda omega"),
        (EXACT, "n_choices n_trials"),
    ),
    _table("stats/selection.csv", "model", (EXACT, "selected")),
    _table("stats/anova.csv", "family phase", (ESTIMATE, "F"), (EXACT, "df1 df2"), _TEST),
    _table("stats/model_pairs.csv", "family phase model_a model_b", (ESTIMATE, "t"), _TEST),
    _table(
        "stats/phase_pairs.csv", "model parameter phase_a phase_b", (ESTIMATE, "t"), _TEST, with_rivals=False
    ),
    _table("stats/correlations.csv", "phase x y", (ESTIMATE, "r"), _TEST),
    _table("stats/excessive_distance.csv", "phase", (ESTIMATE, "mean sd")),
    _table("stats/findings.csv", "finding", (EXACT, "verdict verdict_other"), (ESTIMATE, "value")),
]
_AUDIT = [
    _table("audit/correlation.csv", "phase", (RESIMULATED, "p_calibrated null_mean"), (EXACT, "verdict")),
    _table("audit/hierarchical.csv", "phase", (RESIMULATED, "alpha theta lambda omega")),
    _table("audit/intervals.csv", "phase parameter", (ESTIMATE, "low high")),
    _table("audit/recovery.csv", "phase model parameter", (RESIMULATED, "r"), with_rivals=False),
    _table("audit/held_out.csv", "phase model", (LIKELIHOOD, "nll_per_choice"), with_rivals=False),
    _table("audit/survival.csv", "finding", (EXACT, "n_variants n_same")),
    _table("audit/strategy_tests.csv", "phase test", (RESIMULATED, "change"), (EXACT, "verdict")),
]
_RELEARNING = [
    *_companion("relearning", "alpha beta"),
    _table("relearning/groups.csv", "task condition", (ESTIMATE, "mean")),
    _table("relearning/verdicts.csv", "claim", (EXACT, "verdict held")),
]
_STUDIES: list[tuple[Callable[[Config], object], list[KeyTable]]] = [
    (lambda config: config.data, _PAPER + _AUDIT),
    (
        lambda config: config.data and config.statistics.groups,
        [_table("stats/group_anova.csv", "column measure effect", (ESTIMATE, "F"), _TEST)],
    ),
    (
        lambda config: config.data and config.statistics.covariates,
        [_table("stats/covariates.csv", "column measure phase", (ESTIMATE, "r"), _TEST)],
    ),
    (lambda config: config.relearning, _RELEARNING),
    (lambda config: config.observer, _companion("observer", "sigma lapse")),
]
KEY_TABLES = {table.name: table for _, tables in _STUDIES for table in tables}


def key_tables(config: Config) -> list[str]:
    """Those of the studies that this config has."""
    return [table.name for applies, tables in _STUDIES if applies(config) for table in tables]
