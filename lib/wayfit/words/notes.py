"""The columns of stats/ that are words: whose method a table follows, and the notes beside its tests."""

from collections.abc import Iterator, Mapping

import pandas as pd

from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, UNDEFINED, Finding
from wayfit.words.numbers import Row, p_text, percent
from wayfit.words.sentences import SEPARATE_FITS_LABEL

_ON_SEPARATE_FITS = {
    *("findings", "anova", "model_pairs", "phase_pairs", "correlations", "correlation_differences"),
    *("parameters", "models", "group_anova", "group_pairs", "group_means", "group_models", "covariates"),
}
_FITTED_DIFFERENCE = (
    "Fitting alone can make ω and θ differ between phases: population/effects.csv has wayfit's own test."
)
_FITTED_CORRELATION = (
    "Fitting alone can make ω and θ correlate: population/correlations.csv has wayfit's own test."
)
_SAME_CHOICES = "ω and excessive distance come from the same choices, so their link does not validate ω."
_CORRELATION_NOTES = {"theta": _FITTED_CORRELATION, "excessive_distance": _SAME_CHOICES}


def with_notes(tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """The tables of `statistics_tables`, as they are saved and returned."""
    notes = {
        "findings": _finding_notes(tables["findings"]),
        "anova": [sphericity_note(row) for row in tables["anova"].to_dict("records")],
        "model_pairs": [_outlier_note(row) for row in tables["model_pairs"].to_dict("records")],
        "phase_pairs": _FITTED_DIFFERENCE,
        "correlations": tables["correlations"]["y"].map(_CORRELATION_NOTES),
        "correlation_differences": _FITTED_CORRELATION,
    }
    noted = dict(tables)
    for name, note in notes.items():
        noted[name] = (
            tables[name].drop(columns=["outlier", "outlier_share"], errors="ignore").assign(note=note)
        )
    for name in _ON_SEPARATE_FITS & noted.keys():
        noted[name] = noted[name].assign(method=SEPARATE_FITS_LABEL)
    return noted


def sphericity_note(row: Row) -> str:
    if not row["p_mauchly"] < SIGNIFICANCE:
        return ""
    return "Sphericity fails Mauchly's test. p is the paper's uncorrected test, and the corrected ones allow for it."


def _outlier_note(row: Row) -> str:
    if not row["outlier"]:
        return ""
    return (
        f"Participant {row['outlier']} alone gives {percent(row['outlier_share'])} of the variance in this "
        "test, which can hide a difference."
    )


def _finding_notes(findings: pd.DataFrame) -> list[str]:
    rows = list(zip(FINDINGS, findings.to_dict("records"), strict=True))
    (selection,) = (row for finding, row in rows if finding.kind == "selection")
    return [" ".join(filter(None, _notes_on(finding, row, selection))) for finding, row in rows]


def _notes_on(finding: Finding, row: Row, selection: Row) -> Iterator[str]:
    if row["verdict"] == NOT_APPLICABLE:
        keys = " and ".join(f"`statistics.{role}_phase`" for role in finding.roles)
        yield f"It needs the paper's {' and '.join(finding.roles)} phase: {keys} can give that part to another."
        return
    if row["verdict"] == UNDEFINED:
        yield f"No test: {row['undefined']}."
        return
    yield _outlier_note(row)
    if row["p"] < SIGNIFICANCE <= row["p_gg"]:
        yield f"Corrected for sphericity, it is not significant ({p_text(row['p_gg'])})."
    if finding.kind in ("correlation", "correlations"):
        yield _CORRELATION_NOTES[finding.about[0]]
    if finding.kind == "phases":
        yield _FITTED_DIFFERENCE
    needs_hybrid = finding.kind != "selection" and finding.about[0] != "td"
    if needs_hybrid and selection["observed"] != selection["observed_other"]:
        yield other_selection(selection)


def other_selection(row: Row) -> str:
    """From the finding on which TD model is selected."""
    return (
        f"With n as {row['bic_n_other']}, {row['observed_other']} would be selected. The verdicts under that "
        f"reading keep the hybrid built on {row['observed']}: set `method.bic_n: {row['bic_n_other']}` to refit."
    )
