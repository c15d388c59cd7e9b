"""How well the estimates and intervals do, on cohorts drawn from the study's own population."""

import math

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from wayfit.audit.estimates.hierarchical import fit_hierarchy
from wayfit.audit.estimates.intervals import profile_intervals
from wayfit.audit.estimates.population import Population
from wayfit.audit.fitted_study import FittedStudy
from wayfit.fitting.study import fit_models
from wayfit.running.seeds import generator

AGENTS, MOST_COHORTS = 450, 20
KEYS = ["participant", "phase", "parameter"]
ESTIMATORS = ["plain", "hierarchical", "group_mean", "hierarchical_group_mean"]
COLUMNS = ["cohort", *KEYS, "true", "plain", "hierarchical", "low", "high", "share_of_range"]


def try_estimates(
    fitted: FittedStudy, population: Population | None, shard: int = 0, shards: int = 1
) -> pd.DataFrame:
    """One shard's cohorts: each agent's true values, estimates and intervals. Each cohort learns its own prior."""
    if population is None:
        return pd.DataFrame(columns=COLUMNS)
    study, model, method, tables = fitted.study, fitted.models["hybrid"], fitted.method, []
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
        tables.append(table.assign(cohort=cohort)[COLUMNS])
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)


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
    """The share of intervals that hold the true value, with its exact 95% interval."""
    rows = []
    for keys, part in agents.groupby(["phase", "parameter"], sort=False):
        covered = binomtest(int(part["true"].between(part["low"], part["high"]).sum()), len(part))
        width = part["share_of_range"].median()
        rows.append((*keys, covered.statistic, *covered.proportion_ci(), width, *_sizes(part)))
    columns = ["coverage", "ci_low", "ci_high", "median_share_of_range", "n_agents", "n_cohorts"]
    return pd.DataFrame(rows, columns=["phase", "parameter", *columns])


def _sizes(agents: pd.DataFrame) -> tuple[int, int]:
    return len(agents), agents["cohort"].nunique()


def in_study_order(agents: pd.DataFrame, phases: list[str]) -> pd.DataFrame:
    """By phase and then cohort, however the cohorts were shared out."""
    ranked = agents.assign(position=pd.Index(phases).get_indexer(agents["phase"]))
    return ranked.sort_values(["position", "cohort"], kind="stable")[COLUMNS].reset_index(drop=True)
