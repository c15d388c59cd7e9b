import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.studies import ROOT, simulated
from tests.naive import awkward_study
from wayfit.config.data import Data
from wayfit.config.load import load_config
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.fitting.choices import find_choices
from wayfit.fitting.replay import replay
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.paper import Paper
from wayfit.simulation.cohort import simulate_cohort
from wayfit.simulation.walk import simulate_walks
from wayfit.study.export import study_tables
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

NORMALS = {"alpha": {"mean": 0.5}, "lambda": {"mean": 0.6}, "theta": {"mean": 7}, "omega": {"mean": 0.4}}


def cohort(method=None, **changes):
    config = load_config([ROOT / "config.yaml"], {"simulation": changes})
    return simulate_cohort(*read_maze(config.data), config.simulation, method or Method(), config.seed)


@pytest.mark.parametrize("method", [Method(), Method(carry="reset", map_theta=3, td_discount=0.9)])
def test_doors_are_chosen_as_often_as_the_likelihood_says(method):
    made = cohort(
        method, participants=150, parameters=NORMALS, phases=[{"name": name, "trials": 20} for name in "ab"]
    )
    choices = find_choices(made.study, method)
    probability = replay(Paper(method).hybrid, choices, made.truth).probability
    taken = np.zeros(len(probability))
    taken[choices.walks.moves["first_option"] + choices.walks.moves["choice"]] = 1
    band = np.minimum(probability * 10, 9).astype(int)
    surplus, variance = (
        np.bincount(band, taken - probability),
        np.bincount(band, probability * (1 - probability)),
    )
    assert np.bincount(band).min() > 500
    assert np.abs(surplus / np.sqrt(variance)).max() < 4


def test_the_default_cohort_follows_the_papers_design():
    study = cohort().study
    trials = study.trials.assign(start=study.maze.rooms[study.visits[study.first_visit[:-1]]])
    fixed, random = (trials[trials["phase"] == phase] for phase in ("fixed", "random"))
    assert fixed["goal"].tolist() == ["apple", "banana", "watermelon"] * 3 * 114
    assert fixed["start"].nunique() == 1
    assert len(random) == 72 * 114
    assert (np.sort(random["goal"].cat.codes.to_numpy().reshape(-1, 3)) == [0, 1, 2]).all()
    assert set(random["start"]) == set(study.maze.rooms) - set(study.goals["room"])
    walks = find_choices(study, Method()).walks
    assert set(walks.moves["distance"][walks.first_move[:3]]) <= set(range(3, 8))


def test_an_agent_does_not_depend_on_the_size_of_the_cohort():
    few, many = simulated(3, 4), simulated(9, 4)
    assert few.visits.tolist() == many.part(0, 3).visits.tolist()
    assert few.visits.tolist() != simulated(3, 5).visits.tolist()


def test_the_population_is_the_one_stated():
    phase = {"name": "a", "trials": 1, "omega_theta_correlation": -0.6}
    phase["parameters"] = {"omega": {"mean": 0.5, "sd": 0.1}, "theta": {"mean": 8, "sd": 1}}
    groups = {"young": {"share": 3}, "old": {"shift": {"lambda": -0.2}}}
    parameters = {"alpha": {"mean": 0.9, "sd": 0.3}, "lambda": {"mean": 0.6, "sd": 0}}
    made = cohort(participants=2000, parameters=parameters, phases=[phase], groups=groups)
    truth = made.truth.merge(made.participants)
    assert truth["omega"].corr(truth["theta"]) == pytest.approx(-0.6, abs=0.05)
    assert stats.kstest(truth["alpha"], stats.truncnorm(-3, 1 / 3, 0.9, 0.3).cdf).pvalue > 0.001
    assert truth.groupby("group")["lambda"].agg(["size", "mean"]).to_numpy() == pytest.approx(
        np.array([[500, 0.4], [1500, 0.6]])
    )


def test_guided_trials_are_shortest_and_probes_run_their_length():
    phases = [{"name": kind, "trials": 3, "kind": kind, "starts": [1]} for kind in ("guided", "probe")]
    trials = cohort(participants=2, parameters=NORMALS, phases=phases, max_moves=30).study.trials
    shortest = {"apple": 3, "banana": 8, "watermelon": 7}  # from the corner to rooms 4, 24 and 33
    assert (trials["n_visits"] - 1).tolist() == [
        30 if row.kind == "probe" else shortest[row.goal] for row in trials.itertuples()
    ]


def test_a_real_design_keeps_its_starts_and_set_paths():
    design, method = awkward_study(2)[0], Method()
    parameters = {name: normal["mean"] for name, normal in NORMALS.items()}
    walked = simulate_walks(design, Paper(method).hybrid, parameters, method, np.array([1]), 5)
    before, after = (
        study_tables(study)["steps"].groupby("trial")["room"].agg(lambda rooms: ",".join(rooms))
        for study in (design, walked)
    )
    is_set = ((design.trials["kind"] == "guided") | (design.trials["goal"] == "")).to_numpy()
    assert before[is_set].equals(after[is_set])
    assert not before[~is_set].equals(after[~is_set])
    assert (design.visits[design.first_visit[:-1]] == walked.visits[walked.first_visit[:-1]]).all()
    assert walked.trials.loc[~is_set & (design.trials["kind"] == "free"), "n_visits"].max() == 6


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"phases": [{"name": "a", "trials": 2}]}, "has no `theta` for phase a"),
        ({"parameters": {"alfa": {"mean": 1}}}, "gives `alfa`, but hybrid's parameters are"),
        ({"parameters": {"alpha": {"mean": 2}}}, "mean of `alpha` is 2. It should be from 0 to 1"),
        (
            {"parameters": NORMALS, "phases": [{"name": "a", "trials": 2, "starts": [99]}]},
            "start of phase a is '99'",
        ),
        (
            {"parameters": NORMALS, "phases": [{"name": "a", "trials": 2, "goals": ["pear"]}]},
            "'apple', 'banana'",
        ),
        ({"model": "hybird"}, "`simulation.model` is 'hybird'. Valid: td0"),
    ],
)
def test_mistakes_in_the_simulation_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        cohort(participants=2, **changes)


def test_excessive_distance_by_hand():
    tiny = ROOT / "tests" / "cases" / "tiny"
    behaviour = measure_behaviour(
        read_study(Data(steps=str(tiny / "steps.csv"), doors=str(tiny / "doors.csv"))).study
    )
    # Fixed: 5 moves for 3, unfinished, 3 for 3 once cut. Random: 3 for 1, a start in the goal, 4 for 2.
    expected = {"excessive_distance": [1 / 3, 1.5], "n_trials": [3, 2], "share_finished": [2 / 3, 1.0]}
    pd.testing.assert_frame_equal(behaviour[list(expected)], pd.DataFrame(expected))
