"""The paper's models refitted: under each other reading of the method, and to fresh simulated cohorts."""

import math
from functools import partial

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.robustness.variants import AS_CONFIGURED, Variant, list_variants
from wayfit.audit.tasks import Tables, Task
from wayfit.fitting.fitted import FittedStudy
from wayfit.fitting.study import fit_chain
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.names import PAPER_MODELS
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import simulate_cohort

COHORTS, FEWEST_COHORTS, USUAL_PARTICIPANTS = 8, 2, 120


def tasks(audited: AuditedStudy) -> list[Task]:
    fitted = audited.fitted
    variants = [
        Variant(AS_CONFIGURED, fitted.method, PAPER_MODELS),
        *list_variants(fitted.study, fitted.method, fitted.td_model),
    ]
    work: list[Task] = [lambda: {"behaviour": measure_behaviour(fitted.study).assign(variant=AS_CONFIGURED)}]
    work += [partial(_vary, fitted, variant) for variant in variants]
    if audited.simulation:
        usual = max(COHORTS * min(USUAL_PARTICIPANTS / audited.simulation.participants, 1), FEWEST_COHORTS)
        work += [
            partial(_fresh_cohort, audited, number) for number in range(math.ceil(usual * audited.effort))
        ]
    return work


def refit(fitted: FittedStudy, variant: Variant) -> pd.DataFrame:
    """The paper's five fits under the variant, with the study's own wherever they would be the same."""
    known = fitted.fits[fitted.fits["model"].isin(variant.unchanged)]
    return fit_chain(fitted.study, variant.method, known=known).fits


def _vary(fitted: FittedStudy, variant: Variant) -> Tables:
    tables = {"variants": pd.DataFrame({"variant": [variant.name], "reason": variant.why_not})}
    return (
        tables if variant.why_not else tables | {"fits": refit(fitted, variant).assign(variant=variant.name)}
    )


def _fresh_cohort(audited: AuditedStudy, number: int) -> Tables:
    assert audited.simulation
    study, method = audited.study, audited.fitted.method
    seed = int(generator(audited.seed, "fresh cohort", number).integers(2**62))
    fresh = simulate_cohort(
        study.maze,
        study.goals,
        audited.simulation,
        method,
        seed,
        audited.fitted.extra_models,
        goals_known=study.goals_known,
    )
    return {
        "fresh_fits": fit_chain(fresh.study, method).fits,
        "fresh_behaviour": measure_behaviour(fresh.study),
    }
