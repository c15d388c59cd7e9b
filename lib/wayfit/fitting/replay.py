"""What a fitted model valued and expected, move by move."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.compiled.cache import lean_kernel
from wayfit.compiled.lanes import aligned_rows
from wayfit.fitting.choices import Choices, Problems
from wayfit.models.learner import (
    RECORD,
    Learners,
    Tape,
    forget,
    learning_points,
    prepare,
    run_pass,
    set_parameters,
)
from wayfit.models.model import Model


class Replay(NamedTuple):
    """Aligned with `walks.options` and `walks.moves`, and NaN outside the phases that were fitted."""

    values: np.ndarray
    """By option and feature, as they stood before the choice."""
    probability: np.ndarray
    """By option."""
    error: np.ndarray
    """By move: the prediction error of the update that it led to, if there was one."""


def replay(model: Model, choices: Choices, fits: pd.DataFrame) -> Replay:
    """Each phase's moves under that phase's parameters. `fits` has a row for each of `choices.table`, in order."""
    walks = choices.walks
    moves = walks.moves
    problem = choices.problem_of_trial[moves["trial"]]
    n_options = int(moves["n_options"].sum())
    learners = prepare(model, walks.graph, walks.n_cells, choices.study.n_environments, n_options)
    values, error = np.full((n_options, len(model.features)), np.nan), np.full(len(moves), np.nan)
    tape = choices.tape._replace(owner=problem.astype(np.int64), errors=aligned_rows(len(moves)))
    _record(learners, tape, choices.problems, learning_points(model, fits, (len(fits),)), values, error)

    of_option = np.repeat(problem, moves["n_options"])
    weights = model.weights(fits) if model.features else np.zeros((len(fits), 0))
    logit = np.where(
        of_option >= 0, (values * np.vstack([weights, weights.sum(axis=0)])[of_option]).sum(axis=1), np.nan
    )
    odds = np.exp(logit - np.repeat(np.maximum.reduceat(logit, moves["first_option"]), moves["n_options"]))
    return Replay(
        values, odds / np.repeat(np.add.reduceat(odds, moves["first_option"]), moves["n_options"]), error
    )


@lean_kernel
def _record(
    learners: Learners,
    tape: Tape,
    problems: Problems,
    points: np.ndarray,
    values: np.ndarray,
    error: np.ndarray,
) -> None:
    for problem in range(len(points)):
        who, first, last = (
            problems.participant[problem],
            problems.first_move[problem],
            problems.last_move[problem],
        )
        for number in range(first, last):
            tape.errors[number, 0] = np.nan
        # Backwards, so that where several features learn, the first one's errors are kept.
        for feature in range(len(learners.address) - 1, -1, -1):
            forget(learners, feature, who)
            for stage in range(problems.first_carried[problem], problem + 1):
                set_parameters(learners, feature, points, stage, np.int64(1))
                start, stop = problems.first_move[stage], problems.last_move[stage]
                run_pass(
                    learners.address[feature], (learners, tape, feature, who, problem, start, stop, 1, RECORD)
                )
            for number in range(first, last):
                if tape.owner[number] == problem:
                    move = tape.moves[number]
                    error[number] = tape.errors[number, 0]
                    for option in range(move["first_option"], move["first_option"] + move["n_options"]):
                        values[option, feature] = learners.out[feature, option, 0]
