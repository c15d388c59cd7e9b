"""The evidence for a model: the probability of everyone's choices under its population."""

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.models.model import Model
from wayfit.population.approximation import Density, approximate
from wayfit.population.design import Design, lay_out
from wayfit.population.scores import Scores
from wayfit.study.study import Study


def weigh_model(study: Study, model: Model, method: Method, seed: int) -> pd.DataFrame:
    """By participant and phase. Each phase has a population of its own, with no groups.

    Someone's share of the log evidence is their log likelihood, less an equal part of what the population costs.
    """
    if model.free_parameters:
        design = lay_out(study, method, None, Statistics())
        parts = [_shares(study, model, method, design.only(phase), seed) for phase in design.phases]
    else:
        parts = [_as_declared(part, model, method) for part in study.batches()]
    table = pd.concat(parts, ignore_index=True)
    order = np.argsort(pd.Index(study.phases).get_indexer(table["phase"]), kind="stable")
    return table.iloc[order].assign(model=model.name, k=len(model.free_parameters))


def _shares(study: Study, model: Model, method: Method, design: Design, seed: int) -> pd.DataFrame:
    found = approximate(Density(study, model, method, design, seed))
    own, n = found.log_likelihoods, len(design.people)
    table = pd.DataFrame({"participant": own.index, "phase": design.phases[0], "log_likelihood": own.array})
    return table.assign(
        log_evidence=own.array + (found.log_evidence - own.sum()) / n, shortfall=found.shortfall / n
    )


def _as_declared(study: Study, model: Model, method: Method) -> pd.DataFrame:
    choices = find_choices(study, method)
    own = -Likelihood(model, choices).nll(Scores(model).parameters(np.zeros((len(choices.table), 1, 0))))[
        :, 0
    ]
    return choices.table[["participant", "phase"]].assign(log_likelihood=own, log_evidence=own, shortfall=0.0)
