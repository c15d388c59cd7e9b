"""A computed verdict on each published finding, under both readings of n in BIC."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.fitting.selection import select_td_model, selected_model
from wayfit.models.names import PAPER_MODELS
from wayfit.stats import analysis
from wayfit.stats.criteria import SIGNIFICANCE, bic
from wayfit.stats.fitted import hybrid_measures, phases_of
from wayfit.stats.guarded import Row
from wayfit.stats.published import (
    FINDINGS,
    NOT_APPLICABLE,
    NOT_REPRODUCED,
    REPRODUCED,
    UNDEFINED,
    Finding,
    paper_phases,
)

_OTHER_READING = {"choices": "trials", "trials": "choices"}
_STATISTICS = {"anova": "F", "models": "t", "correlation": "r", "phases": "t", "correlations": "z"}
_OUTCOME = ["observed", "p", "verdict", "p_holm", "value"]


@dataclass(frozen=True)
class PaperTests:
    """Every test behind the findings, under one reading of n."""

    td_model: str
    """The TD model that the hybrid is built on, which is "model_free" in the findings."""
    selected: str
    """The TD model with the lowest summed BIC under this reading."""
    anova: pd.DataFrame
    model_pairs: pd.DataFrame
    phase_pairs: pd.DataFrame
    correlations: pd.DataFrame
    correlation_differences: pd.DataFrame


def findings_table(
    fits: pd.DataFrame,
    behaviour: pd.DataFrame,
    settings: Statistics | None = None,
    bic_n: str = "choices",
    td_model: str | None = None,
) -> pd.DataFrame:
    """The 24 findings. `bic_n` is the reading behind the fits' `bic` column.

    `td_model` is what the hybrid was built on. Give it for a subset of the fits, which might select another.
    """
    fits = fits[fits["model"].isin(PAPER_MODELS)]
    return judge_findings(paper_tests(fits, behaviour, td_model), fits, settings or Statistics(), bic_n)


def verdicts_table(
    fits: pd.DataFrame, behaviour: pd.DataFrame, settings: Statistics, td_model: str | None = None
) -> pd.DataFrame:
    """finding, observed, value, p and verdict as in `findings_table`, without the cost of its other columns."""
    fits = fits[fits["model"].isin(PAPER_MODELS)]
    tests = paper_tests(fits, behaviour, td_model, brief=True)
    phases = paper_phases(phases_of(fits), settings)
    rows = [{"finding": finding.name} | _judge(finding, tests, phases) for finding in FINDINGS]
    return pd.DataFrame(rows, columns=["finding", "observed", "value", "p", "verdict"])


def paper_tests(
    fits: pd.DataFrame, behaviour: pd.DataFrame, td_model: str | None = None, *, brief: bool = False
) -> PaperTests:
    selected, measures = _selected(fits), hybrid_measures(fits, behaviour)
    return PaperTests(
        td_model or selected,
        selected,
        *analysis.model_tests(fits, td_model or selected, brief=brief),
        analysis.phase_tests(fits),
        analysis.correlation_tests(measures),
        analysis.correlation_differences(measures),
    )


def judge_findings(tests: PaperTests, fits: pd.DataFrame, settings: Statistics, bic_n: str) -> pd.DataFrame:
    """One row for each finding. The columns that end in _other are under the other reading of n."""
    phases, other_n = paper_phases(phases_of(fits), settings), _OTHER_READING[bic_n]
    rescored = fits.assign(bic=bic(fits["nll"], fits["k"], fits[f"n_{other_n}"]))
    anova, pairs = analysis.model_tests(rescored, tests.td_model, brief=True)
    other_tests = replace(tests, selected=_selected(rescored), anova=anova, model_pairs=pairs)
    rows = []
    for finding in FINDINGS:
        outcome, other = _judge(finding, tests, phases), _judge(finding, other_tests, phases)
        notes = [outcome["note"], other["note"]]
        if (
            other_tests.selected != tests.td_model
            and other["verdict"] != NOT_APPLICABLE
            and _needs_hybrid(finding)
        ):
            notes.append(
                f"With n = {other_n}, {other_tests.selected} would be selected, but the _other columns keep "
                f"{tests.td_model} and the hybrid built on it: set `method.bic_n: {other_n}` to refit."
            )
        rows.append(
            {"finding": finding.name, "published": finding.statement(finding.sign)}
            | {name: outcome[name] for name in _OUTCOME}
            | {"statistic": _STATISTICS.get(finding.kind, ""), "n": outcome["n"]}
            | {"n_unidentified": outcome["n_unidentified"], "bic_n": bic_n}
            | {f"{name}_other": other[name] for name in _OUTCOME}
            | {"bic_n_other": other_n, "note": " ".join(dict.fromkeys(filter(None, notes)))}
        )
    return pd.DataFrame(rows)


def _selected(fits: pd.DataFrame) -> str:
    return selected_model(select_td_model(fits))


def _needs_hybrid(finding: Finding) -> bool:
    """Whether the finding rests on which TD model was selected."""
    return finding.kind != "selection" and finding.about[0] != "td"


def _judge(finding: Finding, tests: PaperTests, phases: Mapping[str, str]) -> Row:
    row: Row = dict.fromkeys(["p", "p_holm", "value", "n", "n_unidentified"], np.nan) | {"note": ""}
    if finding.kind == "selection":
        agrees = tests.selected == finding.about[0]
        return row | {"observed": tests.selected, "verdict": REPRODUCED if agrees else NOT_REPRODUCED}
    if absent := [role for role in finding.roles if role not in phases]:
        parts, keys = " or ".join(absent), " and ".join(f"`statistics.{role}_phase`" for role in absent)
        note = f"No phase is named {parts}: {keys} can give that part to another."
        return row | {"observed": "no such phase", "verdict": NOT_APPLICABLE, "note": note}
    test, direction = _test_of(finding, tests, [phases[role] for role in finding.roles])
    row |= {name: test[name] for name in row if name in test}
    if test["undefined"]:
        return row | {"observed": UNDEFINED, "verdict": UNDEFINED, "note": f"No test: {test['undefined']}."}
    value = direction * test[_STATISTICS[finding.kind]]
    sign = int(np.sign(value)) if test["p"] < SIGNIFICANCE else 0
    verdict = REPRODUCED if sign == finding.sign else NOT_REPRODUCED
    return row | {"observed": finding.statement(sign), "value": value, "verdict": verdict}


def _test_of(finding: Finding, tests: PaperTests, phases: list[str]) -> tuple[Row, int]:
    """The finding's row among the tests, and −1 if that row has the two things the other way round."""
    subject = finding.about[0]
    match finding.kind:
        case "anova":
            return _rows(tests.anova, family=subject, phase=phases[0])[0], 1
        case "correlation":
            return _rows(tests.correlations, y=subject, phase=phases[0])[0], 1
        case "models":
            models = [tests.td_model if name == "model_free" else name for name in finding.about[1:]]
            return _pair(_rows(tests.model_pairs, family=subject, phase=phases[0]), "model", models)
        case "phases":
            return _pair(_rows(tests.phase_pairs, model="hybrid", parameter=subject), "phase", phases)
        case _:
            return _pair(_rows(tests.correlation_differences), "phase", phases)


def _rows(table: pd.DataFrame, **keys: str) -> list[Row]:
    rows = (dict(zip(table.columns, values, strict=True)) for values in table.to_numpy(object))
    return [row for row in rows if keys.items() <= row.items()]


def _pair(rows: list[Row], name: str, wanted: list[str]) -> tuple[Row, int]:
    (row,) = (row for row in rows if {row[f"{name}_a"], row[f"{name}_b"]} == set(wanted))
    return row, 1 if row[f"{name}_a"] == wanted[0] else -1
