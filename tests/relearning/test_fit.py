from functools import partial

import numpy as np
import pandas as pd
import pytest

from tests.relearning.reference import grid_minimum, reference_nll
from wayfit.companions.fits import beside_truth, cohort_like
from wayfit.config.relearning import Bandit, Relearning, Reset
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.learners import Session, choice_nll
from wayfit.relearning.parameters import PARAMETERS
from wayfit.relearning.simulate import play, play_like, simulate_choices
from wayfit.relearning.trials import read_choices


def test_a_likelihood_by_hand():
    # The chosen option leads by 0, 0.6 and 0.84. Then that fails, and it falls to 0.84 - 0.9 × 1.84.
    session = Session(np.zeros(4, int), np.array([0, 0, 0, 1]), np.array([1.0, 1, -1, 1]))
    expected = np.log1p(np.exp(-2 * np.array([0, 0.6, 0.84, 0.816]))).sum()
    parameters = {"alpha": 0.6, "alpha_reset": 0.9, "beta": 2}
    assert choice_nll(session, "switched", parameters, Reset()) == pytest.approx(expected)


@pytest.mark.parametrize("model", PARAMETERS)
def test_likelihoods_match_the_equations_with_cues_and_missing_feedback(model):
    rng = np.random.default_rng(1)
    for _ in range(10):
        rewards = rng.choice([1, 1, 1, -1, 0, 0.3, np.nan], 80)
        trials = pd.DataFrame(
            {"cue": rng.choice(["a", "b"], 80), "side": rng.integers(2, size=80), "scaled_reward": rewards}
        )
        alpha, second, beta = rng.random(3) * [1, 1, 20]
        parameters = {"alpha": alpha, "alpha_reset": second, "eta": second, "beta": beta}
        expected = reference_nll(trials, model, alpha, second, beta)
        assert choice_nll(Session.of(trials), model, parameters, Reset()) == pytest.approx(expected)


def assert_optimal(trials):
    fits = fit_learners(trials, Reset())
    for fit in fits.itertuples():
        steps = {"constant": 1000, "switched": 200, "pearce_hall": 50}[fit.model]
        assert (
            fit.nll <= grid_minimum(trials[trials["participant"] == fit.participant], fit.model, steps) + 0.01
        )
    nll = fits.pivot(index="participant", columns="model", values="nll")
    assert nll.le(nll["constant"] + 1e-6, axis=0).all(axis=None)
    assert fits["bic"].to_numpy() == pytest.approx(2 * fits["nll"] + fits["k"] * np.log(fits["n"]))


def test_simulated_fits_are_no_worse_than_a_denser_grid():
    assert_optimal(simulate_choices(Bandit(participants=3, trials=100), Reset(), 1)[0])


def test_real_fits_are_no_worse_than_a_denser_grid(real_data):
    trials, quality = read_choices(real_data / "reversal" / "trials.csv", Relearning())
    assert (trials["participant"].nunique(), len(trials), quality["trials"].sum()) == (22, 3497, 23)
    assert_optimal(trials[trials["participant"].isin(["s01", "s02", "s03"])])


@pytest.mark.parametrize(
    ("model", "truth"),
    [
        ("constant", {"alpha": 0.4, "beta": 3}),
        ("switched", {"alpha": 0.1, "alpha_reset": 0.9, "beta": 3}),
        ("pearce_hall", {"alpha": 0.5, "eta": 0.6, "beta": 3}),
    ],
)
def test_a_long_session_gives_back_the_model_and_its_parameters(model, truth):
    # Fairly sure rewards: with 80%, `switched` is nearly always in a reset, and so looks like `constant`.
    task, rng = Bandit(reward_probability=0.9), np.random.default_rng(1)
    trials = play(model, truth, np.zeros(3000, int), (-1, 1), task, Reset(), rng).assign(participant="a")
    best = fit_learners(trials, Reset()).sort_values("bic").iloc[0]
    assert best["model"] == model
    assert best["nll"] <= choice_nll(Session.of(trials), model, truth, Reset())
    assert best[list(truth)].to_dict() == pytest.approx(truth, rel=0.25, abs=0.08)


def test_recovery_keeps_each_refit_beside_its_own_truth():
    trials = simulate_choices(Bandit(participants=2, trials=2000), Reset(), 1)[0]
    fits = pd.DataFrame(
        {"participant": ["sim001", "sim002"], "model": "constant", "alpha": [0.1, 0.8], "beta": [5, 2]}
    )
    again = partial(play_like, task=Bandit(), reset=Reset())
    simulated, truth = cohort_like(trials, fits, PARAMETERS, again, count=2, seed=1)
    refits = beside_truth(fit_learners(simulated, Reset()), truth).query("model == 'constant'")
    assert sorted(refits["true_alpha"]) == [0.1, 0.8]
    assert refits["alpha"].to_numpy() == pytest.approx(refits["true_alpha"].to_numpy(), abs=0.1)
