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
    Of the held-out choices, `informative` counts those at which it tells the doors apart. For a pair, `shared`
    counts those at which both do, and `disagreements` those at which they favour different doors.
    """
    earlier = _earlier_split(split)
    folds = [(split, full), (earlier, fit_pooled(earlier.training, np.ones(len(split.strategies), bool)))]
    present, tables = list(dict.fromkeys(split.strategies)), []
    for group in [(one,) for one in present] + [pair for pair in LOOKALIKES if set(pair) <= set(present)]:
        dropped = np.isin(split.strategies, group)
        own = [split.strategies.tolist().index(strategy) for strategy in group]
        # The earlier split says nothing of a strategy that its first trials gave no chance to show.
        usable = folds if _is_known(folds[1][1], own).mean() > 0.5 else folds[:1]
        choices = pd.concat([_without(fold, fit, dropped, own) for fold, fit in usable], ignore_index=True)
        person, trial, lost = (choices.pop(name).to_numpy() for name in ("person", "trial", "lost"))
        table = _mean_by_person(lost, person, trial, len(split.participants))
        table = table.assign(
            participant=split.participants,
            phase=split.phase,
            strategy="+".join(group),
            **{name: np.bincount(person, marked, len(table)) for name, marked in choices.items()},
            **_equivalent_weight(full, dropped, own[0]),
            **{f"second_{key}": value for key, value in _equivalent_weight(full, dropped, own[-1]).items()},
        )
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def _earlier_split(split: Split) -> Split:
    """The training trials, halved. Learned values come to look like a map, so earlier trials tell them apart best."""
    by_person = pd.Series(split.training_moves["trial"]).groupby(split.training.problem)
    count = by_person.transform("nunique")
    later, everyone = (
        (by_person.rank("dense") > count - count // 2).to_numpy(),
        np.arange(len(split.participants)),
    )
    return split._replace(
        training=split.training.only(~later, everyone),
        test=split.training.only(later, everyone),
        training_moves=split.training_moves[~later],
        test_moves=split.training_moves[later],
    )


def _without(split: Split, full: Pooled, dropped: np.ndarray, own: list[int]) -> pd.DataFrame:
    """By held-out choice: the NLL lost without some features, and what the strategies' `own` features favour."""
    test = split.test
    varies = test.by_choice(np.abs(test.rows[:, own]) > TIE, np.logical_or)
    lost = np.zeros(len(varies))
    if varies.any():
        without = fit_pooled(split.training, ~dropped, full)
        lost = test.surprise(test.logits(without.weights)) - test.surprise(test.logits(full.weights))
    counted = {
        "informative": varies.any(axis=1),
        "shared": varies.all(axis=1),
        "disagreements": ~_agree(test, own),
    }
    return pd.DataFrame({"person": test.problem, "trial": split.test_moves["trial"], "lost": lost, **counted})


def _agree(contrasts: Contrasts, columns: list[int]) -> np.ndarray:
    """By choice: whether one door is a favourite of all these features."""
    values = contrasts.rows[:, columns]
    best = contrasts.by_choice(values, np.maximum).clip(0)
    is_favourite = (values >= np.repeat(best, contrasts.rejected, axis=0) - TIE).all(axis=1)
    return contrasts.by_choice(is_favourite, np.logical_or) | (best <= TIE).all(axis=1)


def _is_known(fit: Pooled, own: int | list[int]) -> np.ndarray:
    """By person: whether the training choices say more about this weight than the weak penalty does."""
    return fit.score.hessian[:, own, own] > PENALTY_SD**-2


def _equivalent_weight(fit: Pooled, forms: np.ndarray, own: int) -> dict[str, Any]:
    """The weight on one feature that comes nearest to all these forms together, and its mean's standard error."""
    covariance = fit.score.hessian[:, own] * forms
    is_known = _is_known(fit, own)
    slopes = covariance / np.where(is_known, covariance[:, own], np.nan)[:, None]
    usual = slopes[is_known].sum(axis=0) / max(is_known.sum(), 1)
    return {
        "weight": (slopes * fit.weights).sum(axis=1),
        "weight_error": np.sqrt(usual @ fit.covariance @ usual),
    }


def _mean_by_person(
    by_choice: np.ndarray, person: np.ndarray, trial: np.ndarray, n_people: int
) -> pd.DataFrame:
    """Choices in one trial are not independent, so the standard error takes a trial as its unit."""
    n_choices = np.bincount(person, minlength=n_people)
    _, first, trial = np.unique(trial, return_index=True, return_inverse=True)
    n_trials = np.bincount(person[first], minlength=n_people)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = np.bincount(person, by_choice, n_people) / n_choices
        squares = np.bincount(person[first], np.bincount(trial, by_choice - mean[person]) ** 2, n_people)
        error = np.where(n_trials > 1, np.sqrt(squares * n_trials / (n_trials - 1)) / n_choices, np.nan)
    return pd.DataFrame({"gain": mean, "error": error, "test_choices": n_choices, "test_trials": n_trials})
