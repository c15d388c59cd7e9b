import numpy as np
import pandas as pd
import pytest

from tests.audit.small_studies import audited, cohort, results_of, tiny
from wayfit.audit.prediction.habits import repeated_starts
from wayfit.audit.strategy.omega import change_scores, fit_steady, omega_by_trial
from wayfit.audit.strategy.regressors import choice_regressors
from wayfit.audit.strategy.scenarios import CONSTANT, SWITCH, THETA_RISES, TREND
from wayfit.audit.strategy.tables import CANNOT_TELL, change_tests, curve_table
from wayfit.audit.tasks import OBSERVED
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.models.paper import Paper
from wayfit.simulation.walk import simulate_walks

METHOD = Method()
HYBRID = Paper(METHOD).hybrid


@pytest.fixture(scope="module")
def study():
    return cohort(80, [("a", 60)])


def walked(study, **changes):
    parameters = {"alpha": 0.3, "lambda": 0.5, "theta": 7.0, "omega": 0.55} | changes
    return simulate_walks(study, HYBRID, parameters, METHOD, np.arange(len(study.participants)), 40)


def analysed(study):
    steady = fit_steady(study, HYBRID, METHOD)
    sums = change_scores(steady).groupby("test")[["score", "information"]].sum()
    curve = curve_table(omega_by_trial(steady).assign(scenario=OBSERVED)).set_index("trial_in_phase")["mean"]
    return curve, sums["score"] / sums["information"]


def test_a_switch_is_recovered_and_is_not_put_down_to_repeated_starts(study):
    curve, change = analysed(walked(study, omega=np.where(study.trials["trial"] > 30, 0.8, 0.3)))
    assert curve[[15, 45]].tolist() == pytest.approx([0.3, 0.8], abs=0.1)
    assert change["trend"] > 0.5
    assert abs(change["repeated_start"]) < 0.08


@pytest.mark.parametrize("last_theta", [4, 12])
def test_no_trend_comes_from_growing_values_or_from_theta(study, last_theta):
    curve, change = analysed(walked(study, theta=np.interp(study.trials["trial"], [1, 60], [4, last_theta])))
    assert abs(curve[50] - curve[10]) < 0.08
    assert change.abs().max() < 0.1


def test_repeated_starts_change_omega_only_if_they_do(study):
    repeated = repeated_starts(study)
    assert analysed(walked(study, omega=np.where(repeated, 0.4, 0.7)))[1]["repeated_start"] < -0.15
    assert abs(analysed(walked(study, theta=np.where(repeated, 10.0, 5.0)))[1]["repeated_start"]) < 0.08


def test_omega_is_empty_without_model_free_values(study):
    no_learning = Paper(Method(bounds={"alpha": (0, 0)})).hybrid
    steady = fit_steady(study.part(0, 4), no_learning, METHOD)
    assert omega_by_trial(steady)["omega"].isna().all()
    assert (change_scores(steady)["information"] == 0).all()


def test_the_evidence_is_the_fitters_likelihood(study):
    steady = fit_steady(study.part(0, 3), HYBRID, METHOD)
    evidence, weights = steady.evidence, HYBRID.weights(steady.fits)
    rows, at = np.arange(len(evidence.trial)), weights[evidence.problem]
    scores, nudged = (evidence.score(rows, at + np.array([step, 0])) for step in (0, 1e-6))
    assert np.bincount(evidence.problem, scores.nll) == pytest.approx(steady.fits["nll"].to_numpy())
    assert (scores.nll - nudged.nll) / 1e-6 == pytest.approx(scores.gradient[:, 0], abs=1e-4)
    assert (scores.gradient - nudged.gradient) / 1e-6 == pytest.approx(scores.information[:, 0], abs=1e-4)


def test_the_whole_analysis_finds_a_real_rise(study):
    some = walked(study, omega=np.interp(study.trials["trial"], [1, 60], [0.2, 0.9])).part(0, 20)
    tables = results_of("strategy", audited(some, effort=0.03))
    assert tables["strategy_tests"].set_index("test").loc[TREND, "verdict"] == "ω rises"


@pytest.mark.parametrize(
    ("observed", "constant", "theta", "switch", "verdict"),
    [
        (-1, 0, 0, 1, "ω falls"),
        (1, 1, 1, 2, "no trend"),
        (0, 0, 0, 0.01, CANNOT_TELL),
        (0, 0, 0, -1, CANNOT_TELL),
        (1, 0, -1, 1, CANNOT_TELL),
        # Significant, from a test that misses a real switch or finds it the wrong way round.
        (-1, 0, 0, 0.01, CANNOT_TELL),
        (-1, 0, 0, -1, CANNOT_TELL),
    ],
)
def test_verdicts_allow_for_bias_power_and_theta(observed, constant, theta, switch, verdict):
    noise, means = np.linspace(-1, 1, 30), {OBSERVED: observed, THETA_RISES: theta, SWITCH: switch}
    scores = {name: mean + noise for name, mean in means.items()} | {
        CONSTANT: constant + 0 * noise + noise / 100
    }
    table = pd.concat(
        pd.DataFrame({"participant": range(30), "score": score, "scenario": name})
        for name, score in scores.items()
    )
    assert change_tests(table.assign(phase="a", test=TREND, information=1.0))[0]["verdict"].item() == verdict


def test_regressors_by_hand():
    method = Method()
    fits = pd.DataFrame({"participant": "p1", "phase": ["random", "fixed"], "theta": [9.0, 2.0]})
    table = choice_regressors(
        Paper(method, "td0").hybrid, find_choices(tiny(), method), fits.assign(alpha=0.5, omega=0.25)
    ).set_index(["trial", "step"])
    assert table.loc[(1, 4), ["reward", "prediction_error", "value_model_free"]].tolist() == [1, 1, 0]
    # By trial 3, only the door from 2 into the goal has been learned, once.
    last = table.loc[(3, 2)]
    value, other = 0.75 * 0.5 + 0.25, 0.25 * 0.64
    assert last[["room", "to"]].tolist() == ["2", "3"]
    assert last[["value", "value_unchosen", "prediction_error"]].tolist() == pytest.approx(
        [value, other, 0.5]
    )
    assert last["probability"] == pytest.approx(1 / (1 + 2 * np.exp(2 * (other - value))))


@pytest.mark.parametrize(("scatter", "verdict"), [(0.1, "no trend"), (2.0, "this design cannot tell")])
def test_no_trend_is_not_claimed_while_the_interval_allows_a_switch(scatter, verdict):
    # With 20 people at ±scatter, the interval is ±2.09 scatter / √19: ±0.05 or ±0.96, against a switch of 0.4.
    signs = np.resize([-1.0, 1.0], 20)
    scores = {
        OBSERVED: scatter * signs,
        CONSTANT: signs / 1000,
        THETA_RISES: signs,
        SWITCH: 0.4 + 0.1 * signs,
    }
    table = pd.concat(
        pd.DataFrame({"participant": range(20), "scenario": scenario, "score": score})
        for scenario, score in scores.items()
    )
    [test] = change_tests(table.assign(phase="a", test=TREND, information=1.0))[0].itertuples()
    assert (test.power, test.verdict) == (pytest.approx(1), verdict)
