"""Fit each model to a phase's earlier trials, and score its predictions of the later ones."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import Choices, find_choices
from wayfit.fitting.contrasts import contrasts_of
from wayfit.fitting.fitted import ModelEntry
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.pooled import fit_pooled
from wayfit.fitting.study import fit_chain
from wayfit.models.model import Model
from wayfit.study.study import Study

_WHO = ["participant", "phase"]
COLUMNS = [*_WHO, "model", "td_model", "pooled", "test_choices", "test_nll", "test_chance_nll"]


def held_out_trials(study: Study) -> np.ndarray:
    """The last third of each participant's scored trials in each phase, rounded down.

    Trials that are left out of a likelihood still teach, so one in the middle would shape the fit to later ones.
    """
    scored = pd.Series(study.scored_trials)
    by_phase = scored.groupby([study.trials[key] for key in _WHO], observed=True)
    total = by_phase.transform("sum")
    return (scored & (by_phase.cumsum() > total - total // 3)).to_numpy()


def predict_held_out(study: Study, method: Method, extra_models: Sequence[ModelEntry] = ()) -> pd.DataFrame:
    """For each participant, phase and model: the training fit, with test_nll, test_choices and test_chance_nll.

    Those are empty where nothing is held out. `td_model` is the TD model that the training trials select.
    """
    if all(find_choices(part, method, _training_trials(part)).table.empty for part in study.batches()):
        return pd.DataFrame(columns=COLUMNS)
    trained, done = fit_chain(study, method, extra_models, scored=_training_trials), []
    for part in pools(study):
        training = find_choices(part, method, _training_trials(part))
        # Whole phases less their training trials: with `carry: fitted`, the test then carries what training did.
        whole = find_choices(part, method, training.problem_of_trial >= 0, training.walks)
        for name, model in trained.models.items():
            fits = whole.table[_WHO].merge(trained.fits_of(name))
            pooled = model.is_penalised and bool(model.features)
            fits = (_pooled(model, fits, training) if pooled else fits).assign(pooled=pooled)
            done.append(_scored(model, fits, whole))
    return pd.concat(done, ignore_index=True)


def pools(study: Study) -> list[Study]:
    """Runs of participants who share a prior: everyone, or equal parts that are each small enough to hold."""
    count = len(study.batches())
    ends = np.linspace(0, len(study.participants), count + 1).astype(int)
    return [study.part(*span) for span in pairwise(ends)]


def _pooled(model: Model, fits: pd.DataFrame, training: Choices) -> pd.DataFrame:
    """The fits with each phase's weights shrunk together, as a dozen weights are too many for one person's trials."""
    contrasts, fits = contrasts_of(model.features, training), fits.copy()
    for rows in training.table.groupby("phase").indices.values():
        in_phase = contrasts.only(np.isin(contrasts.problem, rows), rows)
        found = fit_pooled(in_phase, np.ones(len(model.features), bool))
        fits.loc[rows, [*model.bounds, "nll"]] = np.column_stack([found.weights, found.score.nll])
    return fits


def _training_trials(study: Study) -> np.ndarray:
    return ~held_out_trials(study)


def _scored(model: Model, fits: pd.DataFrame, whole: Choices) -> pd.DataFrame:
    parameters = {name: fits[name].to_numpy()[:, None] for name in model.bounds}
    nll = Likelihood(model, whole, fits).nll(parameters)[:, 0] if len(fits) else np.zeros(0)
    choices = whole.table["n_choices"] - fits["n_choices"]
    return fits.assign(
        test_nll=(nll - fits["nll"]).where(choices > 0),
        test_choices=choices,
        test_chance_nll=(whole.table["chance_nll"] - fits["chance_nll"]).where(choices > 0),
    )
