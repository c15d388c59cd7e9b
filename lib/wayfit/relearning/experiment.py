"""Groups of simulated animals on each task: the intact circuit, its lesions and constant learning rates."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wayfit.config.relearning import Circuit, Experiment, Lesion, Reset
from wayfit.relearning.circuit import Animals
from wayfit.relearning.tasks import Task, tasks
from wayfit.running.seeds import generator

CHECKED_LESIONS: tuple[Lesion, ...] = ("dopamine", "acc", "hippocampus_bla")
NO_RESET: tuple[Lesion, ...] = ("noradrenaline",)
TUNING_RATES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
EARLY_TRIALS = 5  # after the change, over which OFC's update is measured
MOST_OF_THE_FALL = 0.9


@dataclass(frozen=True)
class Record:
    """A group's trials: arrays of trials by animals, and by action for the values after each trial."""

    action: np.ndarray
    error: np.ndarray
    rate: np.ndarray
    dlpfc: np.ndarray
    ofc: np.ndarray
    bla: np.ndarray


def run_task(
    animals: Animals, task: Task, design: Experiment, noise: float, rng: np.random.Generator
) -> Record:
    count = len(animals.dlpfc)
    shape = (design.training_trials + design.test_trials, count)
    chances, misleads = rng.random(shape), rng.random(shape) < noise
    record = Record(np.zeros(shape, int), *np.zeros((2, *shape)), *np.zeros((3, *shape, 2)))
    unpunished = np.full(count, task.punishment > 0)
    for trial in range(shape[0]):
        changed = trial >= design.training_trials
        action = animals.choose(chances[trial], task.movements)
        reward = task.outcomes(action, changed, misleads[trial])
        if changed and task.punishment:
            reward = np.where(unpunished & (action == 0), -task.punishment, reward)
            unpunished &= action != 0
        signals = animals.learn(action, reward)
        record.action[trial], record.error[trial], record.rate[trial] = action, signals.error, signals.rate
        record.dlpfc[trial], record.ofc[trial], record.bla[trial] = animals.dlpfc, animals.ofc, animals.bla
    return record


def trials_to_criterion(correct: np.ndarray, criterion: int) -> tuple[np.ndarray, np.ndarray]:
    """The trials before each animal's first run of correct choices, and whether there was such a run.

    An animal without one counts as having taken every trial, which understates its slowness.
    """
    totals = np.cumsum(np.insert(correct, 0, False, axis=0), axis=0)
    runs = totals[criterion:] - totals[:-criterion] == criterion
    reached = runs.any(axis=0)
    return np.where(reached, runs.argmax(axis=0), len(correct)), reached


def relearning(record: Record, design: Experiment) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each animal's trials to relearn, whether it did, and whether it was doing the first task at the change.

    One that was already making the new choice would seem to relearn at once. It has relearned nothing.
    """
    change = design.training_trials
    on_task = (record.action[change - design.criterion : change] == 0).mean(axis=0) > 0.5
    return *trials_to_criterion((record.action[change:] == 1) & on_task, design.criterion), on_task


def measure(record: Record, design: Experiment) -> pd.DataFrame:
    """One row for each animal."""
    change = design.training_trials
    before, after = record.action[:change] == 0, record.action[change:] == 1
    to_learn, learned = trials_to_criterion(before, design.criterion)
    to_relearn, relearned, on_task = relearning(record, design)
    each = np.arange(len(learned))
    old_ofc = record.ofc[change - 1 :, :, 0]
    return pd.DataFrame(
        {
            "animal": each + 1,
            "trials_to_learn": to_learn,
            "learned": learned,
            "on_task_at_change": on_task,
            "trials_to_relearn": to_relearn,
            "relearned": relearned,
            "correct_in_training": before.mean(axis=0),
            "correct_after_change": after.mean(axis=0),
            "first_error": np.abs(record.error[change + after.argmin(axis=0), each]),
            "ofc_update": old_ofc[0] - old_ofc[: EARLY_TRIALS + 1].min(axis=0),
            "bla_latency": _latency(record.bla[change - 1 :, :, 0]),
            "ofc_latency": _latency(old_ofc),
        }
    )


def run_experiment(
    circuit: Circuit, reset: Reset, design: Experiment, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every animal's measures, and each group's mean signals on every trial."""
    animals, traces = [], []
    for name, task in tasks(design).items():
        for rewards, noise in (("certain", 0.0), ("noisy", design.noise)):
            tuned = _best_constant_rate(circuit, reset, design, task, noise, seed)
            for condition, variant, lesions in _conditions(circuit, design, tuned, with_lesions=not noise):
                rng = generator(seed, "animals", name, rewards, condition)
                record = run_task(Animals(design.animals, variant, reset, lesions), task, design, noise, rng)
                labels = {"task": name, "rewards": rewards, "condition": condition, "alpha": variant.alpha}
                animals.append(pd.DataFrame({**labels, **measure(record, design).to_dict("series")}))
                traces.append(pd.DataFrame(labels | _mean_signals(record, design)))
    return pd.concat(animals, ignore_index=True), pd.concat(traces, ignore_index=True)


def _conditions(
    circuit: Circuit, design: Experiment, tuned: float, with_lesions: bool
) -> Iterator[tuple[str, Circuit, Collection[Lesion]]]:
    yield "intact", circuit, ()
    yield "no_sign_change", circuit.model_copy(update={"sign_change": False}), ()
    for name, alpha in (("low", circuit.alpha), ("high", circuit.alpha_reset), ("tuned", tuned)):
        yield f"constant_{name}", _constant(circuit, alpha), NO_RESET
    if with_lesions:
        for lesion in dict.fromkeys([*design.lesions, *CHECKED_LESIONS]):
            yield lesion, circuit, (lesion,)


def _constant(circuit: Circuit, alpha: float) -> Circuit:
    return circuit.model_copy(update={"alpha": alpha, "veto": False})


def _best_constant_rate(
    circuit: Circuit, reset: Reset, design: Experiment, task: Task, noise: float, seed: int
) -> float:
    """Tuned on other animals than those compared, so that the winner's luck does not count."""
    count = design.animals * len(TUNING_RATES)
    animals = Animals(count, _constant(circuit, 0), reset, NO_RESET)
    animals.alpha = np.repeat(TUNING_RATES, design.animals)
    trials = relearning(run_task(animals, task, design, noise, generator(seed, "tuning")), design)[0]
    return TUNING_RATES[trials.reshape(-1, design.animals).mean(axis=1).argmin()]


def _latency(values: np.ndarray) -> np.ndarray:
    """Trials until a value has made most of its largest fall from the first row."""
    fall = values[0] - values
    return (fall >= MOST_OF_THE_FALL * fall.max(axis=0)).argmax(axis=0)


def _mean_signals(record: Record, design: Experiment) -> dict[str, np.ndarray]:
    dlpfc, ofc, bla = (values.mean(axis=1) for values in (record.dlpfc, record.ofc, record.bla))
    return {
        "trial": np.arange(len(dlpfc)) - design.training_trials + 1,  # 1 is the first after the change
        "chose_new": record.action.mean(axis=1),
        "q_old": dlpfc[:, 0],
        "q_new": dlpfc[:, 1],
        "ofc_old": ofc[:, 0],
        "bla_old": bla[:, 0],
        "v": ofc.sum(axis=1),
        "error": record.error.mean(axis=1),
        "rate": record.rate.mean(axis=1),
    }
