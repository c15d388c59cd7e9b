import numpy as np
import pytest
from scipy.optimize import minimize
from statsmodels.discrete.conditional_models import ConditionalLogit

from benchmarks.studies import simulated
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.logit import Contrasts, fit_logit, in_blocks, score
from wayfit.fitting.pooled import fit_pooled
from wayfit.models.catalogue import find_model


def choose(weights, n_choices, random):
    """Choices among three doors by each person's weights: the contrasts, and the doors with the one taken first."""
    doors = random.normal(size=(len(weights), n_choices, 3, weights.shape[1]))
    utility = np.matvec(doors, weights[:, None]) + random.gumbel(size=doors.shape[:3])
    doors = np.take_along_axis(doors, np.argsort(-utility)[..., None], axis=2)
    rows = (doors[:, :, 1:] - doors[:, :, :1]).reshape(-1, weights.shape[1])
    return Contrasts(
        in_blocks(rows), np.full(len(rows) // 2, 2), np.arange(len(weights) + 1) * n_choices
    ), doors


@pytest.mark.parametrize("size", [1, 8, 11])
def test_the_score_and_the_fit_are_those_of_statsmodels(size):
    random = np.random.default_rng(size)
    weights = random.normal(0, 0.4, (1, size))
    contrasts, doors = choose(weights, 90, random)
    theirs = ConditionalLogit(np.tile([1, 0, 0], 90), doors.reshape(-1, size), groups=np.arange(270) // 3)
    ours = score(contrasts, weights)
    assert -ours.nll[0] == pytest.approx(theirs.loglike(weights[0]))
    assert ours.nll[0] == pytest.approx(contrasts.surprise(contrasts.logits(weights)).sum())
    assert -ours.gradient[0] == pytest.approx(theirs.score(weights[0]))
    assert -ours.hessian[0] == pytest.approx(theirs.hessian(weights[0]), abs=1e-4)
    fitted, _ = fit_logit(contrasts, np.zeros(size), np.full(size, 1e6))
    assert theirs.score(fitted[0]) == pytest.approx(0, abs=1e-3)


def test_pooling_recovers_the_population_and_beats_separate_fits():
    random = np.random.default_rng(1)
    truth = random.normal([1, -0.5, 0], [0.5, 0, 0.3], (300, 3))
    contrasts, _ = choose(truth, 40, random)
    pooled = fit_pooled(contrasts, np.ones(3, bool))
    separate, _ = fit_logit(contrasts, np.zeros(3), np.full(3, 5.0))
    assert pooled.mean == pytest.approx([1, -0.5, 0], abs=0.1)
    assert pooled.sd == pytest.approx([0.5, 0, 0.3], abs=0.1)
    assert np.square(pooled.weights - truth).mean() < 0.6 * np.square(separate - truth).mean()
    assert not fit_pooled(contrasts, np.array([True, False, True]), pooled).weights[:, 1].any()


@pytest.mark.parametrize("carry", ["replay", "reset", "fitted"])
def test_scipy_finds_no_better_navigator(carry):
    method = Method(carry=carry)
    model, choices = find_model("navigator", method), find_choices(simulated(2, 5), method)
    likelihood, fits = Likelihood(model, choices), fit_model(model, choices)
    for problem, fit in fits.iterrows():

        def penalised(weights, problem=problem):
            nll = likelihood.nll(dict(zip(model.bounds, weights, strict=True)), np.array([problem]))
            return nll.item() + weights @ weights / 50

        weights = fit[list(model.bounds)].to_numpy(float)
        assert penalised(weights) == pytest.approx(fit["nll"] + weights @ weights / 50)
        assert penalised(weights) < minimize(penalised, weights + 0.3).fun + 1e-6
