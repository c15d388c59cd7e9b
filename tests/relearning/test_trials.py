import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from wayfit.config.relearning import Bandit, Relearning, Reset
from wayfit.errors import InputError
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.sentences import no_better_than_chance
from wayfit.relearning.simulate import simulate_choices
from wayfit.relearning.trials import read_choices
from wayfit.tables.results import is_simulated, read_result


@pytest.fixture(scope="module")
def clean():
    trials = simulate_choices(Bandit(participants=2, trials=60), Reset(), 1)[0]
    return trials[["participant", "trial", "choice", "reward"]].astype({"choice": str})


def fitted(table, **settings):
    trials, quality = read_choices(table, Relearning(**settings))
    return fit_learners(trials, Reset()), quality


def changed(table, row, **cells):
    table = table.copy()
    table.loc[row, list(cells)] = list(cells.values())
    return table


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t.assign(reward=t["reward"] * 5000),
        lambda t: t.assign(reward=t["reward"] / 100),
        lambda t: t.assign(choice=t["choice"].map({"1": "right", "2": "left"})),
        lambda t: t.assign(choice=t["choice"] + np.where(t["trial"] % 2, ".0", "")),
        lambda t: t.sample(frac=1, random_state=1),
    ],
)
def test_units_codings_and_row_order_do_not_change_the_fit(clean, change):
    columns = ["nll", "alpha", "beta"]
    pd.testing.assert_frame_equal(fitted(change(clean))[0][columns], fitted(clean)[0][columns])


@pytest.mark.parametrize(("code", "settings"), [("", {}), ("NA", {}), ("-1", {"missed": [-1]})])
def test_a_missed_response_is_neither_scored_nor_learned_from(clean, code, settings):
    fits, quality = fitted(changed(clean, 5, choice=code), **settings)
    pd.testing.assert_frame_equal(fits, fitted(clean.drop(index=5))[0])
    assert quality[["participant", "trials"]].to_numpy().tolist() == [["sim001", 1]]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"choice": "0"}, r"two choices.*'0' \(1\).*row 6.*missed"),
        ({"reward": np.nan}, "row 6.*blank_reward"),
        ({"reward": 999}, "row 6.*999.*reward_unit"),
        ({"cue": "A"}, "row 1: `cue` is blank"),
        ({"trial": 1}, "row 6: trial 1 of sim001 is also in .*row 1"),
    ],
)
def test_an_unclear_cell_is_named(clean, cells, message):
    with pytest.raises(InputError, match=message):
        read_choices(changed(clean, 5, **cells), Relearning())


@pytest.mark.parametrize(("cells", "message"), [({"reward": 0}, "Every reward"), ({"choice": ""}, "missed")])
def test_a_table_with_nothing_to_fit_is_refused(clean, cells, message):
    with pytest.raises(InputError, match=message):
        read_choices(clean.assign(**cells), Relearning())


def test_a_blank_reward_can_mean_zero_or_no_feedback(clean):
    blank = changed(clean, 5, reward=np.nan)
    pd.testing.assert_frame_equal(
        fitted(blank, blank_reward="zero")[0], fitted(changed(clean, 5, reward=0))[0]
    )
    assert fitted(blank, blank_reward="no_feedback")[0]["n"].tolist() == [60] * 6


def test_odd_participants_are_named_and_give_no_nan(clean):
    one = clean[clean["participant"] == "sim001"]
    odd = [
        one.assign(participant="same", choice="1"),
        one.assign(participant="absent", choice=""),
        one.head(2).assign(participant="brief"),
        one.assign(participant="unpaid", reward=0),
    ]
    fits, quality = fitted(pd.concat([clean, *odd]))
    assert set(quality.loc[quality["action"] == "left out", "participant"]) == {"absent", "brief", "unpaid"}
    assert quality.loc[quality["problem"] == "always the same choice", "participant"].tolist() == ["same"]
    assert set(fits["participant"]) == {"same", "sim001", "sim002"}
    assert np.isfinite(fits[["alpha", "beta", "nll", "bic"]]).all(axis=None)


def test_rewards_coded_the_wrong_way_round_are_noticed(clean):
    assert no_better_than_chance(fitted(clean)[0]) == []
    backwards = clean.assign(reward=-clean["reward"])
    assert no_better_than_chance(fitted(backwards)[0]) == ["sim001", "sim002"]


def test_each_cue_may_have_its_own_two_options(clean):
    cues = np.where(clean["trial"] % 2, "AB", "CD")
    named = clean.assign(cue=cues, choice=cues + clean["choice"])
    pd.testing.assert_frame_equal(fitted(named)[0], fitted(clean.assign(cue=cues))[0])


def test_the_example_runs_by_itself(snakemake, tmp_path):
    example = Path(__file__).parents[2] / "examples" / "relearning"
    shutil.copytree(example, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("results", ".*"))
    snakemake(tmp_path)
    summary = next(tmp_path.glob("results/*/*/summary.txt")).read_text("utf-8")
    assert "6 simulated participants, 537 trials, rewards divided by 10" in summary
    assert "3 missed responses" in summary
    out = tmp_path / "results" / "reversals"
    assert {path.name for path in out.iterdir()} >= {"relearning", "figures"}
    assert not (out / "observer").exists() and not (out / "fits.csv").exists()
    fits = read_result(out / "relearning" / "fits.csv")
    assert len(fits) == 18 and is_simulated(fits) and np.isfinite(fits["bic"]).all()
    shares = read_result(out / "relearning" / "model_recovery.csv").groupby("true_model")["share"].sum()
    assert shares.tolist() == pytest.approx([1, 1, 1])
    assert len(list(out.glob("figures/relearning_*.pdf"))) == 4
