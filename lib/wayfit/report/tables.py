"""Which tables the report shows and reads for a config. Nothing heavy, as the rules read it."""

from collections.abc import Iterator

from wayfit.config.schema import Config
from wayfit.report.companion_tables import CIRCUIT, fitted_tables
from wayfit.report.navigation_tables import AUDIT, COVARIATES, GROUPS, NAVIGATION, UNMATCHED
from wayfit.report.table_designs import TableDesign


def designs_of(config: Config) -> dict[str, TableDesign]:
    """The tables of this config's studies, by their source."""
    return {design.source: design for design in _designs(config)}


def _designs(config: Config) -> Iterator[TableDesign]:
    if config.data:
        yield from NAVIGATION
        yield from GROUPS if config.statistics.groups else []
        yield from [COVARIATES] if config.statistics.covariates else []
        yield from [UNMATCHED] if config.statistics.groups or config.statistics.covariates else []
        yield from AUDIT
    if config.relearning:
        yield from [CIRCUIT, *fitted_tables("relearning", "learners")]
    if config.observer:
        yield from fitted_tables("observer", "observers")


def sources_of(config: Config) -> list[str]:
    """Every table and summary that the report reads, under results/<name>/."""
    sources = list(designs_of(config))
    if config.data:
        sources += ["fits.csv", "data/summary.txt", "stats/selection.csv", "stats/sensitivity.csv"]
        sources += ["audit/survival.csv"]
        sources += [
            f"audit/{name}.csv"
            for name in ("intervals", "hierarchical", "estimates_sentences", "checks_sentences")
        ]
    return sources + [
        f"{study}/summary.txt" for study in ("relearning", "observer") if getattr(config, study)
    ]
