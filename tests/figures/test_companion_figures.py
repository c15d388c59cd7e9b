"""The companion studies' figures and sentences, against the tables of a real run."""

import numpy as np
import pytest

from tests.figures.reading import drawn, heights, marks
from wayfit.observer import sentences as observer
from wayfit.relearning import sentences as relearning
from wayfit.tables.results import read_result


@pytest.fixture(scope="module")
def results(whole_run):
    return {
        study: {path.stem: read_result(path) for path in (whole_run.results / study).glob("*.csv")}
        for study in ("relearning", "observer")
    }


@pytest.mark.parametrize("study", ["relearning", "observer"])
def test_the_comparison_shows_bic_the_shares_and_the_confusion(results, study):
    tables = results[study]
    bics, best, confusion = drawn(f"{study}_comparison", tables).axes
    fits, models = tables["fits"], tables["comparison"]["model"]
    np.testing.assert_allclose(
        heights(bics)[:-1], [fits.loc[fits["model"] == model, "bic"] for model in models]
    )
    assert [bar.get_height() for bar in best.patches] == tables["comparison"]["share_best"].tolist()
    shares = tables["model_recovery"].set_index(["true_model", "model"])["share"]
    assert confusion.images[0].get_array().tolist() == [
        [shares[true, model] for model in models] for true in models
    ]


@pytest.mark.parametrize("study", ["relearning", "observer"])
def test_recovery_shows_fitted_against_true(results, study):
    tables = results[study]
    panels = drawn(f"{study}_recovery", tables).axes
    for axes, row in zip(panels, tables["parameter_recovery"].itertuples(), strict=True):
        own = tables["refits"].query("model == true_model and model == @row.model")
        np.testing.assert_allclose(marks(axes)[0].get_xydata(), own[[f"true_{row.parameter}", row.parameter]])


def test_the_circuits_figures_show_the_intact_animals_first(results):
    tables, intact = (
        results["relearning"],
        "task == 'reversal' and rewards == 'certain' and condition == 'intact'",
    )
    lesions = drawn("relearning_lesions", tables).axes[0]
    assert lesions.texts[0].get_text() == str(tables["groups"].query(intact)["never_relearned"].item())
    np.testing.assert_allclose(heights(lesions)[0], tables["animals"].query(intact)["trials_to_relearn"])
    old_action = drawn("relearning_signals", tables).axes[0].lines[1]
    signals = tables["signals"].query(f"{intact} and -5 <= trial <= 30")
    np.testing.assert_allclose(old_action.get_xydata(), signals[["trial", "q_old"]])


def test_the_observers_figures_show_the_trials_the_errors_and_the_theory(results):
    tables = results["observer"]
    first = drawn("observer_responses", tables).axes[0]
    trials = tables["trials"].query("participant == 'sim001'")
    assert first.get_title().startswith("sim001\n")
    np.testing.assert_allclose(marks(first)[0].get_xydata(), trials[["stimulus", "response"]])
    bias = tables["errors"].query("model == 'gain'").groupby("bin")["bias"].mean()
    np.testing.assert_allclose(heights(drawn("observer_errors", tables).axes[0])[0], bias)
    squared = tables["ideal_responses"].query("prior == 'gaussian' and cost == 'squared'")
    np.testing.assert_allclose(drawn("observer_steps", tables).axes[4].lines[0].get_ydata(), squared["bias"])


@pytest.mark.parametrize(("study", "words"), [("relearning", relearning), ("observer", observer)])
def test_an_exact_tie_has_no_winner(results, whole_run, study, words):
    comparison = results[study]["comparison"]
    for lowest, verb in [(1, "had"), (2, "tied for")]:
        tied = comparison.assign(sum_bic=np.where(comparison.index < lowest, 100, 101))
        tables = {
            f"{study}/{name}.csv": table for name, table in (results[study] | {"comparison": tied}).items()
        }
        assert f"{verb} the lowest summed BIC" in words.passages(tables, whole_run.config)[0].answer
