"""What the hierarchical estimates, the calibrated tests and the intervals mean for this study."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from wayfit.audit.correlation.verdicts import CANNOT_TELL, DIFFERENCE_VERDICTS, LEVEL, LINK_VERDICTS
from wayfit.audit.estimates.accuracy import POOR_COVERAGE
from wayfit.stats.published import UNDEFINED
from wayfit.stats.wording import counted, listed, p_text, parameter_symbol, r_text

NOTHING_FREE = "The bounds fix every parameter, so there is nothing to estimate."
MOST_LINES = 6
"""The printed summary shows this many tests of each kind."""
FEWEST_FOR_CAUSE = 15

_NOT_SIGNIFICANT = (CANNOT_TELL, LINK_VERDICTS[0], DIFFERENCE_VERDICTS[0])

Tables = Mapping[str, pd.DataFrame]


def sentences_table(tables: Tables) -> pd.DataFrame:
    """part and sentence, from the audit's tables under their files' stems."""
    sentences = {
        "hierarchical": _hierarchical(tables["hierarchical"], tables["estimate_errors"]),
        "correlation": " ".join(map(_correlation, tables["correlation"].itertuples())),
        "correlation_differences": " ".join(map(_difference, tables["correlation_differences"].itertuples())),
        "intervals": _intervals(tables["intervals"], tables["interval_coverage"]),
    }
    return pd.DataFrame({"part": list(sentences), "sentence": list(sentences.values())})


def summary_text(tables: Tables, *, simulated: bool) -> str:
    lines: list[str] = []
    for name, say in {"correlation": _correlation, "correlation_differences": _difference}.items():
        lines += map(say, tables[name].head(MOST_LINES).itertuples())
        if (more := len(tables[name]) - MOST_LINES) > 0:
            lines.append(f"audit/{name}.csv has {more} more.")
    sentences = sentences_table(tables).set_index("part")["sentence"]
    lines += [sentences["hierarchical"], sentences["intervals"]]
    title = f"Audit of r(ω, θ) and of the estimates{' (simulated data)' if simulated else ''}"
    wrapped = (textwrap.fill(line, 110, initial_indent="- ", subsequent_indent="  ") for line in lines)
    return "\n".join([title, *wrapped, ""])


def _signed(value: float) -> str:
    return f"{value:.2f}".replace("-", "−")


def _outcome(test: Any, alternative: str) -> str:
    """Power is what makes a result that is not significant mean something, so it is given only then."""
    power = f" (power {test.power:.0%} against {alternative})" if test.verdict in _NOT_SIGNIFICANT else ""
    lead = "so " if test.verdict == CANNOT_TELL else "verdict: "
    return f"Calibrated {p_text(test.p_calibrated)}, {lead}{test.verdict}{power}."


def _correlation(test: Any) -> str:
    naive = "" if pd.isna(test.p_naive) else f" {r_text(test.r)} (naive {p_text(test.p_naive)}), but"
    if test.verdict == UNDEFINED:
        return f"In {test.phase},{naive} there is no calibrated test of r(ω, θ): {test.undefined}."
    doubt = ""
    if isinstance(test.misfit, str) and test.misfit:
        doubt = (
            f" Treat this with caution, as the simulated fits do not resemble the real ones: {test.misfit}."
        )
    return (
        f"In {test.phase}, {r_text(test.r)} (naive {p_text(test.p_naive)}), where simulated cohorts with no link "
        f"give {_signed(test.null_low)} to {_signed(test.null_high)}. "
        f"{_outcome(test, f'a true correlation of ±{test.link_for_power:g}')}{doubt}"
    )


def _difference(test: Any) -> str:
    if not test.phase_b:
        return f"r(ω, θ) cannot be compared between phases: {test.undefined}."
    pair = f"r in {test.phase_a} less r in {test.phase_b}"
    naive = "" if pd.isna(test.p_naive) else f" is {_signed(test.difference)} (naive {p_text(test.p_naive)})"
    if test.verdict == UNDEFINED:
        return f"{pair}{naive}{', but' if naive else ''} has no calibrated test: {test.undefined}."
    return (
        f"{pair}{naive}, where one true correlation of {_signed(test.common_link)} in both gives "
        f"{_signed(test.null_low)} to {_signed(test.null_high)}. "
        f"{_outcome(test, f'opposite true correlations of {test.link_for_power:g}')}"
    )


def _hierarchical(estimates: pd.DataFrame, errors: pd.DataFrame) -> str:
    lacking = estimates[estimates["undefined"].fillna("") != ""].drop_duplicates("phase")
    parts = [
        f"Phase {row.phase} has no hierarchical estimates: {row.undefined}." for row in lacking.itertuples()
    ]
    errors = errors[~errors["phase"].isin(lacking["phase"])].dropna(subset="rmse_hierarchical")
    if errors.empty:
        return " ".join(parts) or NOTHING_FREE
    main = errors[errors["parameter"].isin(["omega", "theta"])]
    changes = [
        f"{_where(row)} from {row.rmse_plain:.2f} to {row.rmse_hierarchical:.2f}"
        for row in (main if len(main) else errors).itertuples()
    ]
    group = errors[["rmse_group_mean", "rmse_hierarchical_group_mean"]].min(axis=1)
    worse = [_where(row) for row in errors[errors["rmse_hierarchical"] >= group].itertuples()]
    against = (
        f"do no better than the group's mean for {listed(worse, 8)}"
        if worse
        else "beat the group's mean for every parameter"
    )
    result = (
        f"In {counted(errors['n_cohorts'].max(), 'simulated cohort')}, hierarchical estimates take the error of "
        f"{listed(changes, 8)}. They {against}. Never correlate or test them."
    )
    return " ".join([result, *parts])


def _intervals(intervals: pd.DataFrame, coverage: pd.DataFrame) -> str:
    if coverage.empty:
        return NOTHING_FREE
    widths = intervals.groupby(["phase", "parameter"], sort=False)["share_of_range"].median().reset_index()
    wide = [_where(row) for row in widths[widths["share_of_range"] > 0.5].itertuples()]
    shares = " to ".join(dict.fromkeys(f"{share:.0%}" for share in coverage["coverage"].agg(["min", "max"])))
    said = [
        f"The {LEVEL:.0%} profile intervals held the true value for {shares} of "
        f"{counted(coverage['n_agents'].max(), 'simulated agent')}.",
        *_shortfalls(coverage),
        f"The typical interval spans over half of the allowed range for {listed(wide, 8)}."
        if wide
        else "The typical interval spans at most half of the allowed range for every parameter.",
    ]
    return " ".join(said)


def _shortfalls(coverage: pd.DataFrame) -> Iterator[str]:
    def named(rows: pd.DataFrame) -> str:
        return listed((f"{_where(row)} ({row.coverage:.0%})" for row in rows.itertuples()), 8)

    clear, low = coverage["ci_high"] < LEVEL, coverage["coverage"] < POOR_COVERAGE
    if len(poor := coverage[clear & low]):
        yield f"Do not rely on them for {named(poor)}."
        yield from _cause(poor)
    if (clear & ~low).any():
        yield f"They are a little too narrow for {named(coverage[clear & ~low])}."
    if (low & ~clear).any():
        yield (
            f"They may be too narrow for {named(coverage[low & ~clear])}, but that takes more agents to tell: "
            "raise `audit.effort`."
        )


def _cause(poor: pd.DataFrame) -> Iterator[str]:
    """A difference in learning between phases is blamed if removing it closes half of the gap or more."""
    tried = poor[poor["n_same_learning"] >= FEWEST_FOR_CAUSE]
    if tried.empty and poor["n_same_learning"].any():
        yield "Learning that differs between phases can cause this, but it takes more agents to tell."
        return
    if len(tried):
        control = np.average(tried["coverage_same_learning"], weights=tried["n_same_learning"])
        result = f"For agents who keep one α and λ in every phase, these hold {control:.0%} of the time"
        if control >= (tried["coverage"].mean() + LEVEL) / 2:
            yield (
                f"{result}: `carry: replay` gives all earlier trials the scored phase's values, which biases the "
                "fit of anyone whose learning differs between phases."
            )
            return
        yield f"{result}, so a difference in learning between phases does not explain it."
    yield "Such intervals assume many informative choices and a true value away from the bounds."


def _where(row: Any) -> str:
    return f"{parameter_symbol(row.parameter)} in {row.phase}"
