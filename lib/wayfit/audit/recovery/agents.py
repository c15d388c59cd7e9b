"""Agents with known parameters walk the study's trials, and are fitted like its participants."""

import math
from collections.abc import Sequence
from functools import partial

import pandas as pd

from wayfit.audit.estimates.hierarchical import FEWEST_PARTICIPANTS
from wayfit.audit.estimates.population import Population
from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.recovery.tables import FROM_FITS, FROM_POPULATION
from wayfit.audit.rewalk import tile_study, tile_table, untile_table
from wayfit.audit.tasks import Tables, Task
from wayfit.fitting.study import fit_models
from wayfit.models.model import Model
from wayfit.running.seeds import generator
from wayfit.stats.criteria import bic
from wayfit.stats.fitted import flagged
from wayfit.study.study import Study

HYBRID_AGENTS, RECOVERY_AGENTS = 450, 100  # for the hybrid and for each other model, fitted by that model
CONFUSION_AGENTS = 40  # for each model, fitted by every model
VISITS_PER_TASK = 25_000


def recovery_tasks(fitted: FittedStudy, population: Population | None = None) -> list[Task]:
    """Each agent takes one participant's trials, and that participant's fitted parameters as its truth.

    Fits spread wider than the truth behind them, which flatters recovery. So the hybrid's agents are drawn
    from its `population` instead, where there are enough participants to estimate one.
    """
    tasks: list[Task] = []
    for model in fitted.models.values():
        agents, truth = _cast(fitted, model, CONFUSION_AGENTS)
        tasks += [partial(_confuse, fitted, model, truth, part) for part in agents]
    for model in filter(free_parameters, fitted.models.values()):
        is_hybrid, source = model.name == "hybrid", FROM_FITS
        agents, truth = _cast(fitted, model, HYBRID_AGENTS if is_hybrid else RECOVERY_AGENTS)
        smallest_phase = fitted.fits_of(model.name, fitted.study)["phase"].value_counts().min()
        if is_hybrid and population and smallest_phase >= FEWEST_PARTICIPANTS:
            truth, source = population.draw(model, truth, generator(fitted.seed, "recovery")), FROM_POPULATION
        tasks += [partial(_recover, fitted, model, truth, source, part) for part in agents]
    return tasks


def _cast(fitted: FittedStudy, model: Model, usual: int) -> tuple[list[Study], pd.DataFrame]:
    """Copies of a sample of the participants, in batches, and their fits."""
    wanted = fitted.agents(usual)
    sample = fitted.sample(wanted)
    copies = range(math.ceil(wanted / len(sample.participants)))
    truth = tile_table(fitted.fits_of(model.name, sample), copies)
    return tile_study(sample, copies).batches(VISITS_PER_TASK), truth


def free_parameters(model: Model) -> list[str]:
    return [name for name, (lowest, highest) in model.bounds.items() if lowest < highest]


def true_and_fitted(truth: pd.DataFrame, fits: pd.DataFrame, parameters: Sequence[str]) -> pd.DataFrame:
    """participant, phase, model, parameter, true, fitted, and whether the fit is at_bound or unidentified."""
    keys = ["participant", "phase"]
    both = fits.merge(truth[[*keys, *parameters]], on=keys, suffixes=("", " true"), validate="1:1")
    tables = [
        both[[*keys, "model"]].assign(
            parameter=name,
            true=both[f"{name} true"],
            fitted=both[name],
            **{flag: flagged(both, flag, [name]) for flag in ("at_bound", "unidentified")},
        )
        for name in parameters
    ]
    return pd.concat(tables, ignore_index=True)


def _recover(fitted: FittedStudy, model: Model, truth: pd.DataFrame, source: str, agents: Study) -> Tables:
    walked = fitted.walk(agents, model, truth, f"recovery {model.name}")
    fits = fit_models(walked, fitted.method, [model], thorough=False)
    return {
        "recovered": untile_table(true_and_fitted(truth, fits, free_parameters(model))).assign(truth=source)
    }


def _confuse(fitted: FittedStudy, model: Model, truth: pd.DataFrame, agents: Study) -> Tables:
    walked = fitted.walk(agents, model, truth, f"confusion {model.name}")
    fits = fit_models(walked, fitted.method, list(fitted.models.values()), thorough=False)
    score = bic(fits["nll"], fits["k"], fits[f"n_{fitted.method.bic_n}"])
    return {"confused": fits[["participant", "phase", "model"]].assign(true_model=model.name, bic=score)}
