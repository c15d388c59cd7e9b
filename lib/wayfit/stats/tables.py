"""Every table of stats/ that follows from the fits and the walks."""

import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.stats.descriptive import descriptive_tables
from wayfit.stats.findings import findings_table, paper_tests, with_corrections
from wayfit.stats.groups import participant_tables
from wayfit.stats.learning import learning_tables
from wayfit.stats.membership import groups_in
from wayfit.stats.rivals import comparison_table, participant_scores


def statistics_tables(
    fits: pd.DataFrame,
    behaviour: pd.DataFrame,
    trials: pd.DataFrame,
    participants: pd.DataFrame,
    settings: Statistics,
) -> dict[str, pd.DataFrame]:
    """By their files' stems. `behaviour` and `trials` are from `measure_walks`."""
    tests, scores = with_corrections(paper_tests(fits, behaviour)), participant_scores(fits)
    everyone = [*fits["participant"].unique(), *trials["participant"].unique()]
    groups = {column: groups_in(participants, column, everyone) for column in settings.groups}
    return (
        {"findings": findings_table(tests, fits, settings)}
        | tests
        | {"models": comparison_table(fits, scores), "model_scores": scores}
        | descriptive_tables(fits, behaviour)
        | participant_tables(fits, behaviour, participants, settings)
        | learning_tables(trials, groups)
    )
