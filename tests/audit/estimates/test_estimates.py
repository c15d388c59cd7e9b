from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import approx_fprime
from scipy.special import ndtr, ndtri
from scipy.stats import multivariate_normal

from tests.audit.small_studies import cohort as small_cohort
from wayfit.audit.correlation.calibration import calibrate
from wayfit.audit.correlation.linked_cohorts import LINKS, refit_cohorts
from wayfit.audit.estimates.accuracy import coverage_table, error_table, try_estimates
from wayfit.audit.estimates.hierarchical import fit_hierarchy
from wayfit.audit.estimates.intervals import LIMIT, find_edge, profile_intervals
from wayfit.audit.estimates.marginal import MarginalLikelihood
from wayfit.audit.estimates.population import Population, populations_table, read_populations
from wayfit.audit.estimates.posterior import Draws, Normal, Sampler
from wayfit.audit.estimates_summary import sentences_table, summary_text
from wayfit.audit.figures.estimates import calibration_figure, hierarchical_figure, intervals_figure
from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.rewalk import move_limit, tile_study, tile_table, untile_table
from wayfit.config.load import load_config
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read_maze import read_maze

CONFIG = load_config([Path(__file__).parents[3] / "config.yaml"], {})


@cache
def cohort(participants, random_trials=6):
    fixed, random = CONFIG.simulation.phases
    phases = [fixed, random.model_copy(update={"trials": random_trials})]
    simulation = CONFIG.simulation.model_copy(update={"participants": participants, "phases": phases})
    return simulate_cohort(*read_maze(CONFIG.data), simulation, CONFIG.method, seed=1)


def fit(study, td_model="td_lambda", **method):
    method = Method(**method)
    fits = fit_models(study, method, [find_model("hybrid", method, td_model)])
    return FittedStudy(study, fits, method, td_model, effort=0.01, max_moves=200)


def hierarchy(fitted, links=LINKS):
    random = np.random.default_rng(0)
    return fit_hierarchy(fitted.study, fitted.models["hybrid"], fitted.fits, fitted.method, random, links)


@pytest.fixture(scope="module")
def paper():
    fitted = fit(cohort(114, 72).study)
    return fitted, hierarchy(fitted, [0.0, 0.4])


def test_hierarchical_estimates_beat_plain_fits_and_the_mean_in_fixed(paper):
    fitted, found = paper
    truth, plain, shrunk = (
        table[table["phase"] == "fixed"].set_index("participant")[["omega", "theta"]]
        for table in (cohort(114, 72).truth, fitted.fits, found.estimates)
    )
    plain_error, error = (np.sqrt(((values - truth) ** 2).mean()) for values in (plain, shrunk))
    assert error["theta"] < plain_error["theta"] / 2
    assert error["omega"] < plain_error["omega"] * 0.75
    assert (error < truth.std(ddof=0)).all()


def test_drawn_people_have_the_imposed_link_and_keep_their_learning_rate(paper):
    fitted, found = paper
    cells = pd.MultiIndex.from_product([range(20_000), ["fixed", "random"]], names=["participant", "phase"])
    populations = read_populations(populations_table(found.populations))
    for link in (0.0, 0.4):
        assert (populations[link].covariance == found.populations[link].covariance).all()
        drawn = populations[link].draw(
            fitted.models["hybrid"], cells.to_frame(index=False), np.random.default_rng(1)
        )
        r = drawn.pivot(index="participant", columns="phase").corr()
        for phase in ("fixed", "random"):
            assert r.loc[("omega", phase), ("theta", phase)] == pytest.approx(link, abs=0.03)
        # These agents keep α, and draw ω afresh.
        assert r.loc[("alpha", "fixed"), ("alpha", "random")] > 0.5
        assert abs(r.loc[("omega", "fixed"), ("omega", "random")]) < 0.3


class NoisyScores:
    """A likelihood under which the marginal likelihood is known: scores seen through normal noise."""

    model = find_model("hybrid", Method(bounds={"theta": (0, 1), "alpha": (1, 1), "lambda": (1, 1)}))
    seen = np.random.default_rng(0).multivariate_normal([0.3, -0.2], [[0.5, 0.2], [0.2, 0.4]], 300)
    noise = 0.15

    def nll(self, parameters, problems):
        scores = ndtri(np.stack([parameters["omega"], parameters["theta"]], axis=-1))
        return np.square(scores - self.seen[problems, None]).sum(axis=-1) / (2 * self.noise)


def test_the_marginal_likelihood_finds_the_closed_form_answer():
    known, prior = NoisyScores(), Normal(np.zeros(2), np.eye(2))
    random, draws = np.random.default_rng(1), [Draws(200), Draws(100)]
    for batch, problems in zip(draws, np.split(np.arange(300), [200]), strict=True):
        batch.add(Sampler(known, problems, random), prior, 128)
        batch.refine(Sampler(known, problems, random), prior, 256)
    marginal = MarginalLikelihood(draws, 2)
    found = marginal.fit(prior)
    assert found.mean == pytest.approx(known.seen.mean(axis=0), abs=0.01)
    assert found.covariance == pytest.approx(np.cov(known.seen.T) - known.noise * np.eye(2), abs=0.02)
    assert marginal.fit(found, link=0.0).covariance[0, 1] == 0
    marginal = MarginalLikelihood(draws, 2, anchor=np.array([np.nan, 0.4, np.nan, -0.1]))
    point = np.array([0.1, 0.2, -0.5, -0.3, 0.7])
    assert marginal.loss(point)[1] == pytest.approx(
        approx_fprime(point, lambda x: marginal.loss(x)[0]), abs=1e-5
    )


@pytest.mark.parametrize("at_once", [128, 5])
def test_posterior_means_match_a_grid(at_once, monkeypatch):
    monkeypatch.setattr("wayfit.audit.estimates.hierarchical.PARTICIPANTS_AT_ONCE", at_once)
    fitted = fit(cohort(12).study, "td0", bounds={"alpha": (0.5, 0.5)}, carry="reset")
    study = fitted.study
    first = (study.trials["phase"] == "fixed").to_numpy()
    study = replace(
        study,
        trials=study.trials[first].reset_index(drop=True),
        visits=study.visits[np.repeat(first, study.trials["n_visits"])],
    )
    found = hierarchy(replace(fitted, study=study))
    population, axis = found.populations[None], np.linspace(-5, 5, 121)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    values = {"omega": ndtr(grid[:, 0]), "theta": 1 + 14 * ndtr(grid[:, 1]), "alpha": 0.5}
    nll = Likelihood(fitted.models["hybrid"], find_choices(study, fitted.method)).nll(values)
    weights = np.exp(nll.min(axis=1, keepdims=True) - nll)
    weights *= multivariate_normal(population.mean, population.covariance).pdf(grid)
    for name, tolerance in {"omega": 0.01, "theta": 0.1}.items():
        expected = weights @ values[name] / weights.sum(axis=1)
        assert found.estimates[name].to_numpy() == pytest.approx(expected, abs=tolerance)
    assert (found.estimates["alpha"] == 0.5).all()
    assert found.estimates["lambda"].isna().all()


def test_an_edge_is_a_crossing_or_a_bound_and_spans_a_second_dip():
    def profile(problems, x):
        return np.choose(
            problems, [abs(x - 0.5) / 0.1, abs(x - 0.5), np.minimum(abs(x - 0.1), abs(x - 0.75)) / 0.02]
        )

    estimate = np.array([0.5, 0.5, 0.1])
    assert find_edge(profile, estimate, 1, 1) == pytest.approx(
        [0.5 + 0.1 * LIMIT, 1, 0.75 + 0.02 * LIMIT], abs=1e-3
    )
    assert find_edge(profile, estimate, 0, 1) == pytest.approx(
        [0.5 - 0.1 * LIMIT, 0, 0.1 - 0.02 * LIMIT], abs=1e-3
    )


@pytest.mark.parametrize("carry", ["replay", "fitted", "reset"])
def test_the_likelihood_falls_by_the_chi_square_limit_at_each_edge(carry):
    fitted = fit(cohort(3, 30).study, "td1", carry=carry, bounds={"omega": (0.5, 0.5)})
    model, fits = fitted.models["hybrid"], fitted.fits
    intervals = profile_intervals(fitted.study, model, fits, fitted.method)
    assert set(intervals["parameter"]) == {"alpha", "theta"}
    assert intervals["estimate"].between(intervals["low"], intervals["high"]).all()
    likelihood, checked = Likelihood(model, find_choices(fitted.study, fitted.method), fits), 0
    for name, other in [("theta", "alpha"), ("alpha", "theta")]:
        for side in ("low", "high"):
            edge = intervals.loc[intervals["parameter"] == name, side].to_numpy()
            scan = {name: edge[:, None], other: np.linspace(*model.bounds[other], 800), "omega": 0.5}
            rise, on_bound = (
                likelihood.nll(scan).min(axis=1) - fits["nll"].to_numpy(),
                np.isin(edge, model.bounds[name]),
            )
            assert rise[~on_bound] == pytest.approx(3.841 / 2, abs=0.05)
            assert (rise[on_bound] < 3.841 / 2 + 0.01).all()
            checked += (~on_bound).sum()
    assert checked > 8


def test_a_walk_does_not_depend_on_who_else_walks():
    made = cohort(12)
    fitted, truth = fit(made.study), tile_table(made.truth, [0, 1])
    both = fitted.walk(tile_study(made.study, [0, 1]), fitted.models["hybrid"], truth, "test")
    alone = fitted.walk(tile_study(made.study.part(3, 5), [1]), fitted.models["hybrid"], truth, "test")
    assert alone.visits.tolist() == both.part(15, 17).visits.tolist() != both.part(3, 5).visits.tolist()
    assert untile_table(tile_table(pd.DataFrame({"participant": ["a/b"]}), [7])).to_numpy().tolist() == [
        ["a/b", 7]
    ]
    assert (move_limit(made.study, 7), move_limit(made.study)) == (7, made.study.trials["n_visits"].max() - 1)


def test_refitted_cohorts_do_not_depend_on_the_shards():
    fitted = fit(cohort(12).study)
    populations = hierarchy(fitted).populations
    shards = pd.concat(refit_cohorts(fitted, populations, shard, 2) for shard in range(2))
    pd.testing.assert_frame_equal(
        refit_cohorts(fitted, populations),
        shards.sort_values("cohort", kind="stable").reset_index(drop=True),
        check_exact=True,
    )


def test_errors_and_coverage_are_counted_by_hand():
    agents = pd.DataFrame(
        {"true": [1.0, 3], "plain": [4.0, 0], "hierarchical": [1.5, 3.5], "low": 0.0, "high": 2.0}
    )
    agents = agents.assign(
        cohort=0, phase="all", parameter="theta", share_of_range=0.1, holds_same_learning=[1, None]
    )
    assert error_table(agents).filter(like="rmse").iloc[0].tolist() == pytest.approx(
        [3, 0.5, 1, np.sqrt(1.25)]
    )
    coverage = coverage_table(agents).iloc[0]
    assert coverage[["coverage", "coverage_same_learning", "n_same_learning"]].tolist() == [0.5, 1, 1]


def test_poor_coverage_is_traced_to_learning_that_differs_between_phases():
    fitted = fit(small_cohort(20, [("a", 5), ("b", 5)] * 8), "td0", bounds={"omega": (0, 0), "theta": (6, 6)})
    population = Population(["a", "b"], ["alpha"], ndtri(np.array([0.03, 0.7])), 0.01 * np.eye(2))
    coverage = coverage_table(try_estimates(fitted, population))
    assert coverage["coverage"].min() < 0.5
    assert coverage["coverage_same_learning"].min() >= 0.85
    assert "biases the fit of anyone whose learning differs" in about_intervals(coverage)


def about_intervals(coverage):
    tables = dict.fromkeys(["correlation", "correlation_differences"], pd.DataFrame())
    nothing = pd.DataFrame(columns=["phase", "undefined", "rmse_hierarchical"])
    tables |= {"hierarchical": nothing, "estimate_errors": nothing, "interval_coverage": coverage}
    return sentences_table(tables | {"intervals": coverage.assign(share_of_range=0.1)})["sentence"].iloc[-1]


@pytest.mark.parametrize(
    ("share", "ci_high", "control", "said"),
    [
        (
            0.6,
            0.8,
            0.65,
            "Do not rely on them for α in a (60%). For agents who keep one α and λ in every phase",
        ),
        (0.6, 0.8, 0.65, "does not explain it"),
        (0.6, 0.8, np.nan, "(60%). Such intervals assume"),
        (0.83, 0.96, np.nan, "takes more agents to tell"),
        (0.92, 0.94, np.nan, "a little too narrow"),
        (0.95, 0.97, np.nan, "95% of 18 simulated agents. The typical"),
    ],
)
def test_the_sentence_on_coverage_claims_what_was_measured(share, ci_high, control, said):
    row = {"phase": "a", "parameter": "alpha", "coverage": share, "ci_high": ci_high, "n_agents": 18}
    row |= {"coverage_same_learning": control, "n_same_learning": 18 * np.isfinite(control)}
    assert said in about_intervals(pd.DataFrame([row]))


ALL_FIXED = dict.fromkeys(("alpha", "theta", "lambda", "omega"), (1, 1))


@pytest.mark.parametrize(
    ("participants", "bounds", "said"),
    [
        (3, {}, "it needs 5 participants"),
        (12, {"theta": (5, 5)}, "theta is the same"),
        (12, ALL_FIXED, "fix every"),
    ],
)
def test_a_study_that_cannot_be_tested_says_so(participants, bounds, said):
    fitted = fit(cohort(participants).study, bounds=bounds)
    found = hierarchy(fitted)
    tests = calibrate(fitted.fits, refit_cohorts(fitted, found.populations), seed=1, link_for_power=0.4)
    agents = try_estimates(fitted, found.populations.get(None))
    intervals = profile_intervals(fitted.study, fitted.models["hybrid"], fitted.fits, fitted.method)
    errors, coverage = error_table(agents), coverage_table(agents)
    tables = {"hierarchical": found.estimates, "estimate_errors": errors, "interval_coverage": coverage}
    tables |= {
        "intervals": intervals,
        "correlation": tests.correlation,
        "correlation_differences": tests.differences,
    }
    text = " ".join(summary_text(tables, simulated=True).split())
    assert said in text
    assert "nan" not in text
    assert tests.correlation["p_calibrated"].isna().all()
    assert found.estimates["omega"].isna().all() == (participants == 3)
    drawn = [hierarchical_figure(agents, errors), intervals_figure(intervals, coverage, simulated=True)]
    assert [len(figure.axes) for figure in drawn] == [max(len(coverage), 1)] * 2
    note = calibration_figure(tests.correlation, tests.response, simulated=True).axes[0].texts[0]
    assert note.get_text().startswith("No calibrated test")
