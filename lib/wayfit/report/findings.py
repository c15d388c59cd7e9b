"""Each published finding with its verdict, and what the audit made of it. Nothing heavy."""

import re
from dataclasses import dataclass

from wayfit.report.numbers import Row, is_missing, number, percent, text
from wayfit.report.table_designs import Tables
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, UNDEFINED
from wayfit.stats.wording import NAIVE_CORRELATION, counted, model_label, p_text, parameter_symbol

SURVIVES, FAILS = "survives", "does not survive"
STANDS, FRAGILE = "verdict stands", "verdict is fragile"


@dataclass(frozen=True)
class Judged:
    finding: str
    published: str
    observed: str
    test: str
    verdict: str
    calibrated: str
    """The calibrated test and its verdict, for a finding on r(ω, θ)."""
    audit: str
    """One of the four outcomes above, or empty where there was nothing to audit."""
    reasons: str
    note: str


def judge(tables: Tables) -> list[Judged]:
    survival = tables["audit/survival.csv"].set_index("finding").to_dict("index")
    return [_judged(row, survival[row["finding"]]) for row in tables["audit/findings.csv"].to_dict("records")]


def _judged(row: Row, survival: Row) -> Judged:
    tested = row["verdict"] not in (NOT_APPLICABLE, UNDEFINED)
    is_naive = tested and not is_missing(row["verdict_calibrated"])
    holds = survival["n_same"] == survival["n_variants"]
    reasons = [_variants(survival)]
    if is_naive:
        agrees = row["verdict_calibrated"] == row["verdict"]
        holds = holds and agrees
        lead = f"The calibrated test {'backs' if agrees else 'does not back'} this verdict."
        reasons.insert(0, f"{lead} The rest is by the naive test.")
    if survival["n_cohorts"] > 0:
        cohorts = counted(survival["n_cohorts"], "fresh simulated cohort")
        reasons.append(f"Reproduced in {percent(survival['share_of_cohorts'])} of {cohorts}.")
    outcomes = {REPRODUCED: (FAILS, SURVIVES), NOT_REPRODUCED: (FRAGILE, STANDS)}
    return Judged(
        **{name: _for_readers(row[name]) for name in ("finding", "published", "observed")},
        test=_test(row, is_naive),
        verdict=row["verdict"],
        calibrated=_calibrated(row) if is_naive else "",
        audit=outcomes[row["verdict"]][holds] if tested else "",
        reasons=" ".join(reasons) if tested else "",
        note=text(row["note"]).replace(NAIVE_CORRELATION, "").strip(),
    )


def _for_readers(statement: str) -> str:
    """A finding is in wayfit's own words, so no user's name is relabelled here."""
    names = r"td0|td1|td_lambda|model_free|model_based|hybrid(?! family)|omega|theta"
    return re.sub(names, lambda name: parameter_symbol(model_label(name[0])), statement)


def _test(row: Row, is_naive: bool) -> str:
    if is_missing(row["p"]):
        return ""
    p = f"{'naive ' if is_naive else ''}{p_text(row['p'])}"
    return f"{row['statistic']} = {number(row['value'])}, {p}, n = {number(row['n'], 0)}"


def _calibrated(row: Row) -> str:
    if is_missing(row["p_calibrated"]):
        return "No calibrated test could run."
    return f"Calibrated {p_text(row['p_calibrated'])}: {row['verdict_calibrated']}."


def _variants(survival: Row) -> str:
    if survival["n_same"] == survival["n_variants"]:
        return f"Same under all {counted(survival['n_variants'], 'variant')}."
    changed = survival["n_variants"] - survival["n_same"]
    return f"Changes under {changed} of {survival['n_variants']}: {survival['changed_by']}."
