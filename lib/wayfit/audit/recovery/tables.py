"""How well parameters and models were recovered."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.stats.comparison import best_fitted, bic_by_participant
from wayfit.stats.fitted import in_phase_order
from wayfit.stats.guarded import is_constant
from wayfit.stats.wording import counted, listed, model_label, parameter_symbol, r_text, too_few

FEWEST_FOR_R = 5
WELL_RECOVERED = 0.7
FROM_POPULATION, FROM_FITS = "population", "fits"


def recovery_tables(recovered: pd.DataFrame, confused: pd.DataFrame, phases: Sequence[str]) -> Tables:
    recovered = in_phase_order(recovered, phases)
    return {
        "recovery": recovery_table(recovered),
        "recovery_agents": recovered,
        "tradeoffs": tradeoff_table(recovered),
        "confusion": confusion_table(in_phase_order(confused, phases)),
    }


def recovery_table(recovered: pd.DataFrame) -> pd.DataFrame:
    """For each phase, model and parameter: r of true with fitted, the error, and the shares that are flagged."""
    rows = []
    for (phase, model, parameter), part in recovered.groupby(["phase", "model", "parameter"], sort=False):
        error, people = part["fitted"] - part["true"], part["participant"].nunique()
        r = _pearson(part["true"], part["fitted"]) if people >= FEWEST_FOR_R else np.nan
        reason = "the true or the fitted values do not vary" if np.isnan(r) else ""
        rows.append(
            {
                "phase": phase,
                "model": model,
                "parameter": parameter,
                "truth": part["truth"].iloc[0],
                "n_agents": len(part),
            }
            | {"n_participants": people, "r": r, "bias": error.mean(), "rmse": np.sqrt(error.pow(2).mean())}
            | {"true_sd": part["true"].std(), "share_at_bound": part["at_bound"].mean()}
            | {"share_unidentified": part["unidentified"].mean()}
            | {"undefined": too_few(people, FEWEST_FOR_R) if people < FEWEST_FOR_R else reason}
        )
    return pd.DataFrame(rows)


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


def recovery_sentence(recovery: pd.DataFrame, tradeoffs: pd.DataFrame) -> str:
    hybrid, said = recovery[recovery["model"] == "hybrid"], []
    if hybrid.empty:
        return "The hybrid has no free parameter to recover."
    for phase, part in hybrid.groupby("phase", sort=False):
        if (people := part["n_participants"].max()) < FEWEST_FOR_R:
            errors = [f"{parameter_symbol(row.parameter)} {row.rmse:.2f}" for row in part.itertuples()]
            said.append(
                f"In phase {phase}, with {counted(people, 'participant')}, true and fitted values "
                "cannot be correlated; "
                f"the hybrid's root-mean-square errors are {listed(errors)}, taking their fits as the truth."
            )
            continue
        weak = part[~(part["r"] >= WELL_RECOVERED)]
        strong = [parameter_symbol(name) for name in part.drop(weak.index)["parameter"]]
        poor = [
            f"{parameter_symbol(row.parameter)} ({r_text(row.r)}, {row.share_at_bound:.0%} on a bound)"
            for row in weak.itertuples()
        ]
        clauses = [
            *([f"recovers {listed(strong)} (r ≥ {WELL_RECOVERED})"] if strong else []),
            *([f"does poorly on {listed(poor)}"] if poor else []),
        ]
        # Fits spread wider than the truth behind them.
        flattered = " (the agents took the participants' fits, which flatters r)" * (
            FROM_FITS in set(part["truth"])
        )
        said.append(f"In phase {phase}, the hybrid {' but '.join(clauses)}{flattered}.")
    traded = tradeoffs[tradeoffs["model"] == "hybrid"].dropna(subset="r_errors")
    if len(traded):
        worst = traded.loc[traded["r_errors"].abs().idxmax()]
        pair = " and ".join(parameter_symbol(worst[name]) for name in ("parameter_a", "parameter_b"))
        said.append(
            f"The errors in {pair} are the most closely linked ({r_text(worst['r_errors'])} in phase {worst['phase']})."
        )
    return " ".join(said)


def confusion_sentence(confusion: pd.DataFrame) -> str:
    said = []
    for phase, part in confusion.groupby("phase", sort=False):
        right = part[part["true_model"] == part["best_model"]].set_index("true_model")["share"]
        missed = [model_label(str(model)) for model in right.index[right < 0.5]]
        said.append(
            f"In phase {phase}, with {counted(part['n_agents'].max(), 'simulated agent')} of each model, "
            f"BIC picks the true model for {right.mean():.0%} of all, and for "
            f"{right['hybrid']:.0%} of hybrid agents"
            + (f"; it mostly misses {listed(missed)}." if missed else ".")
        )
    return " ".join(said)


def _pearson(x: pd.Series, y: pd.Series) -> float:
    values = np.column_stack([x, y]).astype(float)
    if len(values) < FEWEST_FOR_R or any(map(is_constant, values.T)):
        return np.nan
    return float(np.corrcoef(values.T)[0, 1])
