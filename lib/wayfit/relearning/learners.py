"""One two-choice learner, of which `constant`, `switched` and `pearce_hall` are special cases.

Its rate is min(1, α × associability), with α_reset for α during a reset. `constant` and `switched` have
η = 0, so associability stays 1. `constant` and `pearce_hall` have α_reset = α, so the reset does nothing.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wayfit.compiled.cache import inline, kernel
from wayfit.compiled.lanes import LANES, any_lane, as_rows, where
from wayfit.config.relearning import Reset
from wayfit.relearning.parameters import LARGEST_BETA, PARAMETERS
from wayfit.relearning.rule import mean_reward_update, prediction_fails

RESET_LEFT, ASSOCIABILITY = 2, 3  # a cue's state holds these after its two options' values

_update = inline(mean_reward_update)
_fails = inline(prediction_fails)


@dataclass(frozen=True)
class Session:
    """One participant's answered trials, in order."""

    cue: np.ndarray  # numbered from 0
    choice: np.ndarray  # 0 or 1
    reward: np.ndarray  # NaN where there was no feedback

    @classmethod
    def of(cls, trials: pd.DataFrame) -> Session:
        choice, reward = np.array(trials["side"], np.int64), np.array(trials["scaled_reward"], float)
        return cls(pd.factorize(trials["cue"])[0].astype(np.int64), choice, reward)


def learner_rates(model: str, parameters: Mapping[str, float]) -> np.ndarray:
    """α, α_reset and η, as one column."""
    own = {name: parameters[name] for name in PARAMETERS[model]}
    return np.array([[own["alpha"]], [own.get("alpha_reset", own["alpha"])], [own.get("eta", 0)]], float)


def reset_rule(reset: Reset) -> tuple[float, float, float]:
    return float(reset.learned), float(reset.shortfall), float(reset.trials)


def fresh_state(cues: int, learners: int) -> np.ndarray:
    state = np.zeros((cues, 4, learners))
    state[:, ASSOCIABILITY] = 1
    return state


@kernel
def learn(state: np.ndarray, choice: int, reward: float, rates: np.ndarray, rule: tuple) -> None:
    """One trial's update of one cue's state, for each column of `rates`."""
    learned, shortfall, duration = rule
    values, reset_left, associability = state[choice], state[RESET_LEFT], state[ASSOCIABILITY]
    alpha, alpha_reset, eta = rates[0], rates[1], rates[2]
    for i in range(len(values)):
        value, left, attention, slow, fast = (
            values[i],
            reset_left[i],
            associability[i],
            alpha[i],
            alpha_reset[i],
        )
        error = reward - value
        left = duration if _fails(value, error, learned, shortfall) else left - 1
        values[i] = _update(value, reward, min(1.0, attention * (fast if left > 0 else slow)))
        associability[i] = _update(attention, abs(error), eta[i])
        reset_left[i] = left


def advantages(session: Session, rates: np.ndarray, reset: Reset) -> np.ndarray:
    """The chosen option's value minus the other's, before each trial: trials by columns of `rates`."""
    state = fresh_state(session.cue.max() + 1, rates.shape[1])
    out = np.empty((len(session.choice), rates.shape[1]))
    rates = np.ascontiguousarray(rates)
    _replay(session.cue, session.choice, session.reward, state, rates, reset_rule(reset), out)
    return out


def choice_nll(session: Session, model: str, parameters: Mapping[str, float], reset: Reset) -> float:
    advantage = advantages(session, learner_rates(model, parameters), reset)
    return float(np.logaddexp(0, -parameters["beta"] * advantage).sum())


def profile(session: Session, rates: np.ndarray, reset: Reset, tolerance: float) -> np.ndarray:
    """The least NLL and the β that gives it, as two rows, for each column of `rates`."""
    count = rates.shape[1]
    whole = rates[:, np.minimum(np.arange(count + -count % LANES), count - 1)]  # spare lanes repeat the last
    nll, beta = out = np.zeros((2, whole.shape[1]))
    batch = LANES * max(4, 2**13 // len(session.choice))  # small enough to stay in the processor's cache
    for first in range(0, len(nll), batch):
        some = slice(first, first + batch)
        _best_betas(advantages(session, whole[:, some], reset), tolerance, nll[some], beta[some])
    return out[:, :count]


@kernel
def _replay(
    cue: np.ndarray,
    choice: np.ndarray,
    reward: np.ndarray,
    state: np.ndarray,
    rates: np.ndarray,
    rule: tuple,
    out: np.ndarray,
) -> None:
    for trial in range(len(choice)):
        own = state[cue[trial]]
        chosen, other, advantage = own[choice[trial]], own[1 - choice[trial]], out[trial]
        for i in range(len(advantage)):
            advantage[i] = chosen[i] - other[i]
        if reward[trial] == reward[trial]:
            learn(own, choice[trial], reward[trial], rates, rule)


@kernel
def _best_betas(advantage: np.ndarray, tolerance: float, least: np.ndarray, best: np.ndarray) -> None:
    """The NLL is convex in β: Newton steps inside a bracket, from the previous columns' answers."""
    leads, least_rows, best_rows = as_rows(advantage), as_rows(least), as_rows(best)
    blocks = advantage.shape[1] // LANES
    beta = zero = 0.0 * leads[0]
    for block in range(blocks):
        low, high = zero - 1.0, zero + LARGEST_BETA + 1.0
        for _ in range(100):
            nll, slope, curvature, product = zero, zero, zero + 1e-300, zero + 1.0
            for trial in range(advantage.shape[0]):
                lead = leads[trial * blocks + block]
                odds = math.exp(-beta * abs(lead))
                likelier = 1.0 / (1.0 + odds)
                nll -= beta * min(lead, 0.0)
                slope -= lead * likelier * where(lead > 0.0, odds, 1.0)
                curvature += lead * lead * odds * likelier * likelier
                product *= 1.0 + odds  # one logarithm for many trials
                if trial % 512 == 511:
                    nll, product = nll + math.log(product), zero + 1.0
            step = min(max(beta - slope / curvature, 0.0), LARGEST_BETA) - beta
            gain = -step * (slope + 0.5 * curvature * step)
            least_rows[block], best_rows[block] = nll + math.log(product) - gain, beta + step
            low, high = where(slope < 0.0, beta, low), where(slope < 0.0, high, beta)
            beta += step
            if not any_lane(gain >= tolerance):
                break
            overshot = (gain >= tolerance) & ((beta <= low) | (beta >= high))
            beta = where(overshot, 0.5 * (max(low, 0.0) + min(high, LARGEST_BETA)), beta)
