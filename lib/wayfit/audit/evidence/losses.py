"""For people who share a prior: each strategy's weight, and the held-out NLL that is lost without it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wayfit.audit.evidence.forms import forms_in
from wayfit.audit.prediction.held_out import held_out_trials
from wayfit.config.method import Method
from wayfit.fitting.choices import Choices, find_choices
from wayfit.fitting.contrasts import contrasts_of, scored_moves
from wayfit.fitting.logit import Contrasts
from wayfit.fitting.pooled import Pooled, fit_pooled
from wayfit.models.strategies.mix import PENALTY_SD
from wayfit.study.study import Study

# Pairs that a maze or a design can make all but the same.
LOOKALIKES = (("map", "beeline"), ("map", "model_free"), ("model_free", "habit"))
TIE = 1e-9


class Split(NamedTuple):
    """One phase's choices, with a problem for each participant."""

    phase: str
    participants: np.ndarray
    strategies: np.ndarray
    """By feature."""
    training: Contrasts
    test: Contrasts
    training_moves: np.ndarray
    test_moves: np.ndarray
    """The MOVE record of each choice."""


def split_phases(study: Study, method: Method) -> Iterator[Split]:
    choices, forms = find_choices(study, method), forms_in(study.maze)
    contrasts, scored = contrasts_of([feature for _, feature in forms], choices), scored_moves(choices)
    moves, held_out = choices.walks.moves[scored], _held_out_choices(choices)[scored]
    for phase, rows in choices.table.groupby("phase", sort=False).indices.items():
        in_phase = np.isin(contrasts.problem, rows)
        training, test = in_phase & ~held_out, in_phase & held_out
        yield Split(
            str(phase),
            choices.table["participant"].to_numpy()[rows],
            np.array([strategy for strategy, _ in forms]),
            contrasts.only(training, rows),
            contrasts.only(test, rows),
            moves[training],
            moves[test],
        )


def _held_out_choices(choices: Choices) -> np.ndarray:
    """By move: the trials that every model holds out or, where there are too few for that, every third choice.

    The end of a trial would not do: it is the part that is known to lead to the goal.
    """
    owner = pd.Series(choices.tape.owner)
    in_last_trials = pd.Series(held_out_trials(choices.study)[choices.walks.moves["trial"]])
    every_third = owner.groupby(owner).cumcount() % 3 == 2
    return np.where(in_last_trials.groupby(owner).transform("any"), in_last_trials, every_third)


def strategy_losses(split: Split, full: Pooled) -> pd.DataFrame:
    """A row for each participant and strategy, and for each pair of lookalikes, which is named as "map+beeline".

    `gain` is the NLL for each held-out choice that is lost without it, and `error` its standard error over trials.
    `informative` counts the held-out choices at which it tells the doors apart. For a pair, `disagreements` counts
    those of them at which the two favour different doors.
    """
    test, present = split.test, list(dict.fromkeys(split.strategies))
    own_feature = {strategy: split.strategies.tolist().index(strategy) for strategy in present}
    varies = {
        strategy: test.by_choice(np.abs(test.rows[:, column]) > TIE, np.logical_or)
        for strategy, column in own_feature.items()
    }
    with_all, tables = test.surprise(test.logits(full.weights)), []

    def count(marked: np.ndarray) -> np.ndarray:
        return np.bincount(test.problem[marked], minlength=len(split.participants))

    for group in [(one,) for one in present] + [pair for pair in LOOKALIKES if set(pair) <= set(present)]:
        dropped, columns = np.isin(split.strategies, group), [own_feature[strategy] for strategy in group]
        informative = np.logical_or.reduce([varies[strategy] for strategy in group])
        lost = np.zeros(len(with_all))
        if informative.any():
            without = fit_pooled(split.training, ~dropped, full)
            lost = test.surprise(test.logits(without.weights)) - with_all
        agree = np.logical_and.reduce([varies[strategy] for strategy in group]) & _agree(test, columns)
        second = _equivalent_weight(full, dropped, columns[-1])
        table = _mean_by_person(lost, split).assign(
            strategy="+".join(group),
            **_equivalent_weight(full, dropped, columns[0]),
            **{f"second_{key}": value for key, value in second.items()},
            informative=count(informative),
            disagreements=count(informative & ~agree),
        )
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def _agree(contrasts: Contrasts, columns: list[int]) -> np.ndarray:
    """By choice: whether one door is a favourite of all these features."""
    values = contrasts.rows[:, columns]
    best = contrasts.by_choice(values, np.maximum).clip(0)
    is_favourite = (values >= np.repeat(best, contrasts.rejected, axis=0) - TIE).all(axis=1)
    return contrasts.by_choice(is_favourite, np.logical_or) | (best <= TIE).all(axis=1)


def _equivalent_weight(fit: Pooled, forms: np.ndarray, own: int) -> dict[str, Any]:
    """The weight on one feature that comes nearest to all these forms together, and its mean's standard error."""
    covariance = fit.score.hessian[:, own] * forms
    # A person's is empty where its own standard error would be wider than the weak penalty.
    is_known = covariance[:, own] > PENALTY_SD**-2
    slopes = covariance / np.where(is_known, covariance[:, own], np.nan)[:, None]
    usual = slopes[is_known].sum(axis=0) / max(is_known.sum(), 1)
    return {
        "weight": (slopes * fit.weights).sum(axis=1),
        "weight_error": np.sqrt(usual @ fit.covariance @ usual),
    }


def _mean_by_person(by_choice: np.ndarray, split: Split) -> pd.DataFrame:
    """Choices in one trial are not independent, so the standard error takes a trial as its unit."""
    person, n_people = split.test.problem, len(split.participants)
    n_choices = np.bincount(person, minlength=n_people)
    _, first, trial = np.unique(split.test_moves["trial"], return_index=True, return_inverse=True)
    n_trials = np.bincount(person[first], minlength=n_people)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.bincount(person, by_choice, n_people) / n_choices
        squares = np.bincount(person[first], np.bincount(trial, by_choice - mean[person]) ** 2, n_people)
        error = np.where(n_trials > 1, np.sqrt(squares * n_trials / (n_trials - 1)) / n_choices, np.nan)
    who = {"participant": split.participants, "phase": split.phase}
    return pd.DataFrame(
        who | {"gain": mean, "error": error, "test_choices": n_choices, "test_trials": n_trials}
    )
