"""The paper's models refitted: under each other reading of the method, and to fresh simulated cohorts."""

import math
from functools import partial

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.robustness.variants import AS_CONFIGURED, Variant, list_variants
from wayfit.audit.tasks import Tables, Task
from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.fitting.fitted import FittedStudy
from wayfit.fitting.study import fit_chain
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.names import PAPER_MODELS
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import simulate_cohort
from wayfit.tracks.cell_size import read_at_cell_size

COHORTS, FEWEST_COHORTS, USUAL_PARTICIPANTS = 8, 2, 120
CELL_FACTORS = (0.75, 1.5)


def tasks(audited: AuditedStudy) -> list[Task]:
    fitted = audited.fitted
    variants = [
        Variant(AS_CONFIGURED, fitted.method, PAPER_MODELS),
        *list_variants(fitted.study, fitted.method, fitted.td_model),
    ]
    work: list[Task] = [lambda: {"behaviour": measure_behaviour(fitted.study).assign(variant=AS_CONFIGURED)}]
    work += [partial(_vary, fitted, variant) for variant in variants]
    if audited.data and audited.data.cell_size_can_vary:
        work += [partial(_vary_cell_size, fitted, audited.data, factor) for factor in CELL_FACTORS]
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


def _vary_cell_size(fitted: FittedStudy, data: Data, factor: float) -> Tables:
    assert data.arena
    name = f"cell_size: {data.arena.cell_size * factor:g}"
    try:
        study = read_at_cell_size(data, factor)
        study = study.select(pd.Index(study.participants).isin(fitted.study.participants))
        fits = fit_chain(study, fitted.method).fits
    except InputError:
        return {"variants": pd.DataFrame({"variant": [name], "reason": "such cells give no walks to fit"})}
    tables = {"variants": pd.DataFrame({"reason": [""]}), "fits": fits, "behaviour": measure_behaviour(study)}
    return {key: table.assign(variant=name) for key, table in tables.items()}


def _fresh_cohort(audited: AuditedStudy, number: int) -> Tables:
    assert audited.simulation
    study, method = audited.study, audited.fitted.method
    entries = [entry for entry in audited.fitted.extra_models if isinstance(entry, str)]
    seed = int(generator(audited.seed, "fresh cohort", number).integers(2**62))
    fresh = simulate_cohort(
        study.maze,
        study.goals,
        audited.simulation,
        method,
        seed,
        entries,
        goals_known=study.goals_known,
    )
    return {
        "fresh_fits": fit_chain(fresh.study, method).fits,
        "fresh_behaviour": measure_behaviour(fresh.study),
    }
