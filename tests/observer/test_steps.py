import numpy as np
import pytest
from scipy import stats

from wayfit.config.observer import World
from wayfit.observer.action import Asymmetric, absolute, act, all_or_nothing, squared
from wayfit.observer.generative import Gaussian, frequencies, measure, mixture, named_prior, uniform
from wayfit.observer.inference import learn_prior, posterior
from wayfit.observer.response import Line, gaussian_responses, grid_responses
from wayfit.observer.theory import ideal_listener

COSTS = [squared, absolute, all_or_nothing, Asymmetric(3)]


def test_the_gaussian_posterior_by_hand():
    belief = posterior(Gaussian(2, 4), 12, noise=3)  # w = 16 / 25
    assert (belief.mean, belief.sd) == pytest.approx((8.4, 2.4))


@pytest.mark.parametrize("cost", COSTS)
def test_the_grid_agrees_with_the_closed_forms(cost):
    rng = np.random.default_rng(1)
    for _ in range(5):
        prior, noise = Gaussian(rng.uniform(-5, 5), rng.uniform(3, 9)), rng.uniform(2, 8)
        x = rng.uniform(-10, 10, 4)
        exact, grid = posterior(prior, x, noise), posterior(prior.on_grid(), x, noise)
        assert grid.mean == pytest.approx(exact.mean, abs=1e-6)
        assert grid.sd == pytest.approx(exact.sd, abs=1e-6)
        assert act(grid, cost) == pytest.approx(act(exact, cost), abs=np.diff(grid.places)[0])


def test_a_uniform_prior_gives_a_truncated_normal():
    belief, exact = posterior(uniform(-15, 15), 13, 4), stats.truncnorm(-7, 0.5, 13, 4)
    expected = [exact.mean(), exact.median(), 13, exact.ppf(0.75)]
    assert [act(belief, cost) for cost in COSTS] == pytest.approx(expected, abs=0.04)


def test_a_mixture_prior_gives_a_mixture_of_posteriors():
    weights = np.array([1, 3]) * stats.norm.pdf(-1, [-10, 10], 5)
    means = 0.36 * -1 + 0.64 * np.array([-10, 10])
    belief = posterior(mixture([Gaussian(-10, 3), Gaussian(10, 3)], [1, 3]), -1, 4)
    assert belief.mean == pytest.approx(np.average(means, weights=weights))


def test_frequencies_weigh_each_place_and_the_mean_may_lie_between():
    belief = posterior(frequencies([0, 10, 10, 10]), 5, 4)
    assert belief.mass == pytest.approx([0.25, 0.75])
    assert [act(belief, cost) for cost in COSTS[:3]] == pytest.approx([7.5, 10, 10])
    assert posterior(frequencies([0, 10]), 1e4, 0.1).mass.tolist() == [0, 1]


def test_any_cost_can_be_minimised():
    def linex(place, answer):  # its best answer is the mean minus half the variance
        return np.exp(answer - place) - (answer - place)

    assert act(Gaussian(np.array([0.0, 5.0]), 1), linex) == pytest.approx([-0.5, 4.5], abs=0.02)


def test_a_learned_prior_approaches_the_true_one():
    assert learn_prior([1, 3, 5]) == Gaussian(3, 2)
    learned = learn_prior(Gaussian(4, 8).sample(20_000, np.random.default_rng(1)))
    assert (learned.mean, learned.sd) == pytest.approx((4, 8), abs=0.2)


def test_the_response_distribution_by_hand_and_on_the_grid():
    stimuli = np.array([-6.0, 12.0])
    line, grid = gaussian_responses(3, 2, 4), grid_responses(Gaussian(2, 4).on_grid(), stimuli, 3)
    assert (*line.centre(stimuli), line.sd) == pytest.approx((-3.12, 8.4, 1.92))
    assert (*grid.mean, *grid.sd) == pytest.approx((-3.12, 8.4, 1.92, 1.92), abs=0.01)


@pytest.mark.parametrize("name", ["mixture", "uniform", "frequencies"])
def test_grid_responses_match_simulated_trials(name):
    prior = named_prior(name, World())
    answers = act(posterior(prior, measure(np.full(3000, 6.0), 4, np.random.default_rng(1)), 4), absolute)
    predicted = grid_responses(prior, 6.0, 4, absolute)
    assert (answers.mean(), answers.std()) == pytest.approx((predicted.mean, predicted.sd), abs=0.3)


def test_lapses_keep_the_density_whole_and_enter_the_moments():
    line, limits = Line(0.8, 1, 2, lapse=0.2), (-30, 50)
    responses = np.linspace(*limits, 8001)
    density = np.exp(-line.nll(np.array([10.0]), responses[:, None], limits))
    mean = np.trapezoid(responses * density, responses)
    variance = np.trapezoid((responses - mean) ** 2 * density, responses)
    assert np.trapezoid(density, responses) == pytest.approx(1)
    assert line.moments(10.0, limits) == pytest.approx((mean, variance))


def test_the_ideal_listener_shrinks_towards_a_gaussian_prior():
    table = ideal_listener(World())["ideal_responses"].query("prior == 'gaussian' and cost == 'squared'")
    assert table["bias"].to_numpy() == pytest.approx(-0.2 * table["stimulus"], abs=1e-6)
    assert table["spread"].to_numpy() == pytest.approx(3.2, abs=1e-4)
