import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.multitest import multipletests

from tests.stats.made_up import all_tables, flag, made_up, people
from wayfit.stats.analysis import model_tests
from wayfit.stats.descriptive import distance_table, parameter_table, sensitivity
from wayfit.stats.rivals import comparison_table, participant_scores

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_each_anova_has_its_own_three_models_and_no_rival():
    fits, _ = made_up(n=8)
    anova = model_tests(fits.assign(td_model="td1"))["anova"].set_index(["family", "phase"])
    for family, models in [("td", ["td0", "td1", "td_lambda"]), ("hybrid", ["td1", "model_based", "hybrid"])]:
        part = fits[(fits["phase"] == "random") & fits["model"].isin(models)]
        expected = AnovaRM(part, "bic", "participant", ["model"]).fit().anova_table.iloc[0]
        assert anova.loc[(family, "random"), ["F", "df1", "df2", "p"]].tolist() == pytest.approx(
            expected.tolist()
        )


def test_smallest_detectable_r():
    assert sensitivity(made_up(n=114)[0].query("model == 'hybrid'"))["smallest_r"].tolist() == pytest.approx(
        [0.2588567] * 2, abs=1e-6
    )
    assert "needs 5" in sensitivity(made_up(n=4)[0].query("model == 'hybrid'"))["undefined"][0]


def test_every_pair_of_phases_with_someone_missing():
    fits, behaviour = made_up(n=8, phases=["z", "y", "x"])
    fits = fits[(fits["participant"] != "007") | (fits["phase"] != "y")]
    tables = all_tables(fits, behaviour)
    tests = tables["phase_pairs"].query("model == 'hybrid' and parameter == 'omega'")
    assert tests[["phase_a", "phase_b", "n", "left_out"]].to_numpy().tolist() == [
        ["z", "y", 7, "without 007"],
        ["z", "x", 8, ""],
        ["y", "x", 7, "without 007"],
    ]
    omega = fits.query("model == 'hybrid'").groupby("phase")["omega"]
    assert tests["p"].iloc[1] == pytest.approx(
        stats.ttest_rel(omega.get_group("z"), omega.get_group("x")).pvalue
    )
    assert tables["correlation_differences"]["n"].tolist() == [7, 8, 7]
    assert tables["left_out"].to_numpy().tolist() == [["007", "y", "no fit in this phase"]]


def test_phases_with_different_people_cannot_be_paired():
    fits, behaviour = made_up(n=8)
    fits = fits[(fits["participant"] < "004") == (fits["phase"] == "fixed")]
    tables = all_tables(fits, behaviour)
    assert tables["anova"]["p"].notna().all()
    assert tables["phase_pairs"]["undefined"].str.contains("there are 0").all()


def test_descriptions():
    fits = made_up(n=3, phases=["a"])[0].query("model == 'hybrid'").assign(theta=[1.0, 2, 6])
    theta = parameter_table(flag(fits, "at_bound", "omega theta", [True, False, False])).iloc[0]
    assert theta[["mean", "sd", "median", "n_at_bound"]].tolist() == pytest.approx([3, 7**0.5, 2, 1])
    behaviour = {
        "phase": "a",
        "excessive_distance": [0.5, np.nan],
        "n_trials": [3, 1],
        "share_finished": [1, 0],
    }
    assert distance_table(pd.DataFrame(behaviour), ["a"]).loc[
        0, ["n", "mean", "share_finished"]
    ].tolist() == [
        1,
        0.5,
        0.75,
    ]


def test_one_person_who_hides_a_difference_is_named():
    fits, behaviour = made_up()
    assert not all_tables(fits, behaviour)["model_pairs"]["note"].any()
    fits.loc[(fits["participant"] == "001") & (fits["model"] == "td0"), "bic"] += 10**5
    pair = all_tables(fits, behaviour)["model_pairs"].query("phase == 'random' and model_a == 'td0'").iloc[0]
    # One value far from n − 1 others holds (n − 1) / n of the sum of squares.
    assert pair["note"].startswith(f"Participant 001 alone gives {23 / 24:.0%} of the variance")


def test_the_table_of_all_models():
    fits, _ = made_up()
    table = comparison_table(fits, participant_scores(fits)).set_index(["phase", "model"])
    assert set(table["paper_best"]) == {"hybrid"}
    assert table.loc["random", "bic_change"].tolist() == pytest.approx([60, 60, 40, 20, 0, -15, 200])
    assert table.loc[("random", "hybrid_forward"), ["share_best", "share_better"]].tolist() == [1, 1]
    nll = fits.query("phase == 'fixed' and model == 'td0'")["nll"].mean()
    assert table.loc[("fixed", "td0"), "pseudo_r2"] == pytest.approx(1 - nll / 200)


def test_a_study_in_which_no_trial_is_finished():
    fits, behaviour = made_up(n=5)
    tables = all_tables(fits, behaviour[:0])
    assert tables["excessive_distance"]["n"].tolist() == [0, 0]
    assert tables["findings"]["verdict"].eq("undefined").sum() == 2
    assert len(tables["left_out"]) == 10


def test_holm_corrects_the_anovas_for_sphericity_and_the_findings_keep_the_papers_p():
    fits, behaviour = made_up(n=12)
    fits.loc[fits["model"] == "td0", "bic"] += np.tile([90, -90], 12)
    tables = all_tables(fits, behaviour)
    anova, finding = tables["anova"], tables["findings"].iloc[0]
    assert anova["p_holm"].tolist() == pytest.approx(multipletests(anova["p_gg"], method="holm")[1])
    assert finding["p"] == anova["p"][0] != anova["p_gg"][0] == finding["p_gg"]
    assert "Mauchly" in anova["note"][0]


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"n_choices": 2}, "fewer than 10 choices"), ({"nll": 200}, "no better than chance")],
)
def test_a_fit_that_says_nothing_is_left_out_of_means_and_tests_by_name(change, reason):
    fits, behaviour = made_up(n=8)
    omega = fits.query("model == 'hybrid' and phase == 'fixed'")["omega"][1:].mean()
    mouse = (fits["participant"] == "000") & (fits["phase"] == "fixed") & (fits["model"] == "hybrid")
    fits.loc[mouse, ["omega", *change]] = [0, *change.values()]
    fits = flag(fits, "unidentified", "theta omega", mouse)
    tables = all_tables(fits, behaviour, people(g=["a"] * 8), groups=["g"])
    described = tables["parameters"].query("model == 'hybrid' and parameter == 'omega'").iloc[0]
    assert described[["n", "n_uninformative", "n_unidentified"]].tolist() == [7, 1, 0]
    means = [
        described["mean"],
        tables["phase_pairs"]["mean_a"][0],
        tables["models"].query("model == 'hybrid'")["omega"].iloc[0],
        tables["group_means"]["mean"][0],
    ]
    assert means == pytest.approx([omega] * 4)
    assert tables["correlations"]["n"].tolist() == [7, 8, 7, 8]
    assert reason in tables["left_out"].set_index("participant").loc["000", "reason"]


def test_omega_has_no_test_where_no_fit_identifies_it():
    fits, behaviour = made_up(n=8)
    tables = all_tables(flag(fits, "unidentified", "theta omega", fits["phase"] == "fixed"), behaviour)
    assert tables["phase_pairs"]["undefined"].str.contains("tell ω from θ").all()
    assert tables["correlations"]["p"].isna().tolist() == [True, False, True, False]
