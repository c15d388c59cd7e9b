"""The population's verdict on the published findings about parameters, and its answers beside the paper's."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.population.columns import COLUMNS
from wayfit.population.comparison import compare_populations
from wayfit.population.verdicts import CANNOT_TELL, NOT_A_TEST, WITHHELD
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.published import FINDINGS, NOT_REPRODUCED, REPRODUCED, Finding, paper_phases

NUMBERS = ["estimate", "ci_low", "ci_high", "p"]


def concluded(tables: Mapping[str, pd.DataFrame], settings: Statistics) -> dict[str, pd.DataFrame]:
    """From all models' tables and their `evidence`: those tables, the comparison and the findings."""
    known = tables["means"]["parameter"].unique()
    if tables["diagnostics"]["converged"].all() and (unknown := set(settings.smallest_effects) - set(known)):
        raise InputError(f"`statistics.smallest_effects` has {min(unknown)!r}. Valid: {', '.join(known)}.")
    phases = list(tables["evidence"]["phase"].unique())
    return {name: tables[name] for name in COLUMNS} | {
        "comparison": compare_populations(tables["evidence"]),
        "findings": findings_table(tables["effects"], tables["correlations"], phases, settings),
    }


def findings_table(
    effects: pd.DataFrame, correlations: pd.DataFrame, phases: Sequence[str], settings: Statistics
) -> pd.DataFrame:
    """As in the paper, a verdict takes the published direction and the uncorrected p: these were predicted."""
    played, rows = paper_phases(phases, settings), []
    effects, correlations = (table[table["model"] == "hybrid"] for table in (effects, correlations))
    for finding in FINDINGS:
        if finding.kind in ("phases", "correlation", "correlations") and set(finding.roles) <= set(played):
            found = _evidence(finding, effects, correlations, [played[role] for role in finding.roles])
            about = {"finding": finding.name, "published": finding.statement(finding.sign)}
            rows.append(about | found.reindex(NUMBERS).to_dict() | {"verdict": _verdict(finding, found)})
    return pd.DataFrame(rows, columns=["finding", "published", *NUMBERS, "verdict"])


def _evidence(
    finding: Finding, effects: pd.DataFrame, correlations: pd.DataFrame, phases: list[str]
) -> pd.Series:
    """The row that bears on it, as Fixed less Random. It is empty if there is none."""
    if finding.kind == "phases":
        rows = effects[(effects["parameter"] == finding.about[0]) & (effects["kind"] == "overall")]
        rows = rows[rows["factor"] == "phase"]
        first, second = rows["a"], rows["b"]
    else:
        rows = correlations[
            (correlations["parameter_a"] == "omega") & (correlations["parameter_b"] == finding.about[0])
        ]
        first, second = rows["phase_a"], rows["phase_b"]
    for _, row in rows[(first == phases[0]) & (second == phases[-1])].iterrows():
        return row
    for _, row in rows[(first == phases[-1]) & (second == phases[0])].iterrows():
        row[["estimate", "ci_low", "ci_high"]] = [-row["estimate"], -row["ci_high"], -row["ci_low"]]
        return row
    return pd.Series(dtype=float)


def _verdict(finding: Finding, found: pd.Series) -> str:
    if found.get("verdict", WITHHELD) in (WITHHELD, NOT_A_TEST):
        return found.get("verdict", WITHHELD)
    if found["p"] < SIGNIFICANCE:
        return REPRODUCED if np.sign(found["estimate"]) == finding.sign else NOT_REPRODUCED
    most = found["ci_high"] if finding.sign > 0 else -found["ci_low"]
    return NOT_REPRODUCED if most < found["smallest"] else CANNOT_TELL


def links_beside_fits(fitted: pd.DataFrame, correlations: pd.DataFrame) -> pd.DataFrame:
    """audit/correlation.csv. `fitted` is stats/correlations.csv."""
    naive = fitted.loc[fitted["y"] == "theta", ["phase", "n", "r", "p"]].rename(columns={"p": "p_naive"})
    links = correlations[(correlations["model"] == "hybrid") & (correlations["kind"] == "link")]
    links = links[["phase_a", *NUMBERS, "verdict"]].rename(columns={"phase_a": "phase", "p": "p_calibrated"})
    return naive.merge(links.astype({"phase": str}), how="left", on="phase").fillna({"verdict": WITHHELD})


def hybrid_estimates(participants: pd.DataFrame) -> pd.DataFrame:
    """audit/hierarchical.csv."""
    names = ["alpha", "theta", "lambda", "omega"]
    columns = ["participant", "phase", *names, *(f"{name}_sd" for name in names)]
    return participants[participants["model"] == "hybrid"].reindex(columns=columns)
