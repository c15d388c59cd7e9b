import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.anova import AnovaRM

from tests.stats.made_up import flag, made_up
from wayfit.fitting.selection import select_td_model
from wayfit.stats.analysis import model_tests, sensitivity
from wayfit.stats.descriptive import distance_table, parameter_table
from wayfit.stats.paper import paper_tables
from wayfit.stats.rivals import comparison_table, participant_scores
from wayfit.stats.summary import summarise

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def all_tables(fits, behaviour):
    models = comparison_table(fits, participant_scores(fits))
    return paper_tables(fits, behaviour) | {
        "fits": fits,
        "models": models,
        "selection": select_td_model(fits),
    }


def summary(fits, behaviour, simulated=False):
    return " ".join(summarise(all_tables(fits, behaviour), simulated=simulated).split())


def test_each_anova_has_its_own_three_models_and_no_rival():
    fits, _ = made_up(n=8)
    anova = model_tests(fits, "td1")[0].set_index(["family", "phase"])
    for family, models in [("td", ["td0", "td1", "td_lambda"]), ("hybrid", ["td1", "model_based", "hybrid"])]:
        part = fits[(fits["phase"] == "random") & fits["model"].isin(models)]
        expected = AnovaRM(part, "bic", "participant", ["model"]).fit().anova_table.iloc[0]
        assert anova.loc[(family, "random"), ["F", "df1", "df2", "p"]].tolist() == pytest.approx(
            expected.tolist()
        )


def test_smallest_detectable_r():
    assert sensitivity(made_up(n=114)[0])["smallest_r"].tolist() == pytest.approx([0.2588567] * 2, abs=1e-6)
    assert "needs 5" in sensitivity(made_up(n=4)[0])["undefined"][0]


def test_every_pair_of_phases_with_someone_missing():
    fits, behaviour = made_up(n=8, phases=["z", "y", "x"])
    fits = fits[(fits["participant"] != "007") | (fits["phase"] != "y")]
    tables = paper_tables(fits, behaviour)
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
    fits, _ = made_up()
    assert not model_tests(fits, "td_lambda")[1]["note"].any()
    fits.loc[(fits["participant"] == "001") & (fits["model"] == "td0"), "bic"] += 10**5
    pair = model_tests(fits, "td_lambda")[1].query("phase == 'random' and model_a == 'td0'").iloc[0]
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


def test_the_summary_names_the_rival_that_wins_and_its_omega():
    fits, behaviour = made_up()
    text = summary(fits, behaviour, simulated=True)
    omega = fits.query("phase == 'fixed' and model == 'hybrid_forward'")["omega"].mean()
    assert "24 simulated participants" in text
    assert "24 reproduced" in text
    assert "Of those reproduced, 2 found no difference" in text
    assert "hybrid_forward beats hybrid in random by 15.0 BIC a person (better for 100%)" in text
    assert f"Under it mean ω is {omega:.2f} in fixed" in text
    assert "audit/correlation.csv" in text
    assert "bound" not in text


def test_the_summary_warns_of_bounds_and_unidentified_fits():
    fits, behaviour = made_up()
    fits = flag(fits, "at_bound", "theta", fits["phase"] == "random").query("model != 'hybrid_forward'")
    text = summary(flag(fits, "unidentified", "omega", fits["participant"] == "001"), behaviour)
    assert "Most hybrid fits sit on θ's bound (100% in random)" in text
    assert "In 2 of 48 hybrid fits only θω" in text
    assert "No rival" in text
    assert "imulated" not in text


@pytest.mark.parametrize(
    ("n", "phases", "why"), [(1, ["a", "b"], "there is 1"), (5, ["a"], "only one phase")]
)
def test_the_summary_says_why_tests_cannot_run(n, phases, why):
    assert why in summary(*made_up(n=n, phases=phases))


def test_a_difference_in_the_penalty_alone_is_pointed_out():
    fits, _ = made_up(n=5, phases=["a"])
    fits.loc[fits["model"] == "hybrid", "nll"] = fits.loc[fits["model"] == "td0", "nll"].to_numpy()
    anova, pairs = model_tests(fits, "td0")
    assert pairs.loc[pairs["note"] != "", ["model_a", "model_b"]].to_numpy().tolist() == [["td0", "hybrid"]]
    assert set(anova["note"]) == {""}


def test_the_summary_says_when_a_rival_reverses_omega():
    fits, behaviour = made_up()
    assert "opposite" not in summary(fits, behaviour)
    fits["omega"] = fits["omega"].mask(fits["model"] == "hybrid_forward", 1 - fits["omega"])
    assert "in the opposite direction to the hybrid's" in summary(fits, behaviour)


def test_a_study_in_which_no_trial_is_finished():
    fits, behaviour = made_up(n=5)
    tables = paper_tables(fits, behaviour[:0])
    assert tables["excessive_distance"]["n"].tolist() == [0, 0]
    assert tables["findings"]["verdict"].eq("undefined").sum() == 2
    assert len(tables["left_out"]) == 10
