from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.studies import real
from tests.audit.small_studies import audited, cohort, results_of, tiny
from wayfit.audit.prediction.allowance import allowances
from wayfit.audit.prediction.habit_tables import predictive_table
from wayfit.audit.prediction.habits import count_habits, curve_widths, repeated_starts
from wayfit.audit.prediction.held_out import held_out_trials, predict_held_out
from wayfit.audit.tasks import OBSERVED
from wayfit.config.method import Method
from wayfit.models.paper import Paper
from wayfit.simulation.walk import simulate_walks


def test_habits_match_a_count_by_hand():
    study = tiny()
    counts = count_habits(study, curve_widths(study)).query("from_trial == 0").set_index(["phase", "measure"])
    expected = {
        ("fixed", "shortest_path"): (9, 11),
        ("fixed", "turning_back"): (3, 8),
        ("fixed", "repeated_door"): (1, 5),
        ("fixed", "repeated_route"): (0, 2),
        ("fixed", "finished"): (2, 3),
        # The unfinished trial took 3 moves, and ended 2 from the goal.
        ("fixed", "excessive_distance"): (2 / 3 + (3 + 2 - 3) / 3, 3),
        ("random", "shortest_path"): (5, 7),
        ("random", "repeated_door"): (5, 6),
        ("random", "repeated_route"): (0, 0),
    }
    for cell, values in expected.items():
        assert counts.loc[cell, ["total", "count"]].tolist() == pytest.approx(values), cell
    assert repeated_starts(study).tolist() == [False, True, True, False, False, False]


def test_repeated_routes_match_a_plain_loop():
    study, seen, repeats = cohort(3, [("a", 40)]), set(), 0
    for trial, path in zip(
        study.trials.itertuples(), np.split(study.visits, study.first_visit[1:-1]), strict=True
    ):
        route = (trial.participant, trial.goal, *path)
        repeats += route in seen
        seen.add(route)
    assert count_habits(study, {}).query("measure == 'repeated_route'")["total"].sum() == repeats > 0


def test_the_last_third_of_each_phase_is_held_out():
    study = cohort(1, [("a", 3), ("b", 2), ("a", 4)])
    assert np.flatnonzero(held_out_trials(study)).tolist() == [7, 8]


def test_held_out_trials_do_not_shape_the_fit():
    study, method = cohort(4, [("a", 18)]), Method()
    other = simulate_walks(study, Paper(method).model_based, {"theta": 1.0}, method, np.arange(4), 40)
    paths = [np.split(each.visits, each.first_visit[1:-1]) for each in (study, other)]
    mixed = [paths[int(held)][trial] for trial, held in enumerate(held_out_trials(study))]
    changed = replace(
        study, visits=np.concatenate(mixed), trials=study.trials.assign(n_visits=[*map(len, mixed)])
    )
    before, after = (predict_held_out(each, method, ["navigator"]) for each in (study, changed))
    fit = ["model", "td_model", "alpha", "lambda", "theta", "omega", "map", "habit", "nll"]
    pd.testing.assert_frame_equal(before[fit], after[fit], atol=1e-6)
    assert (before["test_nll"] != after["test_nll"]).all()


def test_held_out_likelihood_by_hand():
    # Trial 3 goes 4, 1, 2, 3. With θ = 2, the map's values of each room's doors give these odds.
    method = Method(bounds={"theta": (2, 2)})
    rooms = [[0.64, 0.64], [0.8, 0.512], [1, 0.64, 0.64]]
    nll = sum(np.log(np.exp(2 * np.array(values)).sum()) - 2 * values[0] for values in rooms)
    table = predict_held_out(tiny(), method).set_index(["phase", "model"])
    assert table.loc[("fixed", "model_based"), "test_nll"] == pytest.approx(nll)
    assert table.loc[("fixed", "model_based"), "test_chance_nll"] == pytest.approx(np.log(12))


def test_a_miss_is_both_significant_and_large():
    random = np.random.default_rng(1)
    own = random.uniform(0.2, 0.8, 200)
    values = pd.concat(
        pd.DataFrame(
            {"participant": range(200), "phase": "a", "model": model, "measure": "turning_back"}
        ).assign(value=own + shift + random.normal(0, 0.01, 200))
        for model, shift in {OBSERVED: 0, "near": 0.01, "far": 0.1}.items()
    )
    table = predictive_table(values).query("measure == 'turning_back'")
    assert (table["p_holm"] < 0.001).all()
    assert table["misses"].tolist() == [False, True]
    assert table["difference"].tolist() == pytest.approx([0.01, 0.1], abs=0.003)


def test_agents_may_stop_where_people_did():
    # Of the trials that lasted 4 moves, half stopped there. Others finished in 2 moves, or in 6.
    paths = [[1, 2, 3, 2, 1], [2, 3, 4], [2, 1, 2, 1, 2, 3, 4]] * 400
    study = cohort(1, [("a", len(paths))])
    study = replace(
        study,
        trials=study.trials.assign(goal=study.trials["goal"].cat.set_categories(["apple"]).fillna("apple")),
    )
    rooms = study.maze.rooms.get_indexer([str(room) for path in paths for room in path]).astype(np.int32)
    allowed = allowances(study.with_walks(np.array([*map(len, paths)]), rooms), 50, np.random.default_rng(1))
    assert (set(allowed[0::3]), set(allowed[1::3]), set(allowed[2::3])) == ({4}, {4, 50}, {50})
    assert (allowed[1::3] == 4).mean() == pytest.approx(0.5, abs=0.07)


def test_chance_does_not_look_efficient_where_it_seldom_finishes(real_data):
    table = results_of("prediction", audited(real("xu"), ["random"]))["predictive"]
    chance = table.query("model == 'random' and measure == 'excessive_distance'")
    assert (chance["predicted"] > 2 * chance["observed"]).all()
    assert table.loc[table["best"]].groupby("phase")["model"].nunique().tolist() == [1, 1]


@pytest.mark.parametrize(("name", "to_beat"), [("hexmaze", 0.630), ("magellan", 0.830)])
def test_the_navigator_predicts_real_walkers_better_than_a_ten_feature_logit(real_data, name, to_beat):
    scores = predict_held_out(real(name), Method(), ["navigator"]).query("model == 'navigator'")
    assert (scores["test_nll"] / scores["test_choices"]).mean() < to_beat
