"""How a result table's column is headed and printed, by its name. One that is not listed goes by its type."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from wayfit.words import numbers
from wayfit.words.labels import model_label, parameter_symbol, strategy_label
from wayfit.words.numbers import Row


class Column(NamedTuple):
    header: str
    cell: Callable[[Row], str]
    numeric: bool = True
    is_key: bool = False
    """Whether it names rows, and holds no result."""


def _measure_label(name: str) -> str:
    return parameter_symbol(name).replace("_", " ")


_KEYS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(["participant", "phase", "group", "column", "factor", "within", "finding"], str),
    **dict.fromkeys(["effect", "claim", "problem", "among", "variant", "kind"], str),
    **dict.fromkeys(["model", "td_model", "true_model", "best_model"], model_label),
    "parameter": parameter_symbol,
    **dict.fromkeys(["measure", "y", "test"], _measure_label),
    **dict.fromkeys(["strategy", "tested_with"], strategy_label),
    "family": {
        "td": "TD models",
        "hybrid": "Model-free, model-based and hybrid",
        "all": "All models",
    }.__getitem__,
}
_HEADERS = {
    **{name: name for name in ("k", "n", "p", "r", "z")},
    "y": "With",
    "td_model": "TD model",
    "hybrid_omega": "Mean ω",
    "hybrid_theta": "Mean θ",
    "verdict_paper": "The paper's method",
    "verdict_population": "Population model",
    "p_holm": "p (Holm)",
    "p_welch": "p",
    "p_robust": "p",
    "p_gg": "p (GG)",
    "sd": "SD",
    "se": "SE",
    "rmse": "RMSE",
    "cohen_dz": "dz",
    "hedges_g": "Hedges' g",
    "partial_eta2": "Partial η²",
    "spearman": "Spearman's ρ",
    "pseudo_r2": "Pseudo-R²",
    "mean_bic": "Mean BIC",
    "delta_bic": "ΔBIC (sum)",
    "nll_per_choice": "NLL per choice",
    "omega": "Mean ω",
    "share_best": "Best for",
    "share_finished": "Trials finished",
    "share_at_bound": "On a bound",
    "n_at_bound": "On a bound",
    "n_unidentified": "Not identified",
}
_IN_REMARKS = ("undefined", "note")
_DIGITS = {"mean_bic": 1, "delta_bic": 1, "pseudo_r2": 3}
# A table with one of these is about NLL for each choice, which differs in the third digit.
_FINE = {"nll_per_choice", "gain", "flexible"}


def _interval(header: str, low: str, high: str, digits: int = 2) -> Column:
    return Column(header, lambda row: numbers.interval(row[low], row[high], digits))


def _pair(
    header: str, first: str, second: str, label: Callable[[str], str] = str, between: str = " − "
) -> Column:
    """The two things that a test compares."""

    def cell(row: Row) -> str:
        names = dict.fromkeys(numbers.text(row[key]) for key in (first, second))
        return between.join(map(label, filter(None, names)))

    return Column(header, cell, numeric=False, is_key=True)


_COMPOSED = {
    "quartiles": _interval("Quartiles", "q1", "q3"),
    "cliffs_delta": _interval("Range of Cliff's δ", "smallest_effect", "largest_effect"),
    "F": Column("F", numbers.f_statistic),
    "welch": Column(
        "Welch's F",
        lambda row: numbers.f_statistic({key: row[f"{key}_welch"] for key in ("F", "df1", "df2")}),
    ),
    "span": Column("Over", lambda row: row["phase"] or "the whole study", numeric=False, is_key=True),
    "t": Column("t", numbers.t_statistic),
    "phases": _pair("Phases", "phase_a", "phase_b"),
    "groups": _pair("Groups", "group_a", "group_b"),
    "models": _pair("Models", "model_a", "model_b", model_label),
    "parameters": _pair("Of", "parameter_a", "parameter_b", parameter_symbol, " with "),
    "phase_pair": _pair("Phase", "phase_a", "phase_b", str, " and "),
    "contrast": _pair("Contrast", "a", "b"),
    "trial": Column("Trial", lambda row: numbers.text(row["trial"]).removesuffix(".0")),
}


def columns_of(table: pd.DataFrame, names: list[str]) -> dict[str, Column]:
    digits = 3 if _FINE & set(names) else 2
    composed = _COMPOSED | {"ci": _interval("95% CI", "ci_low", "ci_high", digits)}
    if "coverage" in names:
        composed["ci"] = Column(
            "95% CI", lambda row: "–".join(map(numbers.percent, (row["ci_low"], row["ci_high"])))
        )
    shown = [name for name in names if name not in _IN_REMARKS]
    return {name: composed.get(name) or _column(name, table[name], digits) for name in shown}


def _column(name: str, values: pd.Series, digits: int) -> Column:
    header = _HEADERS.get(name) or name.removeprefix("n_").replace("_", " ").capitalize()
    if name in _KEYS:
        return Column(header, lambda row: _KEYS[name](numbers.text(row[name])), numeric=False, is_key=True)
    if pd.api.types.infer_dtype(values) == "boolean":
        return Column(header, lambda row: {True: "yes", False: "no"}.get(row[name], ""), numeric=False)
    if not pd.api.types.is_numeric_dtype(values) or values.isna().all():
        return Column(header, lambda row: numbers.text(row[name]), numeric=False)
    words = name.split("_")
    if words[0] == "p":
        return Column(header, lambda row: numbers.p_value(row[name]))
    if {"share", "power", "coverage"} & set(words):
        return Column(header, lambda row: numbers.percent(row[name]))
    is_count = words[0] == "n" or name in ("k", "trials", "held", "comparisons")
    return Column(header, lambda row: numbers.number(row[name], 0 if is_count else _DIGITS.get(name, digits)))


def remark_on(row: Row) -> str:
    """What a reader must know about one row, from the columns that many tables share."""
    remarks = [f"No test: {row['undefined']}."] if numbers.text(row.get("undefined")) else []
    if numbers.text(row.get("left_out")):
        remarks.append(f"Left out: {row['n_left_out']:,.0f}.")
    if "p" in row and row.get("n_unidentified", 0) > 0:
        remarks.append(f"Only θω identified: {row['n_unidentified']:,.0f}.")
    # A note may name the command that gives more, which a reader of the report already has.
    if note := re.sub(r" \(`snakemake \w+`\)", "", numbers.text(row.get("note"))):
        remarks.append(f"{note[0].upper()}{note[1:].removesuffix('.')}.")
    return " ".join(remarks)
