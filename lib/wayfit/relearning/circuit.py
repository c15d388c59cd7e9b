"""Smirnitskaya's circuit, run for a group of simulated animals at once.

Each area holds one value for each of the two actions, and a stimulus's value V is their sum. Dopamine
teaches every area slowly. The blocks add a fast route, which noradrenaline opens.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from wayfit.config.relearning import Circuit, Lesion, Reset
from wayfit.relearning.rule import mean_reward_update, prediction_fails

ACC_BLOCKS = ("hippocampus_acc", "acc_bla", "acc_dlpfc")


@dataclass(frozen=True)
class Signals:
    """What one trial's outcome did in each animal."""

    error: np.ndarray  # dopamine's δ, before any change of sign
    rate: np.ndarray  # the rate at which the action's value changed


class Animals:
    def __init__(self, count: int, circuit: Circuit, reset: Reset, lesions: Collection[Lesion] = ()) -> None:
        self.circuit, self.reset = circuit, reset
        self.alpha = np.full(count, circuit.alpha)
        self.cut = {*lesions, *(ACC_BLOCKS if "acc" in lesions else ())}
        self.dlpfc, self.ofc, self.bla = np.zeros((3, count, 2))
        self.last_reward = np.zeros((count, 2))
        self.reset_left = np.zeros(count, int)
        self.failed_action = np.full(count, -1)
        self._each = np.arange(count)

    def choose(self, chance: np.ndarray, movements: tuple[int, ...]) -> np.ndarray:
        """A softmax over the mean of the prefrontal and orbitofrontal values, given uniform random numbers."""
        values = (self.dlpfc + self.ofc) / 2
        second = (1 + np.tanh(self.circuit.beta * (values[:, 1] - values[:, 0]) / 2)) / 2
        action = (chance < second).astype(int)
        if self.circuit.veto and "acc_dlpfc" not in self.cut:
            return np.where(np.isin(self.failed_action, movements), 1 - self.failed_action, action)
        return action

    def learn(self, action: np.ndarray, reward: np.ndarray) -> Signals:
        taken = (self._each, action)
        old, present = self.hippocampus_ofc(taken, reward)
        error = self.hippocampus_acc(old, present)
        failed = prediction_fails(old, error, self.reset.learned, self.reset.shortfall)
        resetting = self.noradrenaline(failed)
        omitted = resetting & (reward == 0) & (old >= self.reset.learned) & self.circuit.sign_change
        counted = np.where(omitted, -self.last_reward[taken], reward)

        plasticity = self.dopamine()
        dopamine_error = reward - self.dlpfc[taken]
        self.acc_bla(taken, reward, counted, resetting, plasticity)
        self.bla_ofc(plasticity)
        rate = self.acc_dlpfc(taken, reward, counted, resetting, plasticity)

        self.last_reward[taken] = np.where(reward > 0, reward, self.last_reward[taken])
        self.failed_action = np.where(failed, action, -1)
        return Signals(dopamine_error, rate)

    def hippocampus_ofc(self, taken: tuple, reward: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Block 1 sets the old value beside the present one. Without it there is only the present."""
        return (reward if "hippocampus_ofc" in self.cut else self.ofc[taken]), reward

    def hippocampus_acc(self, old: np.ndarray, present: np.ndarray) -> np.ndarray:
        """Block 2 subtracts the two values, which gives the error signal."""
        return np.zeros_like(old) if "hippocampus_acc" in self.cut else present - old

    def acc_bla(
        self, taken: tuple, reward: np.ndarray, counted: np.ndarray, resetting: np.ndarray, plasticity: float
    ) -> None:
        """Block 3 gives BLA the new value. The hippocampus tells BLA which action it belongs to."""
        outcome, rate = self._lesson(reward, counted, resetting & ("acc_bla" not in self.cut), plasticity)
        if "hippocampus_bla" in self.cut:
            self.bla = mean_reward_update(self.bla, outcome[:, None], rate[:, None] / 2)
        else:
            self.bla[taken] = mean_reward_update(self.bla[taken], outcome, rate)

    def bla_ofc(self, plasticity: float) -> None:
        """Block 4 corrects OFC's value towards BLA's, which inhibits a prediction that was not confirmed."""
        if "bla_ofc" not in self.cut:
            self.ofc = mean_reward_update(self.ofc, self.bla, plasticity * self.circuit.ofc_rate)

    def acc_dlpfc(
        self, taken: tuple, reward: np.ndarray, counted: np.ndarray, resetting: np.ndarray, plasticity: float
    ) -> np.ndarray:
        """Block 5 inhibits the action's value. It can only lower it, so a fast rise needs block 3."""
        falls = counted < self.dlpfc[taken]
        fast = resetting & np.where(falls, "acc_dlpfc" not in self.cut, "acc_bla" not in self.cut)
        outcome, rate = self._lesson(reward, counted, fast, plasticity)
        self.dlpfc[taken] = mean_reward_update(self.dlpfc[taken], outcome, rate)
        return rate

    def dopamine(self) -> float:
        """Block 6 multiplies every change to a synapse."""
        return 0.0 if "dopamine" in self.cut else 1.0

    def noradrenaline(self, failed: np.ndarray) -> np.ndarray:
        """Which animals are in a reset on this trial."""
        fires = failed & ("noradrenaline" not in self.cut)
        self.reset_left = np.where(fires, self.reset.trials, np.maximum(self.reset_left - 1, 0))
        return self.reset_left > 0

    def _lesson(
        self, reward: np.ndarray, counted: np.ndarray, fast: np.ndarray, plasticity: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """The outcome and the rate that a synapse learns with, by the fast route or the slow one."""
        rate = np.where(fast, self.circuit.alpha_reset, self.alpha)
        return np.where(fast, counted, reward), plasticity * rate
