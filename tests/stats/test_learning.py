import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.stats.made_up import made_up, made_up_trials
from wayfit.config.data import Data
from wayfit.stats.changes import MAYBE_STOPPING, ROSE
from wayfit.stats.learning import learning_tables
from wayfit.stats.trials import measure_walks
from wayfit.study.read import read_study

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_efficiency_by_hand():
    walks = [("a", "free", "123"), ("a", "guided", "123"), ("b", "free", "12123"), ("b", "free", "121")]
    steps = pd.DataFrame(
        {
            "participant": "p",
            "phase": phase,
            "kind": kind,
            "trial": trial,
            "goal": "3",
            "step": step,
            "room": room,
        }
        for trial, (phase, kind, rooms) in enumerate(walks)
        for step, room in enumerate(rooms)
    )
    _, trials = measure_walks(read_study(Data(steps=steps, grid={"rows": 1, "cols": 3})).study)
    assert trials[["in_study", "in_phase", "efficiency"]].to_numpy().tolist() == [
        [1, 1, 1],
        [3, 1, 0.5],
        [4, 2, 0],
    ]


def test_the_tests_are_t_tests_on_each_participants_own_line():
    trials = made_up_trials(made_up(n=9)[0]).sample(frac=0.85, random_state=0).sort_index()
    groups = pd.Series(list("aaaabbbbb"), index=[f"{who:03}" for who in range(9)])
    tables = learning_tables(trials, {"g": groups})
    for phase, place, part in [
        ("", "in_study", trials),
        ("random", "in_phase", trials.query("phase == 'random'")),
    ]:
        people = [own for _, own in part.groupby("participant")]
        changes = np.array(
            [stats.linregress(own[place], own["efficiency"]).slope * np.ptp(own[place]) for own in people]
        )
        row, expected = tables["learning"].set_index("phase").loc[phase], stats.ttest_1samp(changes, 0)
        assert row[["change", "t", "p", "ci_low", "ci_high"]].tolist() == pytest.approx(
            [changes.mean(), expected.statistic, expected.pvalue, *expected.confidence_interval()]
        )
        means = np.array([own["efficiency"].mean() for own in people])
        assert tables["learning_groups"].set_index("phase").loc[phase, "p"].tolist() == pytest.approx(
            [stats.ttest_ind(values[:4], values[4:], equal_var=False).pvalue for values in (means, changes)]
        )


@pytest.mark.parametrize(("early_rise", "verdict"), [(0, MAYBE_STOPPING), (0.3, ROSE)])
def test_a_rise_that_only_ends_trainings_of_different_lengths_is_not_called_learning(early_rise, verdict):
    trials = made_up_trials(made_up(n=12, phases=["a"])[0], trials=20)
    who, trial = trials["participant"].astype(int), trials["in_study"]
    last, own_trend = 9 + who, 0.02 * (-1) ** who
    trials["efficiency"] = (0.4 + (early_rise + own_trend) * trial / 20).mask(trial > last - 2, 1)
    row = learning_tables(trials[trials["in_study"] <= last], {})["learning"].iloc[0]
    assert row["p"] < 0.001
    assert row["verdict"] == verdict


def test_a_long_study_is_pooled_into_blocks_in_which_each_participant_counts_once():
    trials = made_up_trials(pd.DataFrame({"participant": ["a", "b"], "phase": "all"}), trials=250)
    trials = trials.drop(index=[0, 1])
    curve = learning_tables(trials, {})["learning_curves"].query("measure == 'efficiency'")
    assert len(curve) == 84
    efficiency = trials["efficiency"]
    assert curve.iloc[0][["first_trial", "last_trial", "n", "mean"]].tolist() == pytest.approx(
        [1, 3, 2, (efficiency[2] + efficiency.loc[250:252].mean()) / 2]
    )


@pytest.mark.parametrize(
    ("rows", "why"),
    [(slice(0), "2 participants"), (slice(None), "no trial reached")],
)
def test_no_test_says_why(rows, why):
    trials = made_up_trials(made_up(n=3, phases=["a"])[0]).assign(efficiency=0.0)[rows]
    tables = learning_tables(trials, {"g": pd.Series({"000": "x"})})
    assert why in tables["learning"]["undefined"].item()
    assert tables["learning_groups"]["p"].isna().all()
