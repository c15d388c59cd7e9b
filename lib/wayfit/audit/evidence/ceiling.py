"""How much is left to explain: boosted trees, which start from the strategies' own predictions."""

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor
from threadpoolctl import threadpool_limits

from wayfit.audit.evidence.losses import Split
from wayfit.fitting.logit import Contrasts
from wayfit.fitting.pooled import Pooled, fit_pooled

LEARNERS = ("chance", "navigator", "flexible")
MOST_DOORS = 40_000  # that the trees learn from, in one phase
MOST_BINS = 63
SURPRISE_RATES = (0.3, 0.05)


def held_out_nll(split: Split, full: Pooled, navigator: np.ndarray) -> pd.DataFrame:
    """Each participant's NLL for each held-out choice. `navigator` marks that model's features."""
    test, n_people = split.test, len(split.participants)
    by_choice = np.full((len(test.rejected), len(LEARNERS)), np.nan)
    if len(split.test_moves) and len(split.training_moves):
        logits = 0 * test.rows[:, 0], test.logits(fit_pooled(split.training, navigator).weights)
        by_choice = np.column_stack([test.surprise(each) for each in (*logits, _boosted_logits(split, full))])
    table = pd.DataFrame(by_choice, columns=LEARNERS).groupby(test.problem).mean().reindex(range(n_people))
    return table.assign(participant=split.participants, phase=split.phase).dropna()


# On a busy machine, threads that wait for each other take many times as long.
@threadpool_limits.wrap(1, "openmp")
def _boosted_logits(split: Split, full: Pooled) -> np.ndarray:
    """By held-out row. The trees take one Newton step on the likelihood, from the logits of all the forms."""
    parts = split.training, split.test
    logits = [part.logits(full.weights) for part in parts]
    surprise = [part.surprise(logit) for part, logit in zip(parts, logits, strict=True)]
    moves = np.concatenate([split.training_moves, split.test_moves])
    context = _context(moves, np.concatenate(surprise), np.concatenate([part.problem for part in parts]))
    n_training = len(split.training_moves)

    # Every few choices, where there are many.
    some = np.arange(n_training) % -(-(len(logits[0]) + n_training) // MOST_DOORS) == 0
    training = split.training.only(some, np.arange(len(split.participants)))
    features, chance, taken = _doors(training, training.logits(full.weights), context[:n_training][some])
    variance = (chance * (1 - chance)).clip(0.01)
    trees = HistGradientBoostingRegressor(
        max_iter=60,
        max_leaf_nodes=15,
        max_bins=MOST_BINS,
        l2_regularization=30,
        early_stopping=False,
        random_state=0,
    )
    # The trees would find their own bins by weighted quantiles, which takes three times as long as growing them.
    edges = [values[:: -(-len(values) // (MOST_BINS - 1))] for values in map(np.unique, features.T)]
    # A choice's doors are all corrected at once, which would double the step.
    trees.fit(_binned(features, edges), (taken - chance) / variance / 2, sample_weight=variance)

    features, _, taken = _doors(split.test, logits[1], context[n_training:])
    step = trees.predict(_binned(features, edges))
    return logits[1] + step[~taken] - np.repeat(step[taken], split.test.rejected)


def _binned(features: np.ndarray, edges: list[np.ndarray]) -> np.ndarray:
    return np.column_stack(list(map(np.searchsorted, edges, features.T, strict=True)))


def _context(moves: np.ndarray, surprise: np.ndarray, person: np.ndarray) -> np.ndarray:
    """By choice: how far the trial has gone, and how well the choices before this one were predicted."""
    order = np.argsort(moves["number"])
    earlier = pd.Series(surprise[order]).groupby(person[order]).shift(fill_value=0).groupby(person[order])
    lately = np.empty((len(moves), len(SURPRISE_RATES)))
    for column, rate in enumerate(SURPRISE_RATES):
        lately[order, column] = earlier.ewm(alpha=rate).mean().droplevel(0).sort_index()
    return np.column_stack([moves["step"], moves["n_options"], moves["distance"], lately])


def _doors(
    contrasts: Contrasts, logits: np.ndarray, context: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For every door, the taken ones last: its features, its probability, and whether it was taken.

    The features are set against the mean of the choice's doors, and rounded, so that they do not show which it was.
    """
    rejected = contrasts.rejected
    choice = np.append(np.repeat(np.arange(len(rejected)), rejected), np.arange(len(rejected)))
    mean = contrasts.by_choice(contrasts.rows) / (rejected + 1)[:, None]
    centred = np.vstack([contrasts.rows, np.zeros_like(mean)]) - mean[choice]
    chance = np.exp(np.append(logits, np.zeros(len(rejected))) - contrasts.surprise(logits)[choice])
    features = np.column_stack([centred, chance, context[choice]]).round(6)
    return features, chance, np.arange(len(choice)) >= len(logits)
