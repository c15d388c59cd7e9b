"""Fitting whole studies, a few hundred participants at a time so that memory stays flat."""

from collections.abc import Sequence

import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.selection import gather_fits, select_td_model, selected_model
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import TD_MODELS
from wayfit.running.log import with_progress
from wayfit.study.study import Study


def fit_models(
    study: Study,
    method: Method,
    models: Sequence[Model],
    simpler: pd.DataFrame | None = None,
    *,
    thorough: bool = True,
) -> pd.DataFrame:
    """These models' fits, without BIC. List a model after those that it nests, or give their fits as `simpler`."""
    done = []
    for part in with_progress(study.batches(), f"Fitting {', '.join(model.name for model in models)}"):
        choices = find_choices(part, method)
        fits = [] if simpler is None else [simpler[simpler["participant"].isin(part.participants)]]
        for model in models:
            nested = pd.concat(fits) if fits and model.nests else None
            fits.append(fit_model(model, choices, nested, thorough=thorough))
            done.append(fits[-1])
    return pd.concat(done, ignore_index=True)


def fit_study(study: Study, method: Method, extra_models: Sequence[str] = ()) -> pd.DataFrame:
    """The whole chain in one process: the TD models and the map, then the hybrid, then the rivals."""
    first = fit_models(study, method, [find_model(name, method) for name in (*TD_MODELS, "model_based")])
    selected = selected_model(select_td_model(gather_fits([first], method.bic_n)))
    later = [find_model(entry, method, selected) for entry in ("hybrid", *extra_models)]
    return gather_fits([first, fit_models(study, method, later, first)], method.bic_n, study.phases)
