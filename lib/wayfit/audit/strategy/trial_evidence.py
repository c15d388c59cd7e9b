"""What each trial's choices say about the hybrid's two weights, θ(1 − ω) and θω, once its values are known."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.compiled.cache import kernel
from wayfit.fitting.choices import Choices
from wayfit.fitting.replay import replay
from wayfit.models.model import Model

NUDGE = 1e-5
BLOWN_UP = 2.0  # a model-free value this large, with a reward of 1, comes from traces that oscillate
# A normal prior this wide around the starting weights keeps them finite where the choices never err.
PRIOR_SD = 30.0
MOST_STEPS, TOLERANCE = 30, 1e-4


class Scores(NamedTuple):
    """The NLL, the gradient of the log likelihood, and the information."""

    nll: np.ndarray
    gradient: np.ndarray
    information: np.ndarray


@dataclass(frozen=True, eq=False)
class Evidence:
    """The trials that have a scored choice, by problem and then in the order walked."""

    trial: np.ndarray
    """The row in the study's trials."""
    problem: np.ndarray
    place: np.ndarray
    """From 0 within the problem."""
    first_move: np.ndarray
    last_move: np.ndarray
    moves: np.ndarray
    values: np.ndarray
    """By option: Q_MF, Q_MB, and the derivative of Q_MF in each free learning parameter."""

    def score(self, rows: np.ndarray, weights: np.ndarray, features: int = 2) -> Scores:
        """These trials at these weights, in the direction of the first few columns of `values`."""
        scores = Scores(
            np.zeros(len(rows)), np.zeros((len(rows), features)), np.zeros((len(rows), features, features))
        )
        weights = np.array(weights, float, order="C")
        _score(self.moves, self.values, self.first_move[rows], self.last_move[rows], weights, *scores)
        return scores


def find_evidence(model: Model, choices: Choices, fits: pd.DataFrame) -> Evidence:
    """`fits` has a row for each of `choices.table`."""
    walks, trials = choices.walks, choices.study.trials
    values = replay(model, choices, fits).values
    slopes = []
    for name, (lowest, highest) in model.learning_bounds.items():
        if lowest < highest:
            # Towards the middle, so that one step serves at either bound. A direction's sign is of no account.
            nudged = fits[name] + np.where(fits[name] > 0.5, -NUDGE, NUDGE)
            slopes.append(
                (replay(model, choices, fits.assign(**{name: nudged})).values[:, 0] - values[:, 0]) / NUDGE
            )
    values, first = np.column_stack([values, *slopes]), walks.moves["first_option"]
    # One such choice would outweigh all the others. It is known before the choice, so dropping it biases nothing.
    blown_up = np.maximum.reduceat(np.abs(values[:, 0]), first) > BLOWN_UP
    values[np.repeat(blown_up, walks.moves["n_options"])] = 0
    has_choice = np.bincount(walks.moves["trial"], walks.moves["n_options"] > 1, len(trials)) > 0
    trial = np.flatnonzero(has_choice & choices.study.scored_trials)
    trial = trial[np.argsort(choices.problem_of_trial[trial], kind="stable")]
    problem = choices.problem_of_trial[trial]
    return Evidence(
        trial,
        problem,
        np.arange(len(trial)) - np.searchsorted(problem, problem),
        walks.first_move[trial],
        walks.first_move[trial + 1],
        np.column_stack([walks.moves[name] for name in ("first_option", "n_options", "choice")]),
        values,
    )


def summed(values: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Sums over runs of rows with the same group."""
    return np.add.reduceat(values, np.flatnonzero(np.diff(group, prepend=-1)), axis=0)


def projected(scores: Scores, basis: np.ndarray, group: np.ndarray, share: np.ndarray) -> Scores:
    """Each group's scores in its own coefficients. `basis` is by row, feature and coefficient."""
    turned = basis.transpose(0, 2, 1) * share[:, None, None]
    return Scores(
        summed(share * scores.nll, group),
        summed((turned @ scores.gradient[..., None])[..., 0], group),
        summed(turned @ scores.information @ basis, group),
    )


def fit_coefficients(
    evidence: Evidence,
    rows: np.ndarray,
    group: np.ndarray,
    share: np.ndarray,
    basis: np.ndarray,
    start: np.ndarray,
) -> np.ndarray:
    """For each group of rows, the coefficients whose weights, basis @ coefficients, fit best.

    A row counts for its `share` of a trial. The problem is convex, and is solved by damped Newton steps.
    """
    best, tried, lowest = start.copy(), start.copy(), np.full(len(start), np.inf)
    unsettled = np.ones(len(start), bool)
    for _ in range(MOST_STEPS):
        if not (now := np.flatnonzero(unsettled)).size:
            break
        some = unsettled[group]
        weights = (basis[some] @ tried[group[some], :, None])[..., 0]
        nll, gradient, information = projected(
            evidence.score(rows[some], weights), basis[some], group[some], share[some]
        )
        moved = (tried[now] - start[now]) / PRIOR_SD**2
        nll = nll + 0.5 * (moved * (tried[now] - start[now])).sum(axis=1)
        curvature = information + np.eye(start.shape[1]) / PRIOR_SD**2
        step = (np.linalg.pinv(curvature, hermitian=True) @ (gradient - moved)[..., None])[..., 0]
        better = nll <= lowest[now]
        best[now[better]], lowest[now[better]] = tried[now[better]], nll[better]
        tried[now] = best[now] + np.where(better[:, None], step, (tried[now] - best[now]) / 4)
        unsettled[now[better & ((step * (gradient - moved)).sum(axis=1) < TOLERANCE)]] = False
    return best


@kernel
def _score(
    moves: np.ndarray,
    values: np.ndarray,
    first: np.ndarray,
    last: np.ndarray,
    weights: np.ndarray,
    nll: np.ndarray,
    gradient: np.ndarray,
    information: np.ndarray,
) -> None:
    n_features = gradient.shape[1]
    odds, mean = np.empty(moves[:, 1].max()), np.empty(n_features)
    for row in range(len(first)):
        for move in range(first[row], last[row]):
            base, n_options, choice = moves[move, 0], moves[move, 1], moves[move, 2]
            highest, total = -np.inf, 0.0
            for door in range(n_options):
                odds[door] = (
                    weights[row, 0] * values[base + door, 0] + weights[row, 1] * values[base + door, 1]
                )
                highest = max(highest, odds[door])
            nll[row] += highest - odds[choice]
            for door in range(n_options):
                odds[door] = math.exp(odds[door] - highest)
                total += odds[door]
            nll[row] += math.log(total)
            for i in range(n_features):
                # Measured from the chosen door, so that a feature that is the same for all gives exactly 0.
                mean[i] = 0.0
                for door in range(n_options):
                    mean[i] += odds[door] * (values[base + door, i] - values[base + choice, i])
                mean[i] /= total
                gradient[row, i] -= mean[i]
                for j in range(i + 1):
                    square = 0.0
                    for door in range(n_options):
                        square += (
                            odds[door]
                            * (values[base + door, i] - values[base + choice, i])
                            * (values[base + door, j] - values[base + choice, j])
                        )
                    information[row, i, j] += square / total - mean[i] * mean[j]
                    information[row, j, i] = information[row, i, j]
