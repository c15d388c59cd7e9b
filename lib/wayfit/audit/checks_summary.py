"""From the checks' raw results to their tables and sentences."""

import textwrap
from collections.abc import Sequence

import pandas as pd

from wayfit.audit.prediction import comparison_tables as comparison
from wayfit.audit.prediction import habit_tables as predictive
from wayfit.audit.recovery import tables as recovery
from wayfit.audit.robustness import survival
from wayfit.audit.strategy import tables as strategy
from wayfit.audit.strategy.scenarios import REPEATED_START, TREND
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.fitted import phases_of

# The rest are left to the table of sentences, to keep the summary short.
IN_SUMMARY = (
    "recovery",
    "model selection",
    "held-out prediction",
    "predictive checks",
    "robustness",
    "repeated starts",
)


def check_tables(pieces: Pieces, fits: pd.DataFrame) -> Tables:
    """Every table of the checks but the regressors, under its file's stem. `pieces` is what their tasks gave."""
    phases = phases_of(fits)
    tables = (
        recovery.recovery_tables(pieces["recovered"], pieces["confused"], phases)
        | comparison.comparison_tables(fits, pieces["predicted"], phases)
        | predictive.predictive_tables(pieces["observed"], pieces["imitated"], phases)
        | survival.robustness_tables(pieces)
        | strategy.strategy_tables(pieces, phases)
    )
    return tables | {"checks_sentences": _sentences(tables, phases)}


def summary_text(sentences: pd.DataFrame, *, simulated: bool) -> str:
    lines = [
        f"Audit checks{' of the simulated study' if simulated else ''} (all of them: audit/checks_sentences.csv)"
    ]
    for part, sentence in sentences.loc[sentences["part"].isin(IN_SUMMARY), ["part", "sentence"]].to_numpy():
        lines.append(textwrap.fill(f"- {part.capitalize()}. {sentence}", 110, subsequent_indent="  "))
    return "\n".join(lines) + "\n"


def _sentences(tables: Tables, phases: Sequence[str]) -> pd.DataFrame:
    said = {
        "recovery": recovery.recovery_sentence(tables["recovery"], tables["tradeoffs"]),
        "model confusion": recovery.confusion_sentence(tables["confusion"]),
        "model selection": comparison.selection_sentence(tables["model_selection"], tables["confusion"]),
        "held-out prediction": comparison.held_out_sentence(tables["held_out"], phases),
        "predictive checks": predictive.predictive_sentence(tables["predictive"]),
        "robustness": survival.robustness_sentence(
            tables["survival"], tables["robustness_variants"], tables["robustness_estimates"]
        ),
        "fresh cohorts": survival.cohorts_sentence(tables["survival"]),
        "strategy over time": strategy.strategy_sentence(
            tables["strategy"], tables["strategy_tests"], tables["strategy_checks"]
        ),
        "repeated starts": strategy.repeated_start_sentence(tables["strategy_tests"]),
    }
    for part, test in (("strategy over time", TREND), ("repeated starts", REPEATED_START)):
        said[part] += strategy.misfit_caveat(tables["strategy_tests"], test, tables["predictive"])
    return pd.DataFrame({"part": list(said), "sentence": list(said.values())})
