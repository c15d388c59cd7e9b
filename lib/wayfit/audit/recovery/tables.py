"""How well parameters and models were recovered."""

from itertools import combinations

import numpy as np
import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.comparison import best_fitted, bic_by_participant
from wayfit.stats.fitted import in_phase_order

FEWEST_FOR_R = 5
LEAST_SPREAD = 1e-6  # values closer than this differ only by the optimiser's noise
_CELL = ["phase", "model", "parameter"]
_AGENT_COLUMNS = ["participant", *_CELL, "true", "fitted", "at_bound", "unidentified", "cohort", "truth"]


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    phases = audited.study.phases
    # With every bound fixed, no model has anything to recover.
    recovered = pieces["recovered"] if "recovered" in pieces else pd.DataFrame(columns=_AGENT_COLUMNS)
    recovered = in_phase_order(recovered, phases)
    return {
        "recovery": recovery_table(recovered),
        "recovery_agents": recovered,
        "tradeoffs": tradeoff_table(recovered),
        "confusion": confusion_table(in_phase_order(pieces["confused"], phases)),
    }


def recovery_table(recovered: pd.DataFrame) -> pd.DataFrame:
    """For each phase, model and parameter: r of true with fitted, the error, and the shares that are flagged."""
    error = (recovered["fitted"] - recovered["true"]).astype(float)
    cells = recovered.assign(error=error, square=error**2).groupby(_CELL, sort=False)
    table = cells.agg(
        truth=("truth", "first"),
        n_agents=("true", "size"),
        n_participants=("participant", "nunique"),
        bias=("error", "mean"),
        rmse=("square", "mean"),
        true_sd=("true", "std"),
        share_at_bound=("at_bound", "mean"),
        share_unidentified=("unidentified", "mean"),
    )
    too_few = table["n_participants"] < FEWEST_FOR_R
    r = np.where(too_few, np.nan, [_pearson(part["true"], part["fitted"]) for _, part in cells])
    table.insert(3, "r", r)
    reasons = [f"it needs {FEWEST_FOR_R} participants", "the true or the fitted values do not vary"]
    undefined = np.select([too_few, np.isnan(r)], reasons, "")
    return table.assign(rmse=np.sqrt(table["rmse"]), undefined=undefined).reset_index()


def tradeoff_table(recovered: pd.DataFrame) -> pd.DataFrame:
    """For each pair of parameters, r between their true values, their fitted values, and their errors."""
    rows = []
    for (phase, model), part in recovered.groupby(["phase", "model"], sort=False):
        wide = part.assign(error=part["fitted"] - part["true"]).pivot(
            index=["cohort", "participant"], columns="parameter", values=["true", "fitted", "error"]
        )
        rows += [
            [
                phase,
                model,
                a,
                b,
                len(wide),
                *(_pearson(wide[of, a], wide[of, b]) for of in ("true", "fitted", "error")),
            ]
            for a, b in combinations(pd.unique(part["parameter"]), 2)
        ]
    columns = ["phase", "model", "parameter_a", "parameter_b", "n_agents", "r_true", "r_fitted", "r_errors"]
    return pd.DataFrame(rows, columns=columns)


def confusion_table(confused: pd.DataFrame) -> pd.DataFrame:
    """`share` is of a true model's agents. `share_of_best` is of all the agents that `best_model` fits best."""
    rows = [
        {"phase": phase, "true_model": true, "best_model": best, "n_agents": len(wins), "share": share}
        for (phase, true), part in confused.groupby(["phase", "true_model"], sort=False)
        for wins in [best_fitted(bic_by_participant(part))]
        for best, share in wins.mean().items()
    ]
    table = pd.DataFrame(rows)
    return table.assign(
        share_of_best=table["share"] / table.groupby(["phase", "best_model"])["share"].transform("sum")
    )


def _pearson(x: pd.Series, y: pd.Series) -> float:
    values = np.column_stack([x, y]).astype(float)
    if len(values) < FEWEST_FOR_R or np.ptp(values, axis=0).min() <= LEAST_SPREAD:
        return np.nan
    return float(np.corrcoef(values.T)[0, 1])
