"""The paper's findings, with the calibrated verdict beside each that rests on the naive test of r(ω, θ)."""

import pandas as pd

from wayfit.audit.correlation.verdicts import CANNOT_TELL, DIFFERENCE_VERDICTS, LINK_VERDICTS
from wayfit.config.statistics import Statistics
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, paper_phases

_SIGNS = {
    words: sign for verdicts in (LINK_VERDICTS, DIFFERENCE_VERDICTS) for sign, words in verdicts.items()
}
_ADDED = ["observed_calibrated", "p_calibrated", "verdict_calibrated", "power"]


def calibrated_findings(
    findings: pd.DataFrame, correlation: pd.DataFrame, differences: pd.DataFrame, settings: Statistics
) -> pd.DataFrame:
    """The added columns follow `verdict`, and are empty for the other findings."""
    played = paper_phases(correlation["phase"].tolist(), settings)
    rows = {}
    for finding in FINDINGS:
        if finding.kind not in ("correlation", "correlations") or finding.about != ("theta",):
            continue
        if not set(finding.roles) <= set(played):
            rows[finding.name] = {"verdict_calibrated": NOT_APPLICABLE}
            continue
        phases = [played[role] for role in finding.roles]
        if len(phases) == 1:
            test, direction = correlation[correlation["phase"] == phases[0]].iloc[0], 1
        else:
            test = differences[differences[["phase_a", "phase_b"]].isin(phases).all(axis=1)].iloc[0]
            direction = 1 if test["phase_a"] == phases[0] else -1
        observed = verdict = test["verdict"]
        if verdict in _SIGNS:
            sign = direction * _SIGNS[verdict]
            observed, verdict = (
                finding.statement(sign),
                REPRODUCED if sign == finding.sign else NOT_REPRODUCED,
            )
        elif verdict == CANNOT_TELL:
            observed = finding.statement(0)
        rows[finding.name] = dict(
            zip(_ADDED, [observed, test["p_calibrated"], verdict, test["power"]], strict=True)
        )
    added = pd.DataFrame.from_dict(rows, orient="index").reindex(index=findings["finding"], columns=_ADDED)
    split = list(findings.columns).index("verdict") + 1
    return pd.concat(
        [findings.iloc[:, :split], added.set_axis(findings.index), findings.iloc[:, split:]], axis=1
    )
