import numpy as np
import pandas as pd
import pytest
from scipy import stats

from wayfit.stats.comparison import compare_models, random_effects_selection
from wayfit.stats.criteria import bic, pseudo_r2


def decisive(*people):
    return np.repeat(50 * np.eye(len(people)), people, axis=0)


def fits_table(**bics):
    rows = [(str(who), model, value) for model, values in bics.items() for who, value in enumerate(values)]
    return pd.DataFrame(rows, columns=["participant", "model", "bic"])


def test_criteria():
    assert bic(10.0, 2, 100) == pytest.approx(29.210340372)
    assert bic(0.0, 2, 0) == 0
    np.testing.assert_allclose(pseudo_r2(np.array([3.0, 0]), np.array([4.0, 0])), [0.25, np.nan])


def test_selection_matches_the_closed_form():
    selection = random_effects_selection(decisive(8, 2))
    assert selection.counts == pytest.approx([9, 3])
    assert selection.exceedance[0] == pytest.approx(1981 / 2048, abs=1e-9)
    assert selection.omnibus_risk == pytest.approx(495 / 1519)
    assert selection.protected_exceedance[0] == pytest.approx(0.8150099, abs=1e-7)


@pytest.mark.parametrize("people", [(160, 140), (5750, 5650)])
def test_exceedance_in_large_samples(people):
    expected = stats.beta.sf(0.5, people[0] + 1, people[1] + 1)
    assert random_effects_selection(decisive(*people)).exceedance[0] == pytest.approx(expected, abs=1e-8)


def test_exceedance_of_several_models_matches_sampling():
    rng = np.random.default_rng(0)
    selection = random_effects_selection(rng.normal(size=(25, 4)) * 3)
    winners = rng.dirichlet(selection.counts, 100_000).argmax(axis=1)
    assert selection.exceedance == pytest.approx(np.bincount(winners, minlength=4) / 100_000, abs=0.006)


def test_comparison_splits_ties_and_leaves_out_the_incomplete():
    table = compare_models(fits_table(b=[10, 20, 30, 1], a=[12, 20, 34]))
    assert table["model"].tolist() == ["b", "a"]
    assert table["sum_bic"].tolist() == [60, 66]
    assert table["delta_bic"].tolist() == [0, 6]
    assert table["share_best"].tolist() == pytest.approx([2.5 / 3, 0.5 / 3])
    assert table.loc[0, ["n", "n_left_out"]].tolist() == [3, 1]
    assert table.loc[0, "ci_high"] == pytest.approx(20 + 4.302653 * 10 / 3**0.5)


def test_phases_are_summed_or_kept_apart():
    fits = pd.concat([fits_table(a=[1], b=[2]).assign(phase="z"), fits_table(a=[9], b=[3]).assign(phase="y")])
    assert compare_models(fits)["sum_bic"].tolist() == [10, 5]
    apart = compare_models(fits, by="phase")
    assert apart[["phase", "share_best"]].to_numpy().tolist() == [["z", 1], ["z", 0], ["y", 0], ["y", 1]]
