"""Agents with known parameters walk the study's trials, and are fitted like its participants."""

import math
from collections.abc import Sequence
from functools import partial

import pandas as pd

from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.rewalk import tile_study, tile_table, untile_table
from wayfit.audit.tasks import Tables, Task
from wayfit.fitting.study import fit_models
from wayfit.models.model import Model
from wayfit.stats.criteria import bic
from wayfit.stats.fitted import flagged
from wayfit.study.study import Study

RECOVERY_AGENTS = 200  # for each model, fitted by that model
CONFUSION_AGENTS = 60  # for each model, fitted by every model
VISITS_PER_TASK = 25_000


def recovery_tasks(fitted: FittedStudy) -> list[Task]:
    """Each agent takes one participant's trials, and that participant's fitted parameters as its truth."""
    tasks: list[Task] = []
    for work, usual in ((_confuse, CONFUSION_AGENTS), (_recover, RECOVERY_AGENTS)):
        wanted = fitted.agents(usual)
        sample = fitted.sample(wanted)
        copies = range(math.ceil(wanted / len(sample.participants)))
        agents = tile_study(sample, copies).batches(VISITS_PER_TASK)
        for model in fitted.models.values():
            if work is _confuse or free_parameters(model):
                truth = tile_table(fitted.fits_of(model.name, sample), copies)
                tasks += [partial(work, fitted, model, truth, part) for part in agents]
    return tasks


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


def _recover(fitted: FittedStudy, model: Model, truth: pd.DataFrame, agents: Study) -> Tables:
    walked = fitted.walk(agents, model, truth, f"recovery {model.name}")
    fits = fit_models(walked, fitted.method, [model])
    return {"recovered": untile_table(true_and_fitted(truth, fits, free_parameters(model)))}


def _confuse(fitted: FittedStudy, model: Model, truth: pd.DataFrame, agents: Study) -> Tables:
    walked = fitted.walk(agents, model, truth, f"confusion {model.name}")
    fits = fit_models(walked, fitted.method, list(fitted.models.values()))
    score = bic(fits["nll"], fits["k"], fits[f"n_{fitted.method.bic_n}"])
    return {"confused": fits[["participant", "phase", "model"]].assign(true_model=model.name, bic=score)}
