import numpy as np
import pandas as pd
import pytest

from tests.stats.made_up import all_tables, flag, made_up
from wayfit.config.load import check_section
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.stats.findings import verdicts_table
from wayfit.stats.published import paper_phases

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def findings(*tables, **options):
    return all_tables(*tables, **options)["findings"].set_index("finding")


@pytest.fixture(scope="module")
def usual():
    return findings(*made_up())


def test_the_published_findings(usual):
    assert usual.index.is_unique
    assert usual["published"].tolist() == [
        *("significant", "td_lambda < td1", "td_lambda ≈ td0", "td0 < td1"),
        *("significant", "hybrid < model_free", "hybrid < model_based", "model_free < model_based"),
        *("positive", "negative"),
        *("significant", "td_lambda < td1", "td_lambda < td0", "td0 ≈ td1"),
        *("significant", "hybrid < model_free", "hybrid < model_based", "model_based < model_free"),
        *("negative", "negative"),
        *("td_lambda", "Fixed < Random", "Random < Fixed", "Random < Fixed"),
    ]
    assert usual["observed"].tolist() == usual["published"].tolist()
    assert set(usual["verdict"]) == set(usual["verdict_other"]) == {"reproduced"}
    assert (usual["p_holm"] >= usual["p"]).sum() == 23


def test_the_quick_verdicts_are_those_of_the_full_table(usual):
    quick = verdicts_table(*made_up(), Statistics()).set_index("finding")
    pd.testing.assert_frame_equal(quick, usual[quick.columns])


def test_each_finding_on_parameters_points_to_the_population_model(usual):
    noted = usual["note"].str.contains("population/")
    assert noted.tolist() == usual.index.str.contains(r"r\(omega, theta\)|Between").tolist()
    assert set(usual["method"]) == {"The paper's method: separate fits"}


def test_the_order_of_the_rows_does_not_matter(usual):
    fits, behaviour = made_up()
    pd.testing.assert_frame_equal(findings(fits[::-1], behaviour.sample(frac=1, random_state=0)), usual)


def test_a_significant_result_the_wrong_way_is_not_reproduced():
    swapped = findings(*made_up(), fixed_phase="random", random_phase="fixed")
    assert swapped.loc["Between phases: omega", "observed"] == "Random < Fixed"
    assert swapped.loc["Fixed: td_lambda vs td0", "observed"] == "td_lambda < td0"
    assert swapped.loc["Fixed: td0 vs td1", "observed"] == "td0 ≈ td1"
    assert (swapped["verdict"] == "not reproduced").sum() == 11


def test_the_other_reading_is_rescored_and_says_when_it_would_select_another_model():
    fits, behaviour = made_up()
    # Each parameter now costs 30 more, which is more than td_lambda gains on td0.
    table = findings(fits.assign(n_trials=50 * np.exp(30)), behaviour)
    assert set(table["verdict"]) == {"reproduced"}
    assert table.loc["Selected TD model", ["observed_other", "verdict_other"]].tolist() == [
        "td0",
        "not reproduced",
    ]
    assert table.loc["Fixed: hybrid vs model_based", "observed_other"] == "model_based < hybrid"
    assert "td0 would be selected" in table.loc["Fixed: hybrid vs model_free", "note"]
    assert table.loc["Fixed: td0 vs td1", "note"] == ""


def test_with_trials_as_the_reading_the_other_is_choices():
    fits, behaviour = made_up()
    table = findings(fits.assign(n_choices=50 * np.exp(30), n_trials=50, bic_n="trials"), behaviour)
    assert table.loc["Selected TD model", ["observed_other", "bic_n_other"]].tolist() == ["td0", "choices"]


def test_model_free_is_the_selected_model():
    fits, behaviour = made_up()
    table = findings(fits.replace({"td1": "td_lambda", "td_lambda": "td1"}), behaviour)
    assert table.loc["Selected TD model", "observed"] == "td1"
    assert table.loc["Fixed: model_free vs model_based", "verdict"] == "reproduced"


@pytest.mark.parametrize(
    ("phases", "apply"), [(["all"], 1), (["FIXED", "b"], 11), (["Fixed", "Random", "c"], 24)]
)
def test_findings_without_their_phase_do_not_apply(phases, apply):
    table = findings(*made_up(phases=phases))
    assert (table["verdict"] == "reproduced").sum() == apply
    assert (table["verdict"] == "not applicable").sum() == 24 - apply


def test_no_test_is_not_taken_for_no_difference():
    table = findings(*made_up(n=1)).drop("Selected TD model")
    assert set(table["verdict"]) == {"undefined"}
    assert table["note"].str.contains("there is 1|same likelihood").all()


def test_unidentified_fits_are_counted():
    fits, behaviour = made_up()
    chosen = fits["participant"].isin(["001", "002"]) & (fits["phase"] == "fixed") | (
        fits["participant"] == "003"
    )
    counts = findings(flag(fits, "unidentified", "alpha omega", chosen), behaviour)["n_unidentified"].dropna()
    assert counts.tolist() == [3, 3, 1, 1, 3, 3, 3]


def test_a_subset_that_would_select_another_model_keeps_the_hybrids_own():
    fits, behaviour = made_up()
    fits.loc[fits["model"] == "td0", "bic"] -= 100
    tables = all_tables(fits, behaviour)
    assert tables["findings"].set_index("finding").loc["Selected TD model", "observed"] == "td_lambda"
    assert set(tables["model_pairs"].query("family == 'hybrid'")["model_a"]) == {"td_lambda", "model_based"}


def test_findings_on_identical_likelihoods_are_undefined():
    fits, behaviour = made_up()
    # With no reward the TD models are all chance, and only the penalty varies with each person's choices.
    fits["n_choices"] = 20 + 3 * fits["participant"].astype(int)
    fits["nll"] = fits["nll"].mask(fits["model"].str.startswith("td"), 150)
    fits["bic"] = fits["k"] * np.log(fits["n_choices"]) + 2 * fits["nll"]
    table = findings(fits, behaviour)
    on_td = table.index.str.contains("TD|td")
    assert on_td.sum() == 9
    assert set(table.loc[on_td, "verdict"]) == set(table.loc[on_td, "verdict_other"]) == {"undefined"}
    assert table.loc[on_td, "note"].str.contains("same likelihood").all()
    assert table.loc[on_td, ["p", "p_holm", "value"]].isna().all(axis=None)
    assert "undefined" not in set(table.loc[~on_td, "verdict"])


def test_naming_the_papers_phases():
    assert paper_phases(["a", "fixed"], Statistics(random_phase="fixed")) == {"random": "fixed"}
    with pytest.raises(InputError, match=r"fixed_phase` is 'c'.*a, b"):
        paper_phases(["a", "b"], Statistics(fixed_phase="c"))
    with pytest.raises(InputError, match="differ only in case"):
        paper_phases(["Fixed", "fixed"], Statistics())
    with pytest.raises(InputError, match="two different phases"):
        check_section(Statistics, {"fixed_phase": "a", "random_phase": "a"})
