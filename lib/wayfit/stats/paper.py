"""All of the paper's statistics in one call."""

import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.stats.analysis import missing_values, sensitivity
from wayfit.stats.descriptive import distance_table, parameter_table
from wayfit.stats.findings import judge_findings, paper_tests
from wayfit.stats.fitted import hybrid_measures, phases_of


def paper_tables(
    fits: pd.DataFrame,
    behaviour: pd.DataFrame,
    settings: Statistics | None = None,
    bic_n: str = "choices",
    td_model: str | None = None,
) -> dict[str, pd.DataFrame]:
    """The tables of stats/, each under its file's stem. The arguments are those of `findings_table`."""
    tests = paper_tests(fits, behaviour, td_model)
    return {
        "findings": judge_findings(tests, fits, settings or Statistics(), bic_n),
        "anova": tests.anova,
        "model_pairs": tests.model_pairs,
        "phase_pairs": tests.phase_pairs,
        "correlations": tests.correlations,
        "correlation_differences": tests.correlation_differences,
        "parameters": parameter_table(fits),
        "excessive_distance": distance_table(behaviour, phases_of(fits)),
        "sensitivity": sensitivity(fits),
        "left_out": missing_values(fits, behaviour),
        "measures": hybrid_measures(fits, behaviour),
    }
