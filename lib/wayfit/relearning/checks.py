"""Verdicts on the five checks, from the simulated animals' measures."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import SIGNIFICANCE

Row = dict[str, Any]

FAR_FEWER = 0.5  # at most this share of the rival's trials
NEAR_CHANCE = 0.05
STILL_THERE = 0.5  # at least this share of the intact error
# Each check's claim, and whether the circuit was wired so that it would hold.
CHECKS = {
    1: ("Relearning takes far fewer trials than with a constant α", False),
    2: ("Without dopamine nothing is learned", True),
    3: ("BLA changes before OFC", True),
    4: ("Without ACC the error is still computed, but the value updates poorly", True),
    5: ("Cutting hippocampus from BLA impairs learning", True),
}
_GROUP = ["task", "rewards", "condition"]


def circuit_tables(animals: pd.DataFrame) -> dict[str, pd.DataFrame]:
    checks = run_checks(animals)
    return {
        "groups": describe_groups(animals),
        "lesions": lesion_effects(animals),
        "checks": checks,
        "verdicts": verdicts(checks),
    }


def describe_groups(animals: pd.DataFrame) -> pd.DataFrame:
    """Each group's trials to relearn, with its 95% interval, and the animals that never did."""
    groups = (
        animals.assign(never=~animals["relearned"], off_task=~animals["on_task_at_change"])
        .groupby(_GROUP, sort=False)
        .agg(
            alpha=("alpha", "first"),
            animals=("animal", "size"),
            never_relearned=("never", "sum"),
            off_task_at_change=("off_task", "sum"),
            correct_in_training=("correct_in_training", "mean"),
            correct_after_change=("correct_after_change", "mean"),
            median=("trials_to_relearn", "median"),
            mean=("trials_to_relearn", "mean"),
            sd=("trials_to_relearn", "std"),
        )
        .reset_index()
    )
    margin = margin_of_mean(groups["sd"].to_numpy(), groups["animals"].to_numpy())
    return groups.assign(ci_low=groups["mean"] - margin, ci_high=groups["mean"] + margin)


def lesion_effects(animals: pd.DataFrame) -> pd.DataFrame:
    """Every other condition against the intact circuit, in learning and in relearning."""
    groups = _groups(animals)
    return pd.DataFrame(
        _contrast(groups, task, rewards, condition, "intact", measure)
        for task, rewards, condition in groups
        if condition != "intact"
        for measure in ("trials_to_learn", "trials_to_relearn")
    )


def run_checks(animals: pd.DataFrame) -> pd.DataFrame:
    """One row for each comparison that a check rests on."""
    groups = _groups(animals)
    rows = [
        {"check": check, "requires": requires, **row, "holds": bool(holds)}
        for task in pd.unique(animals["task"])
        for check, requires, row, holds in _comparisons(groups, task)
    ]
    return pd.DataFrame(rows).sort_values("check", kind="stable", ignore_index=True)


def verdicts(checks: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for check, (claim, assumed) in CHECKS.items():
        own = checks[checks["check"] == check]
        held = int(own["holds"].sum())
        rows.append(
            {
                "check": check,
                "claim": claim,
                "verdict": "holds" if held == len(own) else "holds in part" if held else "fails",
                "held": held,
                "comparisons": len(own),
                "smallest_effect": own["cliffs_delta"].min(),
                "largest_effect": own["cliffs_delta"].max(),
                "follows_from_assumptions": assumed,
            }
        )
    return pd.DataFrame(rows)


def _comparisons(groups: dict[Any, pd.DataFrame], task: str) -> Iterator[tuple[int, str, Row, bool]]:
    for rewards in ("certain", "noisy"):
        for rival in ("constant_low", "constant_high", "constant_tuned"):
            row = _contrast(groups, task, rewards, "intact", rival, "trials_to_relearn")
            far_fewer = row["mean"] <= FAR_FEWER * row["reference_mean"]
            yield 1, "lower, and at most half", row, _is_lower(row) and far_fewer

    row = _contrast(groups, task, "certain", "dopamine", "intact", "correct_in_training")
    yield 2, "lower, and at chance", row, _is_lower(row) and abs(row["mean"] - 0.5) <= NEAR_CHANCE

    intact = groups[task, "certain", "intact"]
    row = {"task": task, "rewards": "certain", "condition": "bla", "reference": "ofc", "measure": "latency"}
    row |= effect(intact["bla_latency"].to_numpy(), intact["ofc_latency"].to_numpy(), paired=True)
    yield 3, "lower", row, _is_lower(row)

    row = _contrast(groups, task, "certain", "acc", "intact", "first_error")
    yield 4, "at least half", row, row["mean"] >= STILL_THERE * row["reference_mean"] > 0
    row = _contrast(groups, task, "certain", "acc", "intact", "ofc_update")
    yield 4, "lower", row, _is_lower(row)

    row = _contrast(groups, task, "certain", "hippocampus_bla", "intact", "trials_to_learn")
    yield 5, "higher", row, row["p"] < SIGNIFICANCE and row["cliffs_delta"] > 0


def effect(values: np.ndarray, reference: np.ndarray, paired: bool = False) -> Row:
    """Cliff's δ = P(higher) − P(lower), and a two-sided test by ranks, which suit counts that were cut short."""
    if paired:
        higher, lower = int((values > reference).sum()), int((values < reference).sum())
        delta = (higher - lower) / len(values)
        p = stats.binomtest(higher, higher + lower).pvalue if higher + lower else 1.0
    elif np.ptp(np.concatenate([values, reference])) == 0:
        delta, p = 0.0, 1.0
    else:
        test = stats.mannwhitneyu(values, reference)
        delta, p = 2 * test.statistic / (len(values) * len(reference)) - 1, test.pvalue
    return {"mean": values.mean(), "reference_mean": reference.mean(), "cliffs_delta": delta, "p": p}


def _groups(animals: pd.DataFrame) -> dict[Any, pd.DataFrame]:
    return dict(iter(animals.groupby(_GROUP, sort=False)))


def _contrast(
    groups: dict[Any, pd.DataFrame], task: str, rewards: str, condition: str, reference: str, measure: str
) -> Row:
    values, others = (groups[task, rewards, name][measure].to_numpy(float) for name in (condition, reference))
    labels = {"task": task, "rewards": rewards, "condition": condition, "reference": reference}
    return labels | {"measure": measure} | effect(values, others)


def _is_lower(row: Row) -> bool:
    return row["p"] < SIGNIFICANCE and row["cliffs_delta"] < 0
