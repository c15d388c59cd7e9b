"""Fit each model to a phase's earlier trials, and score its predictions of the later ones."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import Choices, find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.selection import gather_fits, select_td_model, selected_model
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import TD_MODELS
from wayfit.running.log import with_progress
from wayfit.study.study import NO_GOAL, Study

KEYS = ["participant", "phase"]


def held_out_trials(study: Study) -> np.ndarray:
    """The last third of each participant's scored trials in each phase, rounded down.

    Trials that are left out of a likelihood still teach, so one in the middle would shape the fit to later ones.
    """
    trials = study.trials
    scored = (trials["kind"] != "guided") & (trials["goal"] != NO_GOAL)
    by_phase = scored.groupby([trials[key] for key in KEYS], observed=True)
    total = by_phase.transform("sum")
    return (scored & (by_phase.cumsum() > total - total // 3)).to_numpy()


def predict_held_out(study: Study, method: Method, extra_models: Sequence[str] = ()) -> pd.DataFrame:
    """For each participant, phase and model: the training fit, with test_nll, test_choices and test_chance_nll.

    Those are empty where nothing is held out. `td_model` is the TD model that the training trials select.
    """
    first = _predict(study, method, [find_model(name, method) for name in (*TD_MODELS, "model_based")], None)
    if first.empty:
        return first.assign(td_model="")
    selected = selected_model(select_td_model(gather_fits([first], method.bic_n)))
    later = [find_model(entry, method, selected) for entry in ("hybrid", *extra_models)]
    return pd.concat([first, _predict(study, method, later, first)], ignore_index=True).assign(
        td_model=selected
    )


def _predict(study: Study, method: Method, models: list[Model], simpler: pd.DataFrame | None) -> pd.DataFrame:
    done = []
    for part in with_progress(study.batches(), "Predicting held-out trials"):
        held_out = held_out_trials(part)
        training = find_choices(part, method, ~held_out)
        # Whole phases less their training trials: with `carry: fitted`, the test then carries what training did.
        trained = training.problem_of_trial >= 0
        whole = find_choices(part, method, trained, training.walks)
        fits = [] if simpler is None else [simpler[simpler["participant"].isin(part.participants)]]
        for model in models:
            fits.append(fit_model(model, training, pd.concat(fits) if fits and model.nests else None))
            done.append(_scored(model, fits[-1], whole))
    return pd.concat(done, ignore_index=True)


def _scored(model: Model, fits: pd.DataFrame, whole: Choices) -> pd.DataFrame:
    parameters = {name: fits[name].to_numpy()[:, None] for name in model.bounds}
    nll = Likelihood(model, whole, fits).nll(parameters)[:, 0] if len(fits) else np.zeros(0)
    choices = whole.table["n_choices"] - fits["n_choices"]
    return fits.assign(
        test_nll=(nll - fits["nll"]).where(choices > 0),
        test_choices=choices,
        test_chance_nll=(whole.table["chance_nll"] - fits["chance_nll"]).where(choices > 0),
    )
