import numpy as np
import pandas as pd
import pingouin
import pytest
import statsmodels.api as sm
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from wayfit.stats.guarded import by_participant, correlation, paired_tests, repeated_measures_anova

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def scores(seed=0, n=15):
    rng = np.random.default_rng(seed)
    values = rng.normal([0, 0.4, 1], [1, 2, 0.5], (n, 3)) + rng.normal(100, 5, (n, 1))
    return pd.DataFrame(values, columns=list("abc"), index=[f"p{who}" for who in range(n)])


@pytest.mark.parametrize("seed", range(3))
def test_anova_matches_statsmodels_and_pingouin(seed):
    wide = scores(seed)
    row = repeated_measures_anova(wide)
    long = wide.reset_index().melt("index")
    expected = AnovaRM(long, "value", "index", ["variable"]).fit().anova_table.iloc[0]
    assert [row[key] for key in ("F", "df1", "df2", "p")] == pytest.approx(expected.tolist())
    assert row["partial_eta2"] == pytest.approx(2 * row["F"] / (2 * row["F"] + 28))
    plain = pingouin.rm_anova(wide, correction=True).iloc[0]
    assert [row[key] for key in ("generalised_eta2", "epsilon_gg", "p_gg", "p_mauchly")] == pytest.approx(
        plain[["ng2", "eps", "p_GG_corr", "p_spher"]].tolist()
    )


@pytest.mark.parametrize("seed", range(3))
def test_paired_tests_match_statsmodels_and_pingouin(seed):
    wide = scores(seed)
    tests = paired_tests(wide)
    for test in tests.itertuples():
        difference = wide[test.model_a] - wide[test.model_b]
        assert (test.t, test.p, test.df) == pytest.approx(DescrStatsW(difference).ttest_mean())
        assert (test.ci_low, test.ci_high) == pytest.approx(DescrStatsW(difference).tconfint_mean())
        assert test.cohen_dz == pytest.approx(difference.mean() / difference.std())
        plain = pingouin.ttest(wide[test.model_a], wide[test.model_b], paired=True).iloc[0]
        assert (test.p, abs(test.cohen_dav)) == pytest.approx((plain["p_val"], plain["cohen_d"]))
    assert tests["p_holm"].tolist() == pytest.approx(multipletests(tests["p"], method="holm")[1])


def test_correlation_pairs_by_name_and_matches_statsmodels():
    wide = scores()
    row = correlation(wide["a"], wide["b"].iloc[:0:-1])
    model = sm.OLS(wide["b"].iloc[1:], sm.add_constant(wide["a"].iloc[1:])).fit()
    assert (row["r"] ** 2, row["p"]) == pytest.approx((model.rsquared, model.pvalues["a"]))
    assert [row["intercept"], row["slope"]] == pytest.approx(model.params.tolist())
    assert (row["n"], row["left_out"]) == (14, "without p0")


def test_a_missing_cell_is_named_and_an_empty_model_is_not_dropped():
    wide = scores()
    wide.loc["p3", "b"] = np.nan
    assert repeated_measures_anova(wide)["left_out"] == "without p3"
    assert "there are 0" in repeated_measures_anova(wide.assign(b=np.nan))["undefined"]


def test_duplicates_are_not_averaged():
    with pytest.raises(ValueError, match="duplicate"):
        by_participant(pd.DataFrame({"participant": "a", "model": "m", "bic": [1, 2]}), "model", "bic")


@pytest.mark.parametrize("offset", [0, np.log(72)])
def test_a_constant_offset_is_undefined(offset):
    a = scores()["a"]
    wide = pd.DataFrame({"a": a, "b": a + offset + 1e-9 * np.arange(15), "c": a + 2 * offset})
    anova = repeated_measures_anova(wide)
    assert "same for every participant" in anova["undefined"]
    assert np.isnan(anova["F"])
    assert anova.keys() == repeated_measures_anova(scores()).keys()
    assert paired_tests(wide)[["t", "p", "p_holm"]].isna().all(axis=None)


def test_one_constant_pair_leaves_the_other_tests_standing():
    wide = scores().assign(b=lambda table: table["a"] + 3)
    assert repeated_measures_anova(wide)["F"] > 0
    assert paired_tests(wide)["undefined"].tolist() == ["the difference is -3 for every participant", "", ""]


def test_jitter_is_not_correlated():
    a = scores()["a"]
    assert correlation((1 - 1e-9 * a).rename("omega"), a)["undefined"].startswith("omega is the same")


@pytest.mark.parametrize("n", [0, 1, 2])
def test_too_few_participants(n):
    wide = scores(n=n)
    assert "needs 3 participants" in repeated_measures_anova(wide)["undefined"]
    assert "needs 3 participants" in correlation(wide["a"], wide["b"])["undefined"]
    assert paired_tests(wide)["p"].notna().all() == (n == 2)
