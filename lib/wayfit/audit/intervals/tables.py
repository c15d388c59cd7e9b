"""The participants' intervals, and how often such intervals hold the truth."""

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.shares import share_interval
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.fitted import in_phase_order

_CELL = ["phase", "parameter"]


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    intervals, held = pieces["intervals"], in_phase_order(pieces["held"], audited.study.phases)
    return {"intervals": intervals, "interval_coverage": coverage_table(held, intervals)}


def coverage_table(held: pd.DataFrame, intervals: pd.DataFrame) -> pd.DataFrame:
    """The share of agents whose interval holds the true value, beside the width of the participants' own.

    The columns on the same learning are for agents who keep one α and λ throughout, tried where coverage was poor.
    """
    cells = held.astype({"holds": float}).groupby(_CELL, sort=False)
    table = cells.agg(
        coverage=("holds", "mean"),
        n_agents=("holds", "size"),
        n_cohorts=("cohort", "nunique"),
        coverage_same_learning=("holds_same_learning", "mean"),
        n_same_learning=("holds_same_learning", "count"),
        truth=("truth", "first"),
    )
    low, high = share_interval(cells["holds"].sum(), table["n_agents"])
    table.insert(1, "ci_low", low)
    table.insert(2, "ci_high", high)
    table.insert(3, "median_share_of_range", intervals.groupby(_CELL)["share_of_range"].median())
    return table.reset_index()
