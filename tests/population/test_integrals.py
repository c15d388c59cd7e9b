"""The integrals and gradients under the population model, against brute force."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import logsumexp, softmax

from benchmarks.studies import simulated
from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.models.catalogue import find_model
from wayfit.population.approximation import Density, approximate
from wayfit.population.design import lay_out
from wayfit.population.estimates import spread_of
from wayfit.population.gaussians import Moments, divergence, other_form
from wayfit.population.individuals import find_individuals, reliability_table
from wayfit.population.sampling import DRAWS, Posterior
from wayfit.study.participants import in_long_form
from wayfit.study.study import Study

METHOD = Method()


def density_of(study, name, phase=None):
    design = lay_out(study, METHOD, None, Statistics())
    return Density(study, find_model(name, METHOD), METHOD, design.only(phase) if phase else design, seed=1)


@pytest.fixture(scope="module")
def study():
    return simulated(6, seed=3)


def log_likelihoods_on(study, scores):
    """Of the model-based model, by participant, phase and score."""
    likelihood = Likelihood(find_model("model_based", METHOD), find_choices(study, METHOD))
    return -likelihood.nll({"theta": 1 + 14 * stats.norm.cdf(scores)}).reshape(-1, 2, len(scores))


@pytest.mark.parametrize(("count", "size"), [(1, 5), (8, 5), (13, 5), (3, 70)])
def test_matrices_are_inverted_as_numpy_does(count, size):
    random = np.random.default_rng(count)
    roots, vectors = random.normal(size=(count, size, 2 * size)), random.normal(size=(count, size))
    matrices = roots @ roots.mT
    solved, inverse, half = other_form(vectors, matrices)
    np.testing.assert_allclose(inverse, np.linalg.inv(matrices))
    np.testing.assert_allclose(2 * half, (vectors * solved).sum(axis=1) - np.linalg.slogdet(matrices)[1])
    assert np.isnan(other_form(vectors, -matrices)[2]).all()


def test_the_divergence_is_the_mean_log_ratio_of_the_densities():
    random = np.random.default_rng(0)
    new, old = (
        stats.multivariate_normal(random.normal(size=3), np.cov(random.normal(size=(3, 12))))
        for _ in range(2)
    )
    draws = new.rvs(200_000, random)
    found = divergence(*(Moments(each.mean[None], each.cov[None]) for each in (new, old)))
    assert found.item() == pytest.approx(np.mean(new.logpdf(draws) - old.logpdf(draws)), rel=0.01)


@pytest.mark.parametrize("spread", [0.1, 2.0])
def test_strategies_in_single_precision_have_the_exact_likelihood(study, spread):
    (block,) = density_of(study, "navigator").blocks
    scores = np.random.default_rng(0).normal(0, spread, (len(block.cells), 37, block.scores.size))
    exact = Likelihood(block.scores.model, find_choices(study, METHOD)).nll(block.scores.parameters(scores))
    np.testing.assert_allclose(-block.log_likelihood(scores), exact, rtol=1e-5)


@pytest.mark.parametrize("name", ["td_lambda", "explorer"])
def test_a_large_studys_short_cuts_find_the_same_population(name, monkeypatch):
    study = simulated(24, seed=4)
    plain = approximate(density_of(study, name, "random"))
    monkeypatch.setattr("wayfit.population.approximation.USUAL_STUDY", 6)
    monkeypatch.setattr(Study, "batches", lambda self: [self.part(at, at + 6) for at in range(0, 24, 6)])
    quick = approximate(density_of(study, name, "random"))
    assert quick.log_evidence == pytest.approx(plain.log_evidence, abs=1)
    assert np.abs(np.linalg.solve(plain.axes, quick.centre - plain.centre)).max() < 0.5


def test_peoples_estimates_and_their_reliability_are_those_of_a_grid(study):
    people = pd.DataFrame({"participant": study.participants, "group": list("aabbbb")})
    design = lay_out(study, METHOD, in_long_form(people), Statistics(groups=["group"])).only("fixed")
    density = Density(study, find_model("model_based", METHOD), METHOD, design, seed=1)
    start = approximate(density)
    points = start.centre + np.random.default_rng(0).normal(size=(DRAWS, len(start.centre))) @ start.axes.T
    for _ in range(4):
        density.redraw(start.centre, 2, memory=1)
        density.blocks[0].keep()
    posterior = Posterior(density, points, 0 * points, effective=0)
    scores = np.linspace(-6, 6, 3001)
    mean, sd = (part[..., 0] for part in posterior.shapes.of(design.between))
    weights = softmax(log_likelihoods_on(study, scores)[:, 0] + stats.norm.logpdf(scores, mean, sd), axis=-1)
    theta = 1 + 14 * stats.norm.cdf(scores)
    means = weights @ theta
    variances = weights @ theta**2 - means**2
    captured = (2 * means[:, :2].var(axis=1) + 4 * means[:, 2:].var(axis=1)) / 4

    individuals = find_individuals(posterior)
    np.testing.assert_allclose(individuals.means[:, 0], means.mean(axis=0), rtol=0.002)
    np.testing.assert_allclose(
        individuals.sds[:, 0] ** 2, variances.mean(axis=0) + means.var(axis=0), rtol=0.02
    )
    assert reliability_table(posterior, individuals)["estimate"].item() == pytest.approx(
        np.mean(captured / (captured + variances.mean(axis=1))), abs=0.005
    )


def test_two_phases_are_integrated_as_on_a_grid(study):
    density = density_of(study, "model_based")
    centre = approximate(density).centre
    density.redraw(centre, 4, memory=0)
    # Away from where the clouds were aimed, with a high stability.
    point = centre + np.array([0.1, -0.1, 0.3, 0.2, 1.0])
    shape = density.hierarchy.shape(point)
    mean, sd = (part.ravel() for part in shape.of(np.ones((1, 1))))
    grid = np.linspace(-3, 3, 601)
    population = stats.multivariate_normal(mean, shape.correlation.reshape(2, 2) * np.outer(sd, sd))
    prior, own = (
        population.logpdf(np.stack(np.meshgrid(grid, grid, indexing="ij"), axis=-1)),
        log_likelihoods_on(study, grid),
    )
    exact = logsumexp(prior + own[:, 0, :, None] + own[:, 1, None], axis=(1, 2)) + 2 * np.log(0.01)
    np.testing.assert_allclose(density(point)[2][0].log_likelihood, exact, atol=0.02)


def test_the_evidence_is_that_of_a_grid_over_the_mean_and_sd(study):
    found = approximate(density_of(study, "model_based", "random"))
    grid, mean, log_sd = np.linspace(-4, 4, 801), np.linspace(-2, 2, 201)[:, None], np.linspace(-3, 2, 51)
    own = log_likelihoods_on(study, grid)[:, 1]
    people = stats.norm.pdf(grid, mean[..., None], 0.45 * np.exp(log_sd)[:, None]) * 0.01
    highest = own.max(axis=1)
    with np.errstate(divide="ignore"):
        together = np.log(people @ np.exp(own.T - highest)).sum(axis=-1) + highest.sum()
    prior = stats.norm.logpdf(mean) + stats.norm.logpdf(log_sd, 0, 0.55) + np.log(0.02 * 0.1)
    assert found.log_evidence == pytest.approx(logsumexp(together + prior), abs=0.4)


def test_a_search_that_never_settles_owns_up_to_the_evidence_that_it_lost(study, monkeypatch):
    density, redraws = density_of(study, "model_based", "random"), []
    redraw, evaluate = density.redraw, Density.__call__
    density.redraw = lambda *given, **named: redraws.append(0) or redraw(*given, **named)

    def unsteady(self, point):
        height, slope, integrals = evaluate(self, point)
        return height - 1000 * len(redraws), slope + np.array([0, 10]) * (-1) ** len(redraws), integrals

    monkeypatch.setattr(Density, "__call__", unsteady)
    assert approximate(density).shortfall == pytest.approx(5000, abs=20)


def test_the_gradient_is_the_slope_of_the_height(study):
    density = density_of(study, "hybrid")
    start = approximate(density)
    density.redraw(start.centre, 1, memory=0)
    slope = density(start.centre)[1] @ start.axes
    rises = [
        density(start.centre + 0.05 * way)[0] - density(start.centre - 0.05 * way)[0] for way in start.axes.T
    ]
    np.testing.assert_allclose(np.array(rises) / 0.1, slope, atol=0.03)


def test_means_and_covariances_on_the_own_scale_are_those_of_a_large_sample(study):
    density, random = density_of(study, "hybrid"), np.random.default_rng(0)
    point = random.normal(size=density.hierarchy.size)
    shape = density.hierarchy.shape(point)
    mean, sd = (part.ravel() for part in shape.of(np.ones((1, 1))))
    unit = stats.norm.cdf(
        random.multivariate_normal(mean, shape.correlation.reshape(8, 8) * np.outer(sd, sd), 400_000)
    )
    sample = np.array([(1 + 14 * unit[:, 2]) * unit[:, 3], unit[:, 7]])
    posterior = Posterior(density, point[None], point[None], np.inf)
    means, covariances = spread_of(posterior, np.ones((1, 1)), [("map_weight", 0), ("omega", 1)])
    np.testing.assert_allclose(means[0, 0], sample.mean(axis=1), rtol=0.005)
    np.testing.assert_allclose(covariances[0, 0], np.cov(sample), rtol=0.02, atol=0.002)


def test_chains_that_disagree_have_not_converged(study):
    density = density_of(study, "model_based")
    points = np.random.default_rng(0).normal(size=(4 * DRAWS, density.hierarchy.size))
    assert Posterior(density, points, -points, 100).converged
    assert not Posterior(density, points, -points, effective=2).converged
    points[:DRAWS, 0] += 2
    assert not Posterior(density, points, -points, 100).converged


def test_earlier_phases_are_replayed_only_where_they_interleave(study):
    blocks = [{"name": name, "trials": 3} for name in "aba"]
    assert density_of(simulated(5, 1, "wide", phases=blocks), "td0").replays
    assert not density_of(study, "td0").replays


def test_what_one_phase_taught_is_judged_by_the_next(study):
    """Against a likelihood that carries one setting of the first phase at a time."""
    [block] = density_of(study, "hybrid").blocks
    random, model = np.random.default_rng(0), block.scores.model
    block.carried, scores = random.normal(size=(12, 4)), random.normal(size=(12, 3, 4))
    added = block.with_sequel(scores) - block.log_likelihood(scores)
    choices = find_choices(study, Method(carry="fitted"))
    for point in range(3):
        both = block.carried.copy()
        both[::2] = scores[::2, point]
        fits = pd.DataFrame(block.scores.parameters(both))
        nll = Likelihood(model, choices, fits).nll({name: fits[[name]].to_numpy() for name in fits})
        np.testing.assert_allclose(added[::2, point], -nll[1::2, 0])
    assert not added[1::2].any()
