"""The summary and the manuscript's sentences, from tables that have been saved and read as in the workflow."""

import re

import numpy as np
import pytest
from scipy import stats

from tests.stats.made_up import all_tables, flag, made_up, people
from wayfit.config.schema import Config
from wayfit.fitting.selection import select_td_model
from wayfit.tables.results import read_result, write_result
from wayfit.words.paper import passages
from wayfit.words.summary import summarise

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def said(tmp_path):
    """Each topic's sentences, the summary, and the answers."""

    def say(fits, behaviour, participants=None, simulated=False, **settings):
        tables = all_tables(fits, behaviour, participants, **settings) | {"selection": select_td_model(fits)}
        for name, table in tables.items():
            write_result(table, tmp_path / name, simulated=simulated)
            tables[name] = read_result(tmp_path / name)
        config = Config(name="x", relearning={}, statistics=settings)
        written = passages({f"stats/{name}.csv": table for name, table in tables.items()}, config)
        texts = {passage.topic: " ".join(passage.sentences) for passage in written}
        texts["summary"] = " ".join(summarise(tables).split())
        assert not any(word in text.split() for text in texts.values() for word in ("nan", "nan.", "–", "–,"))
        return texts | {"answers": {passage.topic: passage.answer for passage in written if passage.answer}}

    return say


def test_the_usual_study(said):
    fits, behaviour = made_up()
    texts = said(fits, behaviour, simulated=True)
    omega = fits.query("model == 'hybrid'").pivot(index="participant", columns="phase", values="omega")
    test = stats.ttest_rel(omega["fixed"], omega["random"])
    low, high = test.confidence_interval()
    expected = (
        f"was lower in fixed (M = {omega['fixed'].mean():.2f}) than in random (M = {omega['random'].mean():.2f}), "
        f"difference {(low + high) / 2:.2f}, 95% CI [{low:.2f}, {high:.2f}], t(23) = {test.statistic:.2f}, p < .001"
    )
    assert expected.replace("-", "−") in texts["paper_parameters"]
    assert re.search(r"In fixed, path efficiency \(M = 0.6\d\) rose", texts["behaviour"])
    assert "Greenhouse-Geisser" in texts["td_family"]
    assert "td_lambda" not in texts["td_family"] + texts["hybrid_family"]
    assert list(texts["answers"]) == ["behaviour"]
    for words in (
        *("24 simulated participants", "24 reproduced", "Of those reproduced, 2 found no difference"),
        "hybrid_forward beats hybrid by 15.0 BIC a person (better for 100%) in random",
        f"Under it mean ω is {omega['fixed'].mean() / 2:.2f} in fixed",
        *("By the paper's method", "snakemake population"),
    ):
        assert words in texts["summary"]
    assert not any(word in texts["summary"] for word in ("bound", "opposite", "exceedance"))


def test_bounds_unidentified_fits_and_fits_at_chance_are_told_apart(said):
    fits, behaviour = made_up()
    fits = flag(fits, "at_bound", "theta", fits["phase"] == "random").query("model != 'hybrid_forward'")
    fits = flag(fits, "unidentified", "omega", fits["participant"].isin(["001", "002"]))
    fits.loc[fits["participant"] == "002", "nll"] = 200
    summary = said(fits, behaviour)["summary"]
    assert "Most hybrid fits sit on θ's bound (100% in random)" in summary
    assert "In 2 of 48 hybrid fits only θω" in summary
    assert "2 hybrid fits no better than chance" in summary
    assert "No rival" in summary
    assert "imulated" not in summary


@pytest.mark.parametrize(
    ("n", "phases", "why"), [(1, ["a", "b"], "there is 1"), (5, ["a"], "only one phase")]
)
def test_they_say_why_tests_cannot_run(said, n, phases, why):
    texts = said(*made_up(n=n, phases=phases), people(g=["x"], age=[3]), groups=["g"], covariates=["age"])
    assert why in texts["summary"]
    assert why in texts["paper_parameters"]
    assert "has no test" in texts["paper_groups"]


def test_the_means_beside_a_paired_test_are_those_of_the_people_in_it(said):
    fits, behaviour = made_up(n=12)
    # Those with only the first phase would turn the rival's fall in ω into a rise.
    only_first, rival = fits["participant"] >= "004", fits["model"] == "hybrid_forward"
    fits.loc[rival, "omega"] = np.where(only_first, 0, 1 - fits["omega"])[rival]
    fits = fits[~only_first | (fits["phase"] == "fixed")]
    paired = fits.query("model == 'hybrid_forward' and participant < '004'").groupby("phase")["omega"].mean()
    summary = said(fits, behaviour)["summary"]
    assert f"ω is {paired['fixed']:.2f} in fixed, {paired['random']:.2f} in random (n = 4" in summary
    assert "in the opposite direction" in summary


def test_a_difference_between_groups_in_one_phase_is_stated(said):
    fits, behaviour = made_up()
    fits.loc[(fits["participant"] < "012") & (fits["phase"] == "fixed"), "omega"] += 0.3
    texts = said(fits, behaviour, people(age=["young"] * 12 + ["old"] * 12), groups=["age"])
    assert "ω in fixed, old < young (p < .001)" in texts["summary"]
    assert texts["paper_groups"].startswith("In fixed, ω was higher in group young (M = 0.6")
    assert "In random, ω did not differ significantly between group young" in texts["paper_groups"]


def test_an_exact_tie_has_no_winner(said):
    fits, behaviour = made_up(phases=["a"])
    for model in ("td0", "td_lambda"):
        fits.loc[fits["model"] == model, "bic"] = fits.loc[fits["model"] == "hybrid", "bic"].to_numpy()
    texts = said(fits, behaviour)
    assert "paper's five: td0 = td_lambda = hybrid." in texts["summary"]
    assert "It tied with TD(λ)" in texts["td_family"]
