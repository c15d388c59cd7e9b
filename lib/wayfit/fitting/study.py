"""Fitting whole studies, a few hundred participants at a time so that memory stays flat."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import as_table, fit_columns
from wayfit.fitting.fitted import FittedStudy, ModelEntry, declare_models
from wayfit.fitting.selection import gather_fits, td_model_of
from wayfit.models.model import Model
from wayfit.models.names import TD_MODELS
from wayfit.running.log import with_progress
from wayfit.study.study import Study

PARENTS = (*TD_MODELS, "model_based")
# Which trials of a part of the study count in the likelihood. The others still teach.
Scored = Callable[[Study], np.ndarray]


def fit_chain(
    study: Study,
    method: Method,
    extra_models: Sequence[ModelEntry] = (),
    *,
    known: pd.DataFrame | None = None,
    scored: Scored | None = None,
) -> FittedStudy:
    """The paper's chain: fit the TD models and the map, select a TD model, then fit the hybrid and the rivals.

    `known` has gathered fits that hold under this method too. They are kept, unless they rest on another TD model.
    """
    done = [] if known is None else [known[known["model"].isin(PARENTS)]]

    def fit_the_rest(entries: Sequence[ModelEntry], td_model: str) -> pd.DataFrame:
        kept = {name for fits in done for name in fits["model"].unique()}
        declared = declare_models(entries, study, method, td_model)
        if models := [model for model in declared if model.name not in kept]:
            done.append(fit_models(study, method, models, pd.concat(done) if done else None, scored=scored))
        return gather_fits(done, method.bic_n, study.phases)

    td_model = td_model_of(fit_the_rest(PARENTS, TD_MODELS[-1]))
    if known is not None:
        done.append(known[~known["model"].isin(PARENTS) & (known["td_model"] == td_model)])
    return FittedStudy(study, method, fit_the_rest(("hybrid", *extra_models), td_model), extra_models)


def fit_models(
    study: Study,
    method: Method,
    models: Sequence[Model],
    simpler: pd.DataFrame | None = None,
    *,
    scored: Scored | None = None,
    thorough: bool = True,
) -> pd.DataFrame:
    """These models' fits, without BIC. List a model after those that it nests, or give their fits as `simpler`."""
    done = []
    for part in with_progress(study.batches(), f"Fitting {', '.join(model.name for model in models)}"):
        choices = find_choices(part, method, scored(part) if scored else None)
        fits = [] if simpler is None else [simpler[simpler["participant"].isin(part.participants)]]
        for model in models:
            fits.append(fit_columns(model, choices, fits, thorough=thorough))
            done.append(fits[-1])
    return as_table(done)
