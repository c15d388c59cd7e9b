"""A model's NLL for many problems and parameter settings at once."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wayfit.compiled.cache import lean_kernel, specialise
from wayfit.compiled.lanes import LANES, aligned_rows
from wayfit.fitting.choices import Choices, Problems
from wayfit.fitting.objective import AS_GIVEN
from wayfit.fitting.weights import solver
from wayfit.models.learner import (
    CONTRAST,
    Learners,
    Tape,
    forget,
    learning_points,
    prepare,
    run_pass,
    set_parameters,
)
from wayfit.models.model import Model


class Evaluation(NamedTuple):
    """By job and point, and for the last two also by feature."""

    nll: np.ndarray
    weights: np.ndarray
    curvature: np.ndarray


class Likelihood:
    """Holds working memory, so use it from one thread."""

    def __init__(self, model: Model, choices: Choices, fits: pd.DataFrame | None = None) -> None:
        """With `carry: fitted`, earlier phases are walked with the parameters in `fits`, one row for each problem."""
        self.model, self.choices = model, choices
        problems, walks = choices.problems, choices.walks
        n_rows = np.diff(np.append(0, np.cumsum(problems.rejected))[problems.first_choice]).max(initial=0)
        n_environments = len(choices.study.trials["environment"].cat.categories)
        self._learners = prepare(model, walks.graph, walks.n_cells, n_environments, n_rows)
        self._state = aligned_rows(2 * len(model.features) + 1)
        known = dict.fromkeys(model.learning_bounds, np.nan) if fits is None else fits
        self.carried = learning_points(model, known, (len(choices.table),))

    def nll(self, parameters: Mapping[str, Any], problems: np.ndarray | None = None) -> np.ndarray:
        """The NLL at each parameter's values, which broadcast to (problems, points)."""
        problems = np.arange(len(self.choices.table)) if problems is None else problems
        shape = np.broadcast_shapes(
            (len(problems), 1), *(np.shape(parameters[name]) for name in self.model.bounds)
        )
        if not self.model.features:
            return np.broadcast_to(self.choices.table["chance_nll"].to_numpy()[problems, None], shape)
        points = learning_points(self.model, parameters, shape)
        return self.evaluate(problems, points, self.model.weights(parameters)).nll

    def evaluate(
        self,
        problems: np.ndarray,
        points: np.ndarray,
        weights: np.ndarray,
        bounds: np.ndarray | None = None,
        effort: int = AS_GIVEN,
    ) -> Evaluation:
        """At learning parameters `points` (job, point, parameter), from these weights or at them.

        `bounds` is by job and weight parameter. Where a batch of points has NaN weights, it starts from those
        that the batch before it found.
        """
        n_weights = len(self.model.features)
        shape = (*points.shape[:2], n_weights)
        result = Evaluation(
            np.empty(shape[:2]), np.array(np.broadcast_to(weights, shape), order="C"), np.empty(shape)
        )
        _evaluator(n_weights)(
            self._learners,
            self.choices.tape,
            self.choices.problems,
            self.carried,
            np.array(problems, np.int64),
            np.array(points, float, order="C"),
            np.empty((len(problems), 0, 2)) if bounds is None else np.array(bounds, float, order="C"),
            self.model.mixes,
            effort,
            self._state,
            result,
        )
        return result


_solve: Any = None  # `_evaluator` sets it


@cache
def _evaluator(n_weights: int) -> Any:
    return lean_kernel(specialise(_evaluate, _solve=solver(n_weights)), str(n_weights))


def _evaluate(
    learners: Learners,
    tape: Tape,
    problems: Problems,
    carried: np.ndarray,
    jobs: np.ndarray,
    points: np.ndarray,
    bounds: np.ndarray,
    mixes: bool,
    effort: int,
    state: np.ndarray,
    result: Evaluation,
) -> None:
    n_weights, n_points = len(learners.address), points.shape[1]
    for job in range(len(jobs)):
        problem, lowest = jobs[job], np.inf
        who = problems.participant[problem]
        rejected = problems.rejected[problems.first_choice[problem] : problems.first_choice[problem + 1]]
        for first in range(0, n_points, LANES):
            n_lanes = min(LANES, n_points - first)
            for feature in range(n_weights):
                stale = first == 0
                for source in learners.source[feature]:
                    for lane in range(0 if stale or source < 0 else n_lanes):
                        stale = (
                            stale
                            or points[job, first + lane, source] != points[job, first + lane - LANES, source]
                        )
                if not stale:
                    continue
                forget(learners, feature, who)
                for stage in range(problems.first_carried[problem], problem + 1):
                    if stage < problem:
                        set_parameters(learners, feature, carried, stage, np.int64(1))
                    else:
                        set_parameters(learners, feature, points[job], first, n_lanes)
                    start, stop = problems.first_move[stage], problems.last_move[stage]
                    run_pass(
                        learners.address[feature],
                        (learners, tape, feature, who, problem, start, stop, n_lanes, CONTRAST),
                    )
            if first == 0 or not np.isnan(result.weights[job, first, 0]):
                for weight in range(n_weights):
                    for lane in range(LANES):
                        state[weight, lane] = result.weights[job, first + min(lane, n_lanes - 1), weight]
            lowest = _solve(learners.out, rejected, bounds[job], mixes, state, effort, lowest)
            for lane in range(n_lanes):
                result.nll[job, first + lane] = state[n_weights, lane]
                for weight in range(n_weights):
                    result.weights[job, first + lane, weight] = state[weight, lane]
                    result.curvature[job, first + lane, weight] = state[n_weights + 1 + weight, lane]
