import numpy as np
import pandas as pd
import pytest

from wayfit.audit.correlation import recombination
from wayfit.audit.correlation.calibration import calibrate, doubled_tail
from wayfit.audit.correlation.findings import calibrated_findings
from wayfit.audit.correlation.linked_cohorts import LINKS, plan_cohorts
from wayfit.audit.correlation.recombination import Recombiner
from wayfit.audit.correlation.verdicts import CANNOT_TELL
from wayfit.config.statistics import Statistics
from wayfit.stats.published import FINDINGS

# The variance of a fitting error that raises ω as it lowers θ. The fitted r is (link - error) / (1 + error).
ERRORS = {"short": 4.0, "long": 0.25}


def made_up_fits(random, links, n=150):
    parts = []
    for (phase, error), link in zip(ERRORS.items(), links, strict=True):
        omega, theta = random.multivariate_normal([0, 0], [[1, link], [link, 1]], n).T
        trade = np.sqrt(error) * random.normal(size=n)
        people = {"participant": [f"p{number}" for number in range(n)], "phase": phase, "unidentified": ""}
        parts.append(pd.DataFrame(people | {"omega": omega + trade, "theta": theta - trade}))
    return pd.concat(parts, ignore_index=True)


@pytest.fixture(scope="module")
def refits():
    random = np.random.default_rng(0)
    links = enumerate(np.repeat(LINKS, 25))
    return pd.concat(made_up_fits(random, [link] * 2).assign(link=link, cohort=at) for at, link in links)


def run(fits, refits):
    return calibrate(fits, refits, seed=1, link_for_power=0.4)


def test_the_smaller_tail_is_doubled_wherever_the_null_lies():
    null = np.arange(-199.0, 0)
    assert doubled_tail(-196, null) == 2 * 5 / 200
    assert doubled_tail(0, null) == 2 / 200
    assert doubled_tail(-100, null) == 1


@pytest.mark.parametrize("link", [0.0, 0.2, -0.8])
def test_recombined_cohorts_have_the_textbook_mean_and_spread(refits, link):
    pool = Recombiner(refits, list(ERRORS), pd.unique(refits["participant"]))
    z = np.arctanh(pool.correlations(link, np.random.default_rng(1)))
    assert np.tanh(z.mean(axis=1)) == pytest.approx([(link - e) / (1 + e) for e in ERRORS.values()], abs=0.04)
    assert z.std(axis=1) == pytest.approx(1 / np.sqrt(147), rel=0.15)


def test_a_biased_correlation_fools_the_naive_test_but_not_the_calibrated_one(refits, monkeypatch):
    monkeypatch.setattr(recombination, "RECOMBINED", 200)
    random = np.random.default_rng(2)
    results = [run(made_up_fits(random, [0, 0]), refits) for _ in range(25)]
    tests = pd.concat(table for result in results for table in (result.correlation, result.differences))
    assert (tests["p_naive"] < 0.05).mean() > 0.7
    assert (tests["p_calibrated"] < 0.05).mean() < 0.12


def test_verdicts_follow_the_null_and_the_power(refits):
    random = np.random.default_rng(3)
    assert run(made_up_fits(random, [0, 0]), refits).correlation["verdict"].tolist() == [
        CANNOT_TELL,
        "no link found",
    ]
    result = run(made_up_fits(random, [0.95, -0.7]), refits)
    assert result.correlation["r"][0] < 0
    assert result.correlation["verdict"].tolist() == ["positive link", "negative link"]
    assert result.differences["verdict"].item() == "higher in the first phase"


def test_the_common_link_is_estimated_through_each_phase_s_distortion(refits):
    test = run(made_up_fits(np.random.default_rng(4), [0.6, 0.6]), refits).differences.iloc[0]
    assert test["common_link"] == pytest.approx(0.6, abs=0.2)
    assert test["null_mean"] == pytest.approx((0.6 - 4) / 5 - (0.6 - 0.25) / 1.25, abs=0.15)


def test_only_those_with_both_phases_enter_the_difference(refits):
    fits = made_up_fits(np.random.default_rng(5), [0, 0]).iloc[:-100]
    result = run(fits, refits)
    assert result.correlation["n"].tolist() == [150, 50]
    assert result.differences["n"].item() == 50
    long = result.correlation.iloc[1]
    width = np.arctanh(long["null_high"]) - np.arctanh(long["null_low"])
    assert width == pytest.approx(2 * 1.96 / np.sqrt(47), rel=0.15)


def test_a_null_unlike_the_data_is_reported(refits):
    fits = made_up_fits(np.random.default_rng(6), [0, 0])
    fits.loc[fits["phase"] == "long", "theta"] += 2
    short, long = run(fits, refits).correlation["misfit"]
    assert short == ""
    assert long.startswith("the mean of θ is")


def test_what_cannot_be_tested_says_why(refits):
    fits = made_up_fits(np.random.default_rng(7), [0, 0])
    few = run(fits.groupby("phase").head(3), refits.head(0))
    assert few.correlation["undefined"].str.contains("needs 5").all()
    assert few.correlation["p_naive"].notna().all()
    alone = run(fits.groupby("phase").head(1), refits.head(0))
    assert alone.correlation["undefined"].str.contains("needs 5").all()
    assert "one phase" in run(fits[fits["phase"] == "long"], refits).differences["undefined"].item()
    assert (run(fits.assign(theta=3.0), refits.head(0)).correlation["verdict"] == "undefined").all()


@pytest.mark.parametrize(("n", "null", "all_links"), [(3, 0, 0), (114, 200, 400), (1140, 200, 240)])
def test_the_null_has_200_cohorts_at_any_size(n, null, all_links):
    links = plan_cohorts(pd.DataFrame({"phase": ["all"] * n}), effort=1)
    assert (links.count(0), len(links)) == (null, all_links)


@pytest.mark.parametrize(
    ("order", "between"), [(["fixed", "random"], "reproduced"), (["random", "fixed"], "not reproduced")]
)
def test_findings_get_the_verdict_of_their_own_phases(order, between):
    findings = pd.DataFrame({"finding": [finding.name for finding in FINDINGS], "verdict": "reproduced"})
    correlation = pd.DataFrame(
        {"phase": ["fixed", "random"], "verdict": [CANNOT_TELL, "negative link"], "p_calibrated": [0.5, 0.01]}
    ).assign(power=0.1)
    difference = pd.DataFrame([order], columns=["phase_a", "phase_b"]).assign(
        verdict="higher in the first phase", p_calibrated=0.02, power=0.3
    )
    table = calibrated_findings(findings, correlation, difference, Statistics()).dropna()
    assert table[["finding", "p_calibrated", "verdict_calibrated"]].to_numpy().tolist() == [
        ["Fixed: r(omega, theta)", 0.5, CANNOT_TELL],
        ["Random: r(omega, theta)", 0.01, "reproduced"],
        ["Between phases: r(omega, theta)", 0.02, between],
    ]
