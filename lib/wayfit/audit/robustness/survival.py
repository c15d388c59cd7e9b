"""Which findings keep their verdict under every variant, and how often fresh cohorts show them."""

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, REPRODUCED, UNDEFINED
from wayfit.stats.wording import counted, listed, model_label

AS_CONFIGURED = "as configured"
NAIVE = "This is the naive test of r(ω, θ): audit/correlation.csv has the calibrated one."
NAIVE_FINDINGS = [
    each.name for each in FINDINGS if each.kind.startswith("correlation") and each.about == ("theta",)
]
USUALLY = 0.8


def robustness_tables(pieces: Pieces) -> Tables:
    """From what `robustness_tasks` gave."""
    verdicts = pieces["verdicts"]
    own = verdicts[verdicts["variant"] == AS_CONFIGURED].set_index("finding").loc[verdicts["finding"]]
    verdicts = verdicts.assign(
        same_verdict=verdicts["verdict"].to_numpy() == own["verdict"].to_numpy(),
        same_result=verdicts["observed"].to_numpy() == own["observed"].to_numpy(),
        same_statistic=np.isclose(verdicts["value"], own["value"], rtol=1e-6, equal_nan=True),
        note=naive_note(verdicts["finding"]),
    )
    verdicts["same_statistic"] &= verdicts["same_result"]
    return {
        "robustness": verdicts[["finding", "variant", *verdicts.columns.drop(["finding", "variant"])]],
        "robustness_variants": pieces["variants"],
        "robustness_estimates": pieces["estimates"].assign(note=NAIVE),
        "survival": survival_table(verdicts, pieces.get("fresh")),
    }


def naive_note(findings: pd.Series) -> np.ndarray:
    return np.where(findings.isin(NAIVE_FINDINGS), NAIVE, "")


def share_interval(count: pd.Series, total: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Clopper and Pearson's 95% interval."""
    return (
        np.where(count == 0, 0.0, betaincinv(count, total - count + 1, 0.025)),
        np.where(count == total, 1.0, betaincinv(count + 1, total - count, 0.975)),
    )


def survival_table(verdicts: pd.DataFrame, fresh: pd.DataFrame | None) -> pd.DataFrame:
    """One row for each finding. No variant applies to a finding that the study cannot test."""
    rows = []
    for finding, part in verdicts.groupby("finding", sort=False):
        own = part[part["variant"] == AS_CONFIGURED].iloc[0]
        others = part[(part["variant"] != AS_CONFIGURED) & (own["verdict"] != NOT_APPLICABLE)]
        rows.append(
            {"finding": finding, "observed": own["observed"], "verdict": own["verdict"]}
            | {"n_variants": len(others), "n_same": int(others["same_verdict"].sum())}
            | {"changed_by": "; ".join(others.loc[~others["same_verdict"], "variant"])}
            | {"n_same_result": int(others["same_result"].sum())}
            | {"n_same_statistic": int(others["same_statistic"].sum())}
        )
    table = pd.DataFrame(rows)
    cohorts = pd.DataFrame({"finding": [], "verdict": []}) if fresh is None else fresh
    cohorts = cohorts[cohorts["verdict"] != NOT_APPLICABLE]
    total, count = (
        table["finding"].map(part["finding"].value_counts()).fillna(0).astype(int)
        for part in (cohorts, cohorts[cohorts["verdict"] == REPRODUCED])
    )
    low, high = (np.where(total > 0, end, np.nan) for end in share_interval(count, total))
    return table.assign(
        n_cohorts=total,
        share_of_cohorts=count / total,
        share_ci_low=low,
        share_ci_high=high,
        note=naive_note(table["finding"]),
    )


def robustness_sentence(survival: pd.DataFrame, variants: pd.DataFrame, estimates: pd.DataFrame) -> str:
    tested = survival[~survival["verdict"].isin([NOT_APPLICABLE, UNDEFINED])]
    found, applied = (
        tested[tested["verdict"] == REPRODUCED],
        counted(variants["applies"].sum() - 1, "variant"),
    )
    kept = (tested["n_same"] == tested["n_variants"]).sum()
    said = [
        f"This study can test {counted(len(tested), 'finding')}.",
        f"Under all {applied}, the verdict stays the same for {kept or 'none'}.",
    ]
    if len(fragile := found[found["n_same"] < found["n_variants"]]):
        said.append(f"Reproduced, but not under every variant: {_named(fragile['finding'])}.")
    for phase, part in estimates.groupby("phase", sort=False):
        winners = [model_label(model) for model in pd.unique(part["best_model"])]
        best = (
            f"{winners[0]} is always the best of the paper's five models"
            if len(winners) == 1
            else f"the best of the paper's five models is {' or '.join(winners)}"
        )
        omega = part["hybrid_omega"]
        span = f"mean ω runs from {omega.min():.2f} to {omega.max():.2f}"
        unknown = part["share_omega_unidentified"].iloc[0] > 0.5
        said.append(f"In phase {phase}, {'ω is mostly not identified' if unknown else span}, and {best}.")
    for reason, part in variants[~variants["applies"]].groupby("reason", sort=False):
        said.append(f"Not tried, as {reason}: {listed(part['variant'])}.")
    return " ".join(said)


def cohorts_sentence(survival: pd.DataFrame) -> str:
    tried = survival[survival["n_cohorts"] > 0]
    if tried.empty:
        return "Fresh cohorts need a simulated study, so there are none."
    share = tried["share_of_cohorts"]
    chancy = tried[(tried["verdict"] == REPRODUCED) & (share < USUALLY)]
    return (
        f"In {counted(tried['n_cohorts'].max(), 'fresh simulated cohort')}, {(share >= USUALLY).sum()} of "
        f"{counted(len(tried), 'finding')} appear at least {USUALLY:.0%} of the time, and {(share == 0).sum()} never."
    ) + (f" Reproduced here, but less often than that: {_named(chancy['finding'])}." if len(chancy) else "")


def _named(findings: pd.Series) -> str:
    naive = " (the naive test: see audit/correlation.csv)"
    return "; ".join(name + (naive if name in NAIVE_FINDINGS else "") for name in findings)
