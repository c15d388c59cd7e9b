"""Which findings keep their verdict under every variant, and how often fresh cohorts show them."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.robustness.variants import AS_CONFIGURED
from wayfit.audit.shares import share_interval
from wayfit.audit.tasks import Pieces, Tables
from wayfit.fitting.selection import td_model_of
from wayfit.stats.findings import verdicts_table
from wayfit.stats.fitted import estimates, flagged, only_product_identified
from wayfit.stats.guarded import correlation
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, REPRODUCED
from wayfit.words.sentences import SEPARATE_FITS

IDENTIFIED_ONLY = "without unidentified ω"
ON_PARAMETERS = [each.name for each in FINDINGS if each.kind in ("correlation", "correlations", "phases")]


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    settings = audited.statistics
    identified, why_not = _identified_only(next(pieces.each("fits")))
    extra = pd.DataFrame({"variant": [IDENTIFIED_ONLY], "reason": why_not})
    variants = pd.concat([pieces["variants"], extra], ignore_index=True)
    # Only a variant that reads the walks again has behaviour of its own.
    behaviour = {table["variant"].iloc[0]: table for table in pieces.each("behaviour") if len(table)}
    verdicts = []
    by_phase: list[dict[str, object]] = []
    for fits in chain(pieces.each("fits"), [] if why_not else [identified]):
        name = fits["variant"].iloc[0]
        theirs = behaviour.get(name, next(pieces.each("behaviour")))
        verdicts.append(verdicts_table(fits, theirs, settings).assign(variant=name))
        by_phase += _estimates(name, fits)
    cohorts = zip(pieces.each("fresh_fits"), pieces.each("fresh_behaviour"), strict=True)
    fresh = [verdicts_table(*cohort, settings) for cohort in cohorts]
    robustness = robustness_table(pd.concat(verdicts, ignore_index=True))
    return {
        "robustness": robustness,
        "robustness_variants": variants.assign(applies=variants["reason"] == "")[
            ["variant", "applies", "reason"]
        ],
        "robustness_estimates": pd.DataFrame(by_phase).assign(note=SEPARATE_FITS),
        "survival": survival_table(robustness, pd.concat(fresh) if fresh else None),
    }


def robustness_table(verdicts: pd.DataFrame) -> pd.DataFrame:
    """Each finding under each variant, and whether that agrees with the study's own result."""
    own = verdicts[verdicts["variant"] == AS_CONFIGURED].set_index("finding").loc[verdicts["finding"]]
    same_result = verdicts["observed"].to_numpy() == own["observed"].to_numpy()
    verdicts = verdicts.assign(
        same_verdict=verdicts["verdict"].to_numpy() == own["verdict"].to_numpy(),
        same_result=same_result,
        same_statistic=same_result & np.isclose(verdicts["value"], own["value"], rtol=1e-6, equal_nan=True),
        note=separate_fits_note(verdicts["finding"]),
    )
    return verdicts[["finding", "variant", *verdicts.columns.drop(["finding", "variant"])]]


def separate_fits_note(findings: pd.Series) -> np.ndarray:
    return np.where(findings.isin(ON_PARAMETERS), SEPARATE_FITS, "")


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
    low, high = share_interval(count, total)
    return table.assign(
        n_cohorts=total,
        share_of_cohorts=count / total,
        share_ci_low=low,
        share_ci_high=high,
        note=separate_fits_note(table["finding"]),
    )


def _identified_only(fits: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The fits without each participant's phase whose ω is not identified, and why that is no variant, if so."""
    cells = fits["participant"] + "\n" + fits["phase"]
    kept = fits[~cells.isin(cells[(fits["model"] == "hybrid") & only_product_identified(fits)])]
    why_not = "every fit's ω is identified" if len(kept) == len(fits) else ""
    if emptied := sorted(set(fits["phase"]) - set(kept["phase"])):
        why_not = f"no fit's ω is identified in {emptied[0]}"
    return kept.assign(variant=IDENTIFIED_ONLY), why_not


def _estimates(variant: str, fits: pd.DataFrame) -> Iterator[dict[str, object]]:
    for phase, part in fits.groupby("phase", sort=False):
        hybrid = part[part["model"] == "hybrid"]
        informative = estimates(hybrid)
        yield {
            "variant": variant,
            "phase": phase,
            "n": len(hybrid),
            "td_model": td_model_of(fits),
            "best_model": part.groupby("model", sort=False)["bic"].sum().idxmin(),
            "hybrid_bic": hybrid["bic"].mean(),
            **{f"hybrid_{name}": informative[name].mean() for name in ("omega", "theta")},
            "share_theta_at_bound": flagged(hybrid, "at_bound", ["theta"]).mean(),
            "share_omega_unidentified": only_product_identified(hybrid).mean(),
            "r_omega_theta_naive": correlation(informative["omega"], informative["theta"])["r"],
        }
