"""Fitting a dataset, and finding again what made its fits."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from wayfit.api.dataset import Dataset, expect_dataset, labelled
from wayfit.config.load import check_section
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fitted import FittedStudy, ModelEntry
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.selection import FIT_KEYS, FIT_STATISTICS, MADE_WITH
from wayfit.fitting.study import fit_chain
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS, RESERVED, model_name, rival_files
from wayfit.models.own.checks import checked
from wayfit.models.own.load import declared_by
from wayfit.models.own.mistakes import Place
from wayfit.models.paper import Paper
from wayfit.study.study import Study

Rival = str | Path | Model | Callable[[Paper], Model]


def fit(
    dataset: Dataset, extra_models: Sequence[Rival] | None = None, method: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """The workflow's fits.csv: the paper's five models and the rivals, for each participant and phase.

    A rival is a built-in name, the path of a model file, a function like a file's `declare`, or a named Model.
    `method` has keys of the config's `method`. Either argument replaces the dataset's own setting whole.
    """
    study = expect_dataset(dataset).study
    settings = method_of(dataset, method)
    rivals = rivals_by_name(dataset.config.extra_models if extra_models is None else extra_models)
    fits = labelled(fit_chain(study, settings, list(rivals.values())).fits, study.simulated)
    dataset.rivals.update(rivals)
    fits.attrs["method"] = settings.model_dump(mode="json")
    return fits


def fitted_study(
    dataset: Dataset, fits: pd.DataFrame, method: Mapping[str, Any] | None = None
) -> FittedStudy:
    """The participants in the fits, with the models that made them. Fits that do not follow from those are refused."""
    study, fits = study_of(dataset, fits), expect_fits(fits)
    # A table that has been saved and read again has lost its `attrs`.
    method = fits.attrs.get("method") if method is None else method
    settings = method_of(dataset, method)
    known = {model_name(entry): entry for entry in dataset.config.extra_models} | dataset.rivals
    rivals = [known.get(name, name) for name in fits["model"].unique() if name not in PAPER_MODELS]
    fitted = FittedStudy(study, settings, fits, rivals)
    choices = find_choices(study.batches()[0], settings)
    for name, model in fitted.models.items():
        own = choices.table[["participant", "phase"]].merge(fitted.fits_of(name), how="left")
        parameters = {parameter: own[[parameter]].to_numpy() for parameter in model.bounds}
        if own["nll"].isna().any() or not np.allclose(
            Likelihood(model, choices, own).nll(parameters)[:, 0], own["nll"], atol=1e-3
        ):
            raise InputError(
                f"The fits of {name} do not follow from this dataset and method. Keep every phase of each "
                "participant, and use the `method` that `fit` was given."
            )
    return fitted


def method_of(dataset: Dataset, keys: Mapping[str, Any] | None) -> Method:
    return dataset.config.method if keys is None else check_section(Method, keys, "`method`")


def study_of(dataset: Dataset, fits: pd.DataFrame) -> Study:
    """The dataset's study, less the participants whose fits were taken out."""
    study, people = expect_dataset(dataset).study, expect_fits(fits)["participant"].unique()
    if strangers := sorted(set(people) - set(study.participants), key=str):
        raise InputError(f"These fits are of another study: the dataset has no participant {strangers[0]!r}.")
    could_have_fits = np.logical_or.reduceat(study.scored_trials, study.first_trial[:-1])
    kept = pd.Index(study.participants).isin(people) | ~could_have_fits
    return study if kept.all() else study.select(kept)


def expect_fits(fits: Any) -> pd.DataFrame:
    if not isinstance(fits, pd.DataFrame) or not {
        *FIT_KEYS,
        *FIT_STATISTICS,
        *MADE_WITH,
        "omega",
        "theta",
    } <= set(fits):
        raise InputError("`fits` should be the DataFrame that `fit` returns, with all of its columns.")
    if missing := [name for name in PAPER_MODELS if name not in set(fits["model"])]:
        raise InputError(f"`fits` lacks {', '.join(missing)}. Keep the rows of the paper's five models.")
    if fits.duplicated(FIT_KEYS).any():
        raise InputError(
            "`fits` has a model twice for one participant and phase. Rename or drop one of the two."
        )
    if len(fits[MADE_WITH].drop_duplicates()) > 1:
        raise InputError(
            "`fits` mixes fits whose `td_model` or `bic_n` differ. Fit everyone in one call of `fit`."
        )
    return fits.reset_index(drop=True)


def rivals_by_name(rivals: Sequence[Rival]) -> dict[str, ModelEntry]:
    if isinstance(rivals, str) or not isinstance(rivals, Sequence):
        raise InputError('`extra_models` should be a list, such as ["successor", "mine.py"].')
    entries = [os.fspath(rival) for rival in rivals if isinstance(rival, str | Path)]
    named: dict[str, ModelEntry] = dict(zip(rival_files(entries), entries, strict=True))
    for rival in (rival for rival in rivals if not isinstance(rival, str | Path)):
        named[_unused_name(rival, [*RESERVED, *named])] = partial(_declare, rival)
    return named


def _declare(rival: Any, paper: Paper) -> Model:
    if isinstance(rival, Model):
        return checked(rival, Place(f"the model {rival.name}", 0))
    return declared_by(rival.__name__, rival, paper)


def _unused_name(rival: Any, taken: list[str]) -> str:
    if not isinstance(rival, Model | FunctionType):
        raise InputError(
            f"`extra_models` has a {type(rival).__name__}. Each entry should be a built-in model's name, the "
            "path of a .py file, a function that takes `paper` and returns a Model, or a Model."
        )
    name = rival.name if isinstance(rival, Model) else rival.__name__
    if name in taken or not (isinstance(name, str) and name.replace("-", "_").isidentifier()):
        raise InputError(
            f"A model in `extra_models` is called {name!r}, but needs a name of its own. A function gives its "
            'name to its model, and a Model takes one by `dataclasses.replace(model, name="mine")`.'
        )
    return name
