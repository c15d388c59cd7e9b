"""How well the estimates and intervals do, on cohorts drawn from the study's own population."""

import math

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from wayfit.audit.estimates.hierarchical import fit_hierarchy
from wayfit.audit.estimates.intervals import holds_truth, profile_intervals
from wayfit.audit.estimates.population import Population
from wayfit.audit.fitted_study import FittedStudy
from wayfit.fitting.study import fit_models
from wayfit.running.seeds import generator
from wayfit.stats.fitted import in_phase_order
from wayfit.study.study import Study

AGENTS, MOST_COHORTS = 450, 20
POOR_COVERAGE = 0.9
KEYS = ["participant", "phase", "parameter"]
ESTIMATORS = ["plain", "hierarchical", "group_mean", "hierarchical_group_mean"]
COLUMNS = [
    "cohort",
    *KEYS,
    "true",
    "plain",
    "hierarchical",
    "low",
    "high",
    "share_of_range",
    "holds_same_learning",
]


def try_estimates(
    fitted: FittedStudy, population: Population | None, shard: int = 0, shards: int = 1
) -> pd.DataFrame:
    """One shard's cohorts: each agent's true values, estimates and intervals. Each cohort learns its own prior."""
    if population is None:
        return pd.DataFrame(columns=COLUMNS)
    study = fitted.sample(math.ceil(AGENTS * max(fitted.effort, 1)))
    model, method, tables = fitted.models["hybrid"], fitted.method, []
    cohorts = min(fitted.copies(AGENTS), math.ceil(MOST_COHORTS * fitted.effort))
    for cohort in range(shard, cohorts, shards):
        purpose = f"estimates {cohort}"
        truth = population.draw(model, fitted.fits_of("hybrid", study), generator(fitted.seed, purpose))
        walked = fitted.walk(study, model, truth, purpose)
        fits = fit_models(walked, method, [model])
        shrunk = fit_hierarchy(
            walked, model, fits, method, generator(fitted.seed, purpose, "draws")
        ).estimates
        table = profile_intervals(walked, model, fits, method).rename(columns={"estimate": "plain"})
        for column, wide in {"true": truth, "hierarchical": shrunk}.items():
            table = table.merge(wide.melt(KEYS[:2], list(population.parameters), KEYS[2], column), on=KEYS)
        coverage = _holds(table).groupby([table["phase"], table["parameter"]]).mean()
        if (
            coverage.min() < POOR_COVERAGE
            and (control := _same_learning(fitted, study, truth, purpose)) is not None
        ):
            table = table.merge(control, how="left", on=KEYS)
        tables.append(table.assign(cohort=cohort).reindex(columns=COLUMNS))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)


def _same_learning(
    fitted: FittedStudy, study: Study, truth: pd.DataFrame, purpose: str
) -> pd.DataFrame | None:
    """The cohort again, with each agent's α and λ the same in every phase, if they were not.

    `carry: replay` learns from all earlier trials with the scored phase's α and λ, so it cannot express an agent
    whose values differ by phase. People's may, so coverage is measured with them, and this shows what that costs.
    """
    model, by_agent = fitted.models["hybrid"], truth.groupby("participant")
    differing = [name for name in model.learning_bounds if by_agent[name].nunique().max() > 1]
    if fitted.method.carry != "replay" or not differing:
        return None
    truth = truth.assign(**{name: by_agent[name].transform("mean") for name in differing})
    walked = fitted.walk(study, model, truth, f"{purpose} same learning")
    held = holds_truth(walked, model, fit_models(walked, fitted.method, [model]), fitted.method, truth)
    return held[KEYS].assign(holds_same_learning=held["holds"].astype(float))


def _holds(agents: pd.DataFrame) -> pd.Series:
    return agents["true"].between(agents["low"], agents["high"])


def error_table(agents: pd.DataFrame) -> pd.DataFrame:
    """Each estimator's root-mean-square error. The group means are those of each cohort's own estimates."""
    cohorts = agents.groupby(["cohort", "phase", "parameter"])
    agents = agents.assign(
        group_mean=cohorts["plain"].transform("mean"),
        hierarchical_group_mean=cohorts["hierarchical"].transform("mean"),
    )
    rows = [
        (*keys, *(np.sqrt(np.square(part[name] - part["true"]).mean()) for name in ESTIMATORS), *_sizes(part))
        for keys, part in agents.groupby(["phase", "parameter"], sort=False)
    ]
    errors = [f"rmse_{name}" for name in ESTIMATORS]
    return pd.DataFrame(rows, columns=["phase", "parameter", *errors, "n_agents", "n_cohorts"])


def coverage_table(agents: pd.DataFrame) -> pd.DataFrame:
    """The share of intervals that hold the true value, with its exact 95% interval.

    The last two columns are for agents who keep one α and λ throughout, tried in cohorts whose coverage was poor.
    """
    rows = []
    for keys, part in agents.groupby(["phase", "parameter"], sort=False):
        covered = binomtest(int(_holds(part).sum()), len(part))
        width, control = part["share_of_range"].median(), part["holds_same_learning"].astype(float)
        rows.append(
            (
                *keys,
                covered.statistic,
                *covered.proportion_ci(),
                width,
                *_sizes(part),
                control.mean(),
                control.count(),
            )
        )
    columns = ["coverage", "ci_low", "ci_high", "median_share_of_range", "n_agents", "n_cohorts"]
    return pd.DataFrame(
        rows, columns=["phase", "parameter", *columns, "coverage_same_learning", "n_same_learning"]
    )


def _sizes(agents: pd.DataFrame) -> tuple[int, int]:
    return len(agents), agents["cohort"].nunique()


def in_study_order(agents: pd.DataFrame, phases: list[str]) -> pd.DataFrame:
    """By phase and then cohort, however the cohorts were shared out."""
    return in_phase_order(agents.sort_values("cohort", kind="stable"), phases)[COLUMNS]
