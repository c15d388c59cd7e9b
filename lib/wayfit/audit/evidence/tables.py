"""The evidence for each strategy, each person's profile, and what is left to explain."""

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.evidence.ceiling import LEARNERS
from wayfit.audit.evidence.forms import TESTED
from wayfit.audit.evidence.simulate import groups_of
from wayfit.audit.evidence.verdicts import COLUMNS, as_tested, judge_strategies
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.fitted import in_phase_order

_WHO = ["participant", "phase"]


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    phases = audited.study.phases
    losses = in_phase_order(pieces["losses"], phases)
    people = pd.concat(
        [as_tested(part) for _, part in losses.groupby("phase", sort=False)], ignore_index=True
    )
    people["gain"] = people["gain"].where(people["informative"] > 0)
    groups = groups_of(audited)
    if audited.participants is not None:  # that table's order gives the groups their colours
        groups = groups.reindex(audited.participants["participant"].unique())
    return {
        "strategy_evidence": evidence_table(losses, groups),
        "strategy_profiles": people[[*_WHO, "strategy", "tested_with", "weight", "gain", "test_choices"]],
        "strategy_ceiling": ceiling_table(in_phase_order(pieces["ceiling"], phases)),
    }


def evidence_table(losses: pd.DataFrame, groups: pd.DataFrame) -> pd.DataFrame:
    """For everyone, where `column` and `group` are empty, and then for each group."""
    subsets = {("", ""): losses}
    for column in groups:
        membership = losses["participant"].map(groups[column])
        for group in groups[column].dropna().unique():
            subsets[str(column), str(group)] = losses[membership == group]
    judged = [
        judge_strategies(people, TESTED).assign(phase=phase, column=column, group=group)
        for (column, group), subset in subsets.items()
        for phase, people in subset.groupby("phase", sort=False)
    ]
    return pd.concat(judged, ignore_index=True)[["phase", "column", "group", *COLUMNS]]


def ceiling_table(people: pd.DataFrame) -> pd.DataFrame:
    """Mean held-out NLL for each choice. `left` is the navigator's above the flexible learner's."""
    by_phase = people.assign(left=people["navigator"] - people["flexible"]).groupby("phase", sort=False)
    table = by_phase[[*LEARNERS, "left"]].mean().astype(float).assign(n=by_phase.size())
    margin = margin_of_mean(by_phase["left"].std().to_numpy(float), table["n"].to_numpy())
    explainable = table["chance"] - table[["navigator", "flexible"]].min(axis=1)
    share = (table["chance"] - table["navigator"]) / explainable.where(explainable > 0)
    limits = {"ci_low": table["left"] - margin, "ci_high": table["left"] + margin}
    return table.assign(**limits, share_explained=share.clip(lower=0)).reset_index()
