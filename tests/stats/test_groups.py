import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.weightstats import CompareMeans

from tests.stats.made_up import made_up
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.stats.groups import mixed_anova, participant_tables, welch_test
from wayfit.study.participants import in_long_form

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def people(**columns):
    n = len(next(iter(columns.values())))
    return in_long_form(pd.DataFrame({"participant": [f"{who:03}" for who in range(n)], **columns}))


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


def test_welch_matches_statsmodels():
    a, b = np.array([1.0, 2, 4, 9]), np.array([5.0, 6, 6.5])
    row, expected = welch_test(a, b), CompareMeans.from_data(a, b)
    assert (row["t"], row["p"], row["df"]) == pytest.approx(expected.ttest_ind(usevar="unequal"))
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(expected.tconfint_diff(usevar="unequal"))
    assert "same within" in welch_test(np.ones(3), np.zeros(3))["undefined"]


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
