"""Simulated participants in a two-choice task whose better option keeps reversing."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.companions.fits import simulate_cohort
from wayfit.config.relearning import Bandit, Reset
from wayfit.relearning.learners import fresh_state, learn, learner_rates, reset_rule
from wayfit.relearning.parameters import PARAMETERS

# Each simulated participant's parameters are uniform over these.
RANGES = {
    "constant": {"alpha": (0.1, 0.7), "beta": (2, 6)},
    "switched": {"alpha": (0.05, 0.25), "alpha_reset": (0.6, 1), "beta": (2, 6)},
    "pearce_hall": {"alpha": (0.2, 0.8), "eta": (0.3, 0.9), "beta": (2, 6)},
}


def simulate_choices(task: Bandit, reset: Reset, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials, with rewards of 1 and −1, and each participant's true model and parameters."""

    def participant(model: str, rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, float]]:
        parameters = {name: rng.uniform(*RANGES[model][name]) for name in PARAMETERS[model]}
        trials = play(model, parameters, np.zeros(task.trials, int), (-1, 1), task, reset, rng)
        return trials.assign(cue="", choice=trials["side"] + 1, reward=trials["scaled_reward"]), parameters

    return simulate_cohort(task.participants, task.models, participant, seed, "choices")


def play(
    model: str,
    parameters: Mapping[str, float],
    cues: np.ndarray,
    stakes: tuple[float, float],
    task: Bandit,
    reset: Reset,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """One participant's trials on these cues, numbered from 0. `stakes` are the rewards for a loss and a win."""
    state, rates, rule = fresh_state(cues.max() + 1, 1), learner_rates(model, parameters), reset_rule(reset)
    better = np.arange(len(cues)) // task.reversal_every % 2
    winner = np.where(rng.random(len(cues)) < task.reward_probability, better, 1 - better)
    sides, rewards = [], []
    # A softmax over two options is their difference in value against logistic noise.
    for cue, wins, noise in zip(cues, winner, rng.logistic(size=len(cues)), strict=True):
        sides.append(int(parameters["beta"] * (state[cue, 1, 0] - state[cue, 0, 0]) > noise))
        rewards.append(float(stakes[int(sides[-1] == wins)]))
        learn(state[cue], sides[-1], rewards[-1], rates, rule)
    trial = np.arange(1, len(cues) + 1)
    return pd.DataFrame({"trial": trial, "cue": cues, "side": sides, "scaled_reward": rewards})


def play_like(
    trials: pd.DataFrame, fit: Mapping, rng: np.random.Generator, task: Bandit, reset: Reset
) -> pd.DataFrame:
    """A fitted participant again, on their own cues, for their own lowest and highest rewards."""
    low, high = trials["scaled_reward"].min(), trials["scaled_reward"].max()
    stakes = (low, high) if low < high else (min(low, 0), max(high, 0))
    return play(fit["model"], fit, pd.factorize(trials["cue"])[0], stakes, task, reset, rng)
