"""Which numbers `verify` compares, and how closely."""

from collections.abc import Callable

from wayfit.audit.catalogue import CHECKS
from wayfit.config.schema import Config
from wayfit.population.entry import KEY_NUMBERS as POPULATION
from wayfit.verification.key_table import (
    ESTIMATE,
    EXACT,
    LIKELIHOOD,
    P_VALUE,
    RESIMULATED,
    KeyTable,
    key_table,
)


def _companion(study: str, parameters: str) -> list[KeyTable]:
    return [
        key_table(
            f"{study}/fits.csv", "model", (LIKELIHOOD, "nll bic"), (ESTIMATE, parameters), (EXACT, "n")
        ),
        key_table(f"{study}/comparison.csv", "model", (ESTIMATE, "frequency protected_exceedance")),
        key_table(f"{study}/paired_tests.csv", "model_a model_b", (ESTIMATE, "t"), (P_VALUE, "p")),
        key_table(f"{study}/parameter_recovery.csv", "model parameter", (RESIMULATED, "spearman")),
    ]


_TEST = (P_VALUE, "p")
_PAPER = [
    key_table(
        "fits.csv",
        "phase model",
        (LIKELIHOOD, "nll bic"),
        (ESTIMATE, "alpha theta lambda omega"),
        (EXACT, "n_choices n_trials"),
    ),
    key_table("stats/selection.csv", "model", (EXACT, "selected")),
    key_table("stats/anova.csv", "family phase", (ESTIMATE, "F"), (EXACT, "df1 df2"), _TEST),
    key_table("stats/model_pairs.csv", "family phase model_a model_b", (ESTIMATE, "t"), _TEST),
    key_table(
        "stats/phase_pairs.csv", "model parameter phase_a phase_b", (ESTIMATE, "t"), _TEST, with_rivals=False
    ),
    key_table("stats/correlations.csv", "phase x y", (ESTIMATE, "r"), _TEST),
    key_table("stats/excessive_distance.csv", "phase", (ESTIMATE, "mean sd")),
    key_table("stats/findings.csv", "finding", (EXACT, "verdict verdict_other"), (ESTIMATE, "value")),
]
_AUDIT = [table for check in CHECKS for table in check.key_numbers]
_RELEARNING = [
    *_companion("relearning", "alpha beta"),
    key_table("relearning/groups.csv", "task condition", (ESTIMATE, "mean")),
    key_table("relearning/verdicts.csv", "claim", (EXACT, "verdict held")),
]
_STUDIES: list[tuple[Callable[[Config], object], list[KeyTable]]] = [
    (lambda config: config.data, [*_PAPER, *POPULATION, *_AUDIT]),
    (
        lambda config: config.data and config.statistics.groups,
        [key_table("stats/group_anova.csv", "column measure effect", (ESTIMATE, "F"), _TEST)],
    ),
    (
        lambda config: config.data and config.statistics.covariates,
        [key_table("stats/covariates.csv", "column measure phase", (ESTIMATE, "r"), _TEST)],
    ),
    (lambda config: config.relearning, _RELEARNING),
    (lambda config: config.observer, _companion("observer", "sigma lapse")),
]
KEY_TABLES = {table.name: table for _, tables in _STUDIES for table in tables}


def key_tables(config: Config) -> list[str]:
    """Those of the studies that this config has."""
    return [table.name for applies, tables in _STUDIES if applies(config) for table in tables]
