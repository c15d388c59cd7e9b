import numpy as np
import pandas as pd
import pytest

from tests.audit.small_studies import audited, cohort, results_of
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.intervals.profiles import LIMIT, find_edge, holds_truth, profile_intervals
from wayfit.audit.intervals.sentences import passages
from wayfit.audit.intervals.tables import coverage_table
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood


def about_intervals(coverage):
    return " ".join(passages({"interval_coverage": coverage}, None)[0].sentences)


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
    bounds = {"omega": (0.5, 0.5), "lambda": (0.5, 0.5)}
    fitted = audited(cohort(3, [("a", 9), ("b", 30)]), carry=carry, bounds=bounds).fitted
    model, fits = fitted.models["hybrid"], fitted.fits_of("hybrid").sort_values("participant", kind="stable")
    intervals = profile_intervals(fitted.study, model, fits, fitted.method)
    assert set(intervals["parameter"]) == {"alpha", "theta"}
    assert intervals["estimate"].between(intervals["low"], intervals["high"]).all()
    likelihood, checked = Likelihood(model, find_choices(fitted.study, fitted.method), fits), 0
    for name, other in [("theta", "alpha"), ("alpha", "theta")]:
        for side in ("low", "high"):
            edge = intervals.loc[intervals["parameter"] == name, side].to_numpy()
            scan = {
                name: edge[:, None],
                other: np.linspace(*model.bounds[other], 800),
                "omega": 0.5,
                "lambda": 0.5,
            }
            rise, on_bound = (
                likelihood.nll(scan).min(axis=1) - fits["nll"].to_numpy(),
                np.isin(edge, model.bounds[name]),
            )
            assert rise[~on_bound] == pytest.approx(3.841 / 2, abs=0.05)
            assert (rise[on_bound] < 3.841 / 2 + 0.01).all()
            checked += (~on_bound).sum()
    assert checked > 8


def test_a_value_is_held_just_inside_an_interval_and_not_just_outside():
    fitted = audited(cohort(3, [("a", 60)])).fitted
    case = (fitted.study, fitted.models["hybrid"], fitted.fits_of("hybrid"), fitted.method)
    low = profile_intervals(*case).query("parameter == 'theta'")["low"].to_numpy()
    for shift, held in {0.05: True, -0.05: False}.items():
        found = holds_truth(*case, case[2].assign(theta=low + shift)).query("parameter == 'theta'")
        assert found["holds"].tolist() == [held] * 3


def test_coverage_is_counted_by_hand():
    cell = {"phase": "all", "parameter": "theta"}
    held = pd.DataFrame(
        cell | {"holds": [True, False], "holds_same_learning": [1, None], "cohort": 0, "truth": "fits"}
    )
    [row] = coverage_table(held, pd.DataFrame(cell | {"share_of_range": [0.1, 0.2, 0.9]})).itertuples()
    assert (row.coverage, row.coverage_same_learning, row.n_same_learning) == (0.5, 1, 1)
    assert (row.ci_high, row.median_share_of_range) == (pytest.approx(np.sqrt(0.975)), 0.2)


def test_poor_coverage_is_traced_to_learning_that_differs_between_phases():
    bounds = {"omega": (0, 0), "theta": (6, 6), "lambda": (0, 0)}
    fitted = audited(cohort(20, [("a", 5), ("b", 5)] * 8), bounds=bounds).fitted
    fitted.fits["alpha"] = fitted.fits["phase"].map({"a": 0.03, "b": 0.7})
    coverage = results_of("intervals", AuditedStudy(fitted, effort=0.1))["interval_coverage"]
    assert coverage["coverage"].min() < 0.5
    assert coverage["coverage_same_learning"].min() >= 0.85
    assert "biases the fit of anyone whose learning differs" in about_intervals(coverage)


@pytest.mark.parametrize(
    ("share", "ci_high", "control", "said"),
    [
        (
            0.6,
            0.8,
            0.65,
            "They cannot be relied on for α in a (60%). For agents who keep one α and λ in every phase",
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
    row |= {"median_share_of_range": 0.1}
    row |= {"coverage_same_learning": control, "n_same_learning": 18 * np.isfinite(control)}
    assert said in about_intervals(pd.DataFrame([row]))
