import numpy as np
import pandas as pd
import pytest

from wayfit.stats.dependent_correlations import correlation_difference, steiger_z, zou_interval


def matrix(jk, hm, jh, jm, kh, km):
    return np.array([[1, jk, jh, jm], [jk, 1, kh, km], [jh, kh, 1, hm], [jm, km, hm, 1]])


def test_values_from_the_r_package_cocor():
    assert steiger_z(matrix(0.5, 0.6, 0.8, 0.5, 0.5, 0.7), 103) == pytest.approx(-1.4050, abs=1e-4)
    interval = zou_interval(matrix(0.396, 0.189, 0.208, 0.143, 0.023, 0.423), 66)
    assert interval == pytest.approx((-0.096, 0.501), abs=1e-3)


def test_equal_correlations_differ_in_one_sample_of_twenty():
    rng = np.random.default_rng(0)
    samples = rng.multivariate_normal(np.zeros(4), matrix(0.4, 0.4, 0.7, 0.3, 0.2, 0.6), (2000, 60))
    z = np.array([steiger_z(np.corrcoef(sample.T), 60) for sample in samples])
    assert (np.abs(z) > 1.96).mean() == pytest.approx(0.05, abs=0.015)


@pytest.mark.filterwarnings("error")
def test_cases_with_no_answer():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(9, 4)), columns=list("jkhm"))
    assert "needs 4" in correlation_difference(wide[:3])["undefined"]
    assert "h is the same" in correlation_difference(wide.assign(h=1.0))["undefined"]
    assert "perfect" in correlation_difference(wide.assign(k=wide["j"]))["undefined"]
    assert "too alike" in correlation_difference(wide.assign(h=wide["j"], m=wide["k"]))["undefined"]
