"""A verdict on each published finding by the paper's own tests, under both readings of n in BIC."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.fitting.selection import select_td_model, selected_model, td_model_of
from wayfit.models.names import PAPER_MODELS
from wayfit.stats import analysis
from wayfit.stats.criteria import SIGNIFICANCE, bic
from wayfit.stats.fitted import hybrid_measures, phases_of
from wayfit.stats.guarded import Row, with_holm
from wayfit.stats.published import (
    FINDINGS,
    NOT_APPLICABLE,
    NOT_REPRODUCED,
    REPRODUCED,
    UNDEFINED,
    Finding,
    paper_phases,
)

Tests = dict[str, pd.DataFrame]
_OTHER_READING = {"choices": "trials", "trials": "choices"}
_STATISTICS = {"anova": "F", "models": "t", "correlation": "r", "phases": "t", "correlations": "z"}
_OUTCOME = ["observed", "p", "verdict", "p_holm", "value"]
_NUMBERS = ["p", "p_gg", "p_holm", "value", "n", "n_unidentified", "outlier_share"]
# The columns within whose values Holm's correction is made, and the p that it corrects.
_CORRECTIONS = {
    "anova": ([], "p_gg"),
    "model_pairs": (["family", "phase"], "p"),
    "phase_pairs": (["model"], "p"),
    "correlations": ([], "p"),
    "correlation_differences": ([], "p"),
}


def paper_tests(fits: pd.DataFrame, behaviour: pd.DataFrame, *, brief: bool = False) -> Tests:
    """Every test behind the findings, by its file's stem."""
    measures = hybrid_measures(fits, behaviour)
    return analysis.model_tests(fits, brief=brief) | {
        "phase_pairs": analysis.phase_tests(fits),
        "correlations": analysis.correlation_tests(measures),
        "correlation_differences": analysis.correlation_differences(measures),
    }


def with_corrections(tests: Tests) -> Tests:
    return {name: with_holm(table, *_CORRECTIONS[name]) for name, table in tests.items()}


def verdicts_table(fits: pd.DataFrame, behaviour: pd.DataFrame, settings: Statistics) -> pd.DataFrame:
    """finding, observed, value, p and verdict as in `findings_table`, without the cost of its other columns."""
    fits = fits[fits["model"].isin(PAPER_MODELS)]
    verdicts = _verdicts(paper_tests(fits, behaviour, brief=True), fits, settings, td_model_of(fits))
    return verdicts[["finding", "observed", "value", "p", "verdict"]]


def findings_table(tests: Tests, fits: pd.DataFrame, settings: Statistics) -> pd.DataFrame:
    """One row for each finding. The columns that end in _other are under the other reading of n.

    They keep the hybrid that was fitted, and its TD model, even where that reading would select another.
    """
    bic_n = fits["bic_n"].iloc[0]
    other_n = _OTHER_READING[bic_n]
    rescored = fits.assign(bic=bic(fits["nll"], fits["k"], fits[f"n_{other_n}"]))
    other_tests = tests | with_corrections(analysis.model_tests(rescored))
    would_select = selected_model(select_td_model(rescored))
    own = _verdicts(tests, fits, settings, td_model_of(fits))
    other = _verdicts(other_tests, fits, settings, would_select)[_OUTCOME].add_suffix("_other")
    first = ["finding", "published", *_OUTCOME, "statistic", "n", "n_unidentified"]
    last = ["p_gg", "undefined", "outlier", "outlier_share"]
    return own[first].assign(bic_n=bic_n).join(other).assign(bic_n_other=other_n).join(own[last])


def _verdicts(tests: Tests, fits: pd.DataFrame, settings: Statistics, selected: str) -> pd.DataFrame:
    phases, rows = paper_phases(phases_of(fits), settings), []
    records = {name: table.to_dict("records") for name, table in tests.items()}
    for finding in FINDINGS:
        row: Row = {"finding": finding.name, "published": finding.statement(finding.sign)}
        row |= dict.fromkeys(_NUMBERS, np.nan) | {"outlier": "", "undefined": ""}
        row["statistic"] = _STATISTICS.get(finding.kind, "")
        if finding.kind == "selection":
            row |= _selection(finding, tests["anova"], selected)
        elif any(role not in phases for role in finding.roles):
            row |= {"observed": "no such phase", "verdict": NOT_APPLICABLE}
        else:
            played = [phases[role] for role in finding.roles]
            test, direction = _test_of(finding, records, played, td_model_of(fits))
            row |= {name: test[name] for name in row if name in test} | _judged(finding, test, direction)
        rows.append(row)
    return pd.DataFrame(rows)


def _selection(finding: Finding, anova: pd.DataFrame, selected: str) -> Row:
    if (anova.loc[anova["family"] == "td", "undefined"] == analysis.SAME_LIKELIHOOD).all():
        return {"observed": UNDEFINED, "verdict": UNDEFINED, "undefined": analysis.SAME_LIKELIHOOD}
    return {"observed": selected, "verdict": REPRODUCED if selected == finding.about[0] else NOT_REPRODUCED}


def _judged(finding: Finding, test: Row, direction: int) -> Row:
    if test["undefined"]:
        return {"observed": UNDEFINED, "verdict": UNDEFINED}
    value = direction * test[_STATISTICS[finding.kind]]
    sign = int(np.sign(value)) if test["p"] < SIGNIFICANCE else 0
    verdict = REPRODUCED if sign == finding.sign else NOT_REPRODUCED
    return {"observed": finding.statement(sign), "value": value, "verdict": verdict}


def _test_of(
    finding: Finding, tests: Mapping[str, list], phases: list[str], td_model: str
) -> tuple[Row, int]:
    """The finding's row among the tests, and −1 if that row has the two things the other way round."""

    def rows(table: str, **keys: str) -> list[Row]:
        return [row for row in tests[table] if keys.items() <= row.items()]

    subject = finding.about[0]
    match finding.kind:
        case "anova":
            return rows("anova", family=subject, phase=phases[0])[0], 1
        case "correlation":
            return rows("correlations", y=subject, phase=phases[0])[0], 1
        case "models":
            models = [td_model if name == "model_free" else name for name in finding.about[1:]]
            return _pair(rows("model_pairs", family=subject, phase=phases[0]), "model", models)
        case "phases":
            return _pair(rows("phase_pairs", model="hybrid", parameter=subject), "phase", phases)
        case _:
            return _pair(rows("correlation_differences"), "phase", phases)


def _pair(rows: list[Row], name: str, wanted: list[str]) -> tuple[Row, int]:
    (row,) = (row for row in rows if {row[f"{name}_a"], row[f"{name}_b"]} == set(wanted))
    return row, 1 if row[f"{name}_a"] == wanted[0] else -1
