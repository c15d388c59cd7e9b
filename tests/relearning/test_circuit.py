import numpy as np
import pandas as pd
import pytest

from wayfit.config.relearning import Circuit, Experiment, Reset
from wayfit.relearning.checks import describe_groups, effect, lesion_effects, run_checks, verdicts
from wayfit.relearning.circuit import Animals
from wayfit.relearning.experiment import relearning, run_experiment, run_task, trials_to_criterion
from wayfit.relearning.rule import mean_reward_update, prediction_fails, printed_update
from wayfit.relearning.tasks import tasks

SMALL = Experiment(animals=40, training_trials=60, test_trials=60)
GO, NO_GO = 0, 1


def trained(*lesions, **settings):
    """One animal that fully expects 1 for going."""
    animal = Animals(1, Circuit(**settings), Reset(), lesions)
    for area in (animal.dlpfc, animal.ofc, animal.bla, animal.last_reward):
        area[0, GO] = 1
    return animal


def teach(animal, action, reward):
    return animal.learn(np.array([action]), np.array([float(reward)]))


def test_the_printed_rule_agrees_while_the_other_action_is_worth_nothing():
    ours = printed = 0
    for _ in range(30):
        ours, printed = mean_reward_update(ours, 1, 0.1), printed_update(printed, 0, 1, 0.1)
    assert ours == printed == pytest.approx(1 - 0.9**30)


def test_the_printed_rule_diverges_once_both_actions_are_tried():
    ours, printed = [0, 0], [0, 0]
    for trial in range(40):
        action = trial % 2
        ours[action] = mean_reward_update(ours[action], 1, 0.1)
        printed[action] = printed_update(printed[action], printed[1 - action], 1, 0.1)
    assert ours == pytest.approx([1 - 0.9**20] * 2)
    assert min(printed) > 1e6


@pytest.mark.parametrize(
    ("prediction", "outcome", "fails"),
    [
        (0.8, 0, True),
        (0.8, 0.39, True),
        (0.8, 0.41, False),
        (0.8, 3, False),
        (0.4, -1, False),
        (-0.8, 1, True),
    ],
)
def test_only_a_well_learned_prediction_can_fail(prediction, outcome, fails):
    assert prediction_fails(prediction, outcome - prediction, 0.5, 0.5) == fails


def test_a_reset_changes_the_sign_of_an_omitted_reward_and_lasts_three_trials():
    animal = trained()
    first = teach(animal, GO, 0)
    assert (first.error[0], animal.dlpfc[0, GO], animal.bla[0, GO]) == pytest.approx((-1, -0.8, -0.8))
    assert animal.ofc[0, GO] == pytest.approx(0.1)
    assert [teach(animal, NO_GO, 1).rate[0] for _ in range(3)] == [0.9, 0.9, 0.1]
    assert animal.dlpfc[0, NO_GO] == pytest.approx(0.991)


@pytest.mark.parametrize(("reward", "value"), [(-2, -1.7), (0.2, 0.28)])
def test_outcomes_that_do_come_keep_their_sign(reward, value):
    animal = trained()
    teach(animal, GO, reward)
    assert animal.dlpfc[0, GO] == pytest.approx(value)


@pytest.mark.parametrize(
    ("lesion", "dlpfc", "bla", "ofc"),
    [
        ("hippocampus_ofc", 0.9, 0.9, 0.95),
        ("hippocampus_acc", 0.9, 0.9, 0.95),
        ("acc_bla", -0.8, 0.9, 0.95),
        ("bla_ofc", -0.8, -0.8, 1),
        ("acc_dlpfc", 0.9, -0.8, 0.1),
        ("dopamine", 1, 1, 1),
        ("acc", 0.9, 0.9, 0.95),
        ("hippocampus_bla", -0.8, 0.1, 0.55),
        ("noradrenaline", 0.9, 0.9, 0.95),
    ],
)
def test_each_lesion_on_the_first_omitted_reward(lesion, dlpfc, bla, ofc):
    animal = trained(lesion)
    assert teach(animal, GO, 0).error[0] == -1
    assert (animal.dlpfc[0, GO], animal.bla[0, GO], animal.ofc[0, GO]) == pytest.approx((dlpfc, bla, ofc))


def test_the_error_can_veto_a_movement():
    for veto, action in ((False, GO), (True, NO_GO)):
        animal = trained("noradrenaline", veto=veto)
        teach(animal, GO, 0)
        assert animal.choose(np.array([0.5]), (GO,))[0] == action


def test_delays_are_discounted_and_the_punishment_comes_once():
    assert tasks(SMALL)["delays"].after == pytest.approx((1 / 3.5, 1 / 1.25))
    animals = Animals(20, Circuit(alpha=0, beta=0), Reset())  # values stay 0, so the error is the outcome
    record = run_task(animals, tasks(SMALL)["avoidance"], SMALL, 0, np.random.default_rng(1))
    assert (record.error[:60] >= 0).all()
    assert ((record.error == -1).sum(axis=0) == 1).all()


def test_the_criterion_counts_those_who_never_reach_it():
    correct = np.array([[1, 1, 1, 0, 0, 0], [1, 1, 0, 1, 1, 1], [1, 1, 0, 1, 1, 0]], bool).T
    trials, reached = trials_to_criterion(correct, 3)
    assert (trials.tolist(), reached.tolist()) == ([0, 3, 6], [True, True, False])


def test_an_animal_that_never_did_the_first_task_has_not_relearned():
    animals = Animals(5, Circuit(alpha=0, beta=20), Reset(), ["dopamine"])
    animals.dlpfc[:, NO_GO] = 5
    record = run_task(animals, tasks(SMALL)["reversal"], SMALL, 0, np.random.default_rng(1))
    assert (record.action == NO_GO).all()
    assert not relearning(record, SMALL)[1].any()


def test_cliffs_delta_by_counting_pairs():
    assert effect(np.array([1, 2, 5]), np.array([2, 3, 4]))["cliffs_delta"] == pytest.approx((3 - 5) / 9)
    paired = effect(np.array([1, 1, 1, 1, 2]), np.array([2, 2, 2, 2, 2]), paired=True)
    assert (paired["cliffs_delta"], paired["p"]) == pytest.approx((-0.8, 2 / 16))


@pytest.fixture(scope="module")
def animals():
    return run_experiment(Circuit(), Reset(), SMALL, seed=1)[0]


def test_every_animal_is_counted_and_every_lesion_compared(animals):
    groups = describe_groups(animals).set_index(["task", "rewards", "condition"])
    assert (groups["animals"] == 40).all()
    assert groups.loc[("avoidance", "certain", "constant_low"), "never_relearned"] == 40
    effects = lesion_effects(animals)
    assert set(effects["condition"]) >= set(SMALL.lesions)
    assert np.isfinite(effects[["cliffs_delta", "p"]]).all(axis=None)


def test_the_wired_checks_hold_and_all_can_fail(animals):
    assert verdicts(run_checks(animals))["verdict"].tolist()[1:] == ["holds"] * 4
    intact = animals[animals["condition"] == "intact"].assign(bla_latency=lambda t: t["ofc_latency"])
    alike = pd.concat(intact.assign(condition=name) for name in set(animals["condition"]))
    assert verdicts(run_checks(alike))["held"].tolist() == [0, 0, 0, 3, 0]  # only the error is still there
