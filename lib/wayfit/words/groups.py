"""The tests of separate fits on groups and covariates, in words. Tables are those of stats/, by their files' stems.

Every claim rests on a Holm-corrected test that allows unequal spreads.
"""

from collections.abc import Mapping

import pandas as pd

from wayfit.words.comparisons import corrected, correlation_result, is_significant, unidentified, welch_result
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import Row, f_statistic, is_missing, p_text, r_text
from wayfit.words.passage import Passage

Tables = Mapping[str, pd.DataFrame]
_MOST_RESULTS = 8
_GROUP_METHODS = (
    "Following the paper's method of separate fits, groups were compared in each phase by Welch's t-test, and "
    "across phases by a mixed ANOVA that allows unequal variances (Brunner, Dette and Munk, 1997), each with "
    "Holm's correction."
)
_COVARIATE_METHODS = (
    "Covariates were related to the separate fits by Pearson's r, and tested with a heteroscedasticity-consistent "
    "standard error (HC3) and Holm's correction."
)


def groups_passage(tables: Tables) -> Passage:
    """Significant results come first."""
    rows = [(row, _pair) for row in _rows(tables, "group_pairs")]
    rows += [(row, _effect) for row in _effects(tables) if not is_missing(row["p_welch"])]
    rows += [(row, _covariate) for row in _rows(tables, "covariates")]
    sentences = [write(row) for row, write in sorted(rows, key=lambda each: not is_significant(each[0]))]
    methods = [
        text
        for name, text in [("group_pairs", _GROUP_METHODS), ("covariates", _COVARIATE_METHODS)]
        if name in tables
    ]
    return Passage("paper_groups", sentences=sentences, methods=" ".join(methods))


def group_verdict(tables: Tables, column: str) -> str:
    pairs = [row for row in _rows(tables, "group_pairs") if row["column"] == column]
    found = []
    for row in filter(is_significant, pairs):
        low, high = (row["group_a"], row["group_b"])[:: 1 if row["difference"] < 0 else -1]
        found.append(f"{_subject(row)}, {low} < {high} ({p_text(row['p_holm'])})")
    found += [
        f"{parameter_symbol(row['measure'])} by {row['effect']} ({p_text(row['p_holm'])})"
        for row in _effects(tables)
        if row["column"] == column and is_significant(row)
    ]
    return f"Groups in {column}, by Welch's tests, Holm-corrected: {_found(found, pairs)}."


def covariate_verdict(tables: Tables, column: str) -> str:
    rows = [row for row in _rows(tables, "covariates") if row["column"] == column]
    found = [f"{_subject(row)} ({r_text(row['r'])})" for row in filter(is_significant, rows)]
    return f"Correlates of {column}, Holm-corrected: {_found(found, rows)}."


def _rows(tables: Tables, name: str) -> list[dict]:
    return tables[name].to_dict("records") if name in tables else []


def _effects(tables: Tables) -> list[dict]:
    """With one phase and two groups, the ANOVA would only repeat the t-test."""
    pairs = (
        pd.Series([(row["column"], row["measure"]) for row in _rows(tables, "group_pairs")])
        .value_counts()
        .to_dict()
    )
    rows = _rows(tables, "group_anova")
    return [row for row in rows if row["effect"] != "phase" and pairs[row["column"], row["measure"]] > 1]


def _subject(row: Row) -> str:
    return f"{parameter_symbol(row['measure'])} in {row['phase']}"


def _found(results: list[str], rows: list[dict]) -> str:
    if all(is_missing(row["p"]) for row in rows):
        return f"no test, since {rows[0]['undefined']}"
    more = len(results) - _MOST_RESULTS
    return "; ".join(results[:_MOST_RESULTS] + [f"and {more:,} more"] * (more > 0)) or "nothing significant"


def _pair(row: Row) -> str:
    return f"In {row['phase']}, {welch_result(parameter_symbol(row['measure']), row)}.{unidentified(row)}"


def _effect(row: Row) -> str:
    welch = {name: row[f"{name}_welch"] for name in ("F", "df1", "df2", "p")} | {"p_holm": row["p_holm"]}
    symbol = parameter_symbol(row["measure"])
    subject = (
        f"Over all phases, {symbol}" if row["effect"] == "group" else f"The change in {symbol} between phases"
    )
    verb = "differed" if is_significant(row) else "did not differ significantly"
    return (
        f"{subject} {verb} by {row['column']}, {f_statistic(welch)}, {p_text(welch['p'])}{corrected(welch)}."
    )


def _covariate(row: Row) -> str:
    robust = {**row, "p": row["p_robust"]}
    return correlation_result(parameter_symbol(row["measure"]), row["column"], robust, is_significant(row))
