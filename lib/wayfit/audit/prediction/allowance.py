"""How many moves an agent may make in a trial, so that it stops short of the goal as often as people had to."""

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.models.behaviour import trial_behaviour
from wayfit.models.moves import encode
from wayfit.study.study import Study


def allowances(study: Study, limit: int, random: np.random.Generator) -> np.ndarray:
    """By trial: the participant's own moves where they stopped short, and otherwise when they might have stopped.

    That is drawn from the phase's Kaplan-Meier estimate of stopping, given that they went on as long as they did.
    Where nobody is known to have stopped so late, it is `limit`.
    """
    allowance, first = np.full(len(study.trials), limit), 0
    parts = []
    for part in study.batches():
        parts.append(trial_behaviour(part, encode(part, Method())))
        parts[-1].index += first
        first += len(part.trials)
    for _, trials in pd.concat(parts).groupby("phase", observed=True):
        moves, finished = trials["moves"].to_numpy(), trials["finished"].to_numpy()
        stops, counts = np.unique(moves[~finished], return_counts=True)
        # A trial that finished with its last move might also have been stopped there, and does not show it.
        at_risk = len(moves) - np.searchsorted(np.sort(moves - finished), stops)
        going_on = np.append(1.0, np.cumprod(1 - counts / at_risk))
        share = random.random(len(moves)) * going_on[np.searchsorted(stops, moves)]
        drawn = np.append(stops, limit)[np.searchsorted(-going_on[1:], -share, side="right")]
        allowance[trials.index] = np.where(finished, drawn, moves)
    return allowance
