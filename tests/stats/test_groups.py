import numpy as np
import pandas as pd
import pingouin
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.multitest import multipletests

from tests.stats.made_up import made_up, people
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.stats.groups import mixed_anova, participant_tables
from wayfit.stats.membership import groups_in
from wayfit.stats.welch import robust_slope_p, welch_anova, welch_test

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_mixed_anova_matches_statsmodels_with_unequal_groups():
    rng = np.random.default_rng(0)
    wide, groups = pd.DataFrame(rng.normal(size=(15, 2))), pd.Series(list("aaabbbbbccccccc"))
    group, _, interaction = mixed_anova(wide, groups)
    (alone, no_phase, _) = mixed_anova(wide[[0]], groups)
    # With two phases, the effects are one-way ANOVAs on each person's mean and on their change.
    for row, y in [(group, wide.mean(axis=1)), (interaction, wide[0] - wide[1]), (alone, wide[0])]:
        expected = anova_lm(ols("y ~ group", {"y": y, "group": groups}).fit()).iloc[0]
        assert (row["F"], row["p"], row["df2"]) == pytest.approx((expected["F"], expected["PR(>F)"], 12))
    assert "only one phase" in no_phase["undefined"]


def test_welch_matches_scipy_and_pingouin():
    a, b = np.array([1.0, 2, 4, 9]), np.array([5.0, 6, 6.5])
    row, expected = welch_test(a, b), stats.ttest_ind(a, b, equal_var=False)
    assert (row["t"], row["p"], row["df"]) == pytest.approx(
        (expected.statistic, expected.pvalue, expected.df)
    )
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(expected.confidence_interval())
    assert row["hedges_g"] == pytest.approx(pingouin.compute_effsize(a, b, eftype="hedges"))
    assert "same within" in welch_test(np.ones(3), np.zeros(3))["undefined"]


def test_with_two_groups_and_two_phases_the_unequal_variance_anova_is_welchs_t_test():
    rng = np.random.default_rng(1)
    a, b = rng.normal(0, 3, (5, 2)), rng.normal(1, 1, (12, 2))
    alone = np.array([[50.0, -50]])
    group, _, interaction = welch_anova(np.vstack([a, b, alone]), np.repeat(list("abc"), [5, 12, 1]))
    for row, contrast in [(group, [1, 1]), (interaction, [1, -1])]:
        t = stats.ttest_ind(a @ contrast, b @ contrast, equal_var=False)
        assert list(row.values()) == pytest.approx([t.statistic**2, 1, t.df, t.pvalue])


def test_with_equal_covariances_it_is_greenhouse_and_geissers_test():
    a = np.random.default_rng(2).normal(0, [1, 2, 5, 1], (9, 4))
    values, group = np.vstack([a, a + np.array([0, 1, 2, 4])]), np.repeat(list("ab"), 9)
    classical = mixed_anova(pd.DataFrame(values), pd.Series(group))[2]
    epsilon = pingouin.epsilon(pd.DataFrame(a))
    row = welch_anova(values, group)[2]
    assert list(row.values())[:3] == pytest.approx([classical["F"], 3 * epsilon, 48 * epsilon])


def test_a_small_group_with_a_wide_spread_gives_few_false_findings():
    rng, group = np.random.default_rng(3), np.repeat(list("ab"), [15, 45])
    studies = rng.normal(size=(600, 60, 3)) * np.where(group == "a", 2.5, 1)[:, None]
    p = np.array([[row["p_welch"] for row in welch_anova(study, group)] for study in studies])
    assert ((p < 0.05).mean(axis=0) < 0.075).all()


def test_the_robust_test_of_a_slope_by_hand():
    x, y = np.array([0.0, 1, 2, 3, 9]), np.array([1.0, 0, 3, 2, 11])
    line, centred = stats.linregress(x, y), x - x.mean()
    leverage = 1 / 5 + centred**2 / np.sum(centred**2)
    residuals = (y - line.intercept - line.slope * x) / (1 - leverage)
    error = np.linalg.norm(centred * residuals) / np.sum(centred**2)
    assert robust_slope_p(x, y) == pytest.approx(2 * stats.t.sf(line.slope / error, 3))


def test_holm_corrects_the_unequal_variance_test():
    tables = participant_tables(*made_up(), people(g=["a"] * 6 + ["b"] * 18), Statistics(groups=["g"]))
    anova = tables["group_anova"]
    assert anova["p_holm"].tolist() == pytest.approx(multipletests(anova["p_welch"], method="holm")[1])


@pytest.mark.parametrize(
    ("names", "order"), [(["A10", "A2", "A1"], ["A1", "A2", "A10"]), (["young", "old"], ["young", "old"])]
)
def test_numbered_groups_go_by_number_and_others_by_the_table(names, order):
    assert list(groups_in(people(g=names), "g", ["000", "001", "002"]).unique()) == order


def test_a_difference_is_found_where_it_was_put():
    fits, behaviour = made_up()
    fits.loc[(fits["participant"] < "012") & (fits["phase"] == "fixed"), "omega"] += 0.3
    tables = participant_tables(
        fits, behaviour, people(Age=["young"] * 12 + ["old"] * 12), Statistics(groups=["age"])
    )
    found = tables["group_pairs"].query("p_holm < 0.05")
    assert found[["measure", "phase", "group_a"]].to_numpy().tolist() == [["omega", "fixed", "young"]]
    assert found["difference"].item() == pytest.approx(0.3, abs=0.1)
    assert set(tables["group_anova"].query("p_holm < 0.05 and effect != 'phase'")["measure"]) == {"omega"}
    assert tables["group_models"].groupby(["group", "phase"])["share_best"].sum().tolist() == pytest.approx(
        [1] * 4
    )


@pytest.mark.parametrize("unit", [1, 1e-9])
def test_covariates_pair_by_name_and_the_unmatched_are_named(unit):
    fits, behaviour = made_up(n=8)
    scores = np.array([3, 1, 4, 1, 5, 9]) * unit
    participants = people(score=["", "NA", *map(str, scores), "7"]).iloc[::-1].query("participant != '000'")
    tables = participant_tables(fits, behaviour, participants, Statistics(covariates=["score"]))
    expected = stats.linregress(scores, fits.query("model == 'hybrid' and phase == 'fixed'")["omega"][2:])
    assert tables["covariates"].loc[0, ["r", "p", "slope", "intercept"]].tolist() == pytest.approx(
        [expected.rvalue, expected.pvalue, expected.slope, expected.intercept]
    )
    assert tables["unmatched"]["participant"].tolist() == ["008", "000", "001"]


@pytest.mark.parametrize(
    ("groups", "why"), [("aaaa", "two groups"), ("abcd", "two participants"), ("ab", "needs 3")]
)
def test_groups_too_small_to_test(groups, why):
    tables = participant_tables(*made_up(n=4), people(g=list(groups)), Statistics(groups=["g"]))
    assert tables["group_anova"]["undefined"].str.contains(why).all()
    assert (tables["group_pairs"]["undefined"] != "").all()


@pytest.mark.parametrize(
    ("cells", "settings", "message"),
    [
        (["a", "b"], {"groups": ["sex"]}, "Its columns are: g"),
        (["Male", "male"], {"groups": ["g"]}, "differ only in case"),
        (["a", "NA"], {"groups": ["g"]}, "a group or a missing value"),
        (["", ""], {"groups": ["g"]}, "No fitted participant"),
        (list(range(24)), {"groups": ["g"]}, "belongs in `statistics.covariates`"),
        (["12", "13 years"], {"covariates": ["g"]}, "'13 years' for 001"),
    ],
)
def test_mistakes_in_the_participants_table(cells, settings, message):
    with pytest.raises(InputError, match=message):
        participant_tables(*made_up(), people(g=cells), Statistics(**settings))
