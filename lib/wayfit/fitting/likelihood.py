"""A model's NLL for many problems and parameter settings at once."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numba import types

from wayfit.compiled.cache import lean_kernel, specialise
from wayfit.compiled.calls import address_of, caller
from wayfit.compiled.lanes import LANES, aligned_rows
from wayfit.fitting.choices import Choices, Problems
from wayfit.fitting.weights import AS_GIVEN, score_as_given, solver
from wayfit.models.learner import (
    CONTRAST,
    INDICES,
    LEARNERS,
    TAPE,
    Learners,
    Tape,
    forget,
    learning_points,
    prepare,
    run_pass,
    set_parameters,
)
from wayfit.models.model import Model


class Engine(NamedTuple):
    """All that compiled code needs to evaluate a likelihood."""

    address: int
    """Of `_evaluate_batch`, for this number of weights."""
    learners: Learners
    tape: Tape
    problems: Problems
    carried: np.ndarray
    mixes: bool
    state: np.ndarray
    odds: np.ndarray
    held: np.ndarray
    """The problem whose contrasts the learners hold."""
    lag: int
    """How many phases before the scored one the points apply. Every other phase has its `carried` parameters."""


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
        known = dict.fromkeys(model.learning_bounds, np.nan) if fits is None else fits
        self.carried = learning_points(model, known, (len(choices.table),))
        self.engine = Engine(
            _batch_evaluator(None if model.is_penalised else len(model.features))[1] if model.features else 0,
            prepare(model, walks.graph, walks.n_cells, choices.study.n_environments, n_rows),
            choices.tape,
            problems,
            self.carried,
            model.mixes,
            state=aligned_rows(2 * len(model.features) + 1),
            odds=aligned_rows(n_rows),
            held=np.full(1, -1),
            lag=0,
        )

    def nll(
        self, parameters: Mapping[str, Any], problems: np.ndarray | None = None, lag: int = 0
    ) -> np.ndarray:
        """The NLL at each parameter's values, which broadcast to (problems, points).

        With a `lag` of 1, the learning parameters are instead those of the phase before.
        """
        problems = np.arange(len(self.choices.table)) if problems is None else problems
        shape = np.broadcast_shapes(
            (len(problems), 1), *(np.shape(parameters[name]) for name in self.model.bounds)
        )
        if not self.model.features:
            return np.broadcast_to(self.choices.table["chance_nll"].to_numpy()[problems, None], shape)
        points = learning_points(self.model, parameters, shape)
        without_derivatives = self.engine._replace(address=_batch_evaluator(None)[1], lag=lag)
        return _evaluate(without_derivatives, problems, points, self.model.weights(parameters)).nll

    def evaluate(
        self,
        problems: np.ndarray,
        points: np.ndarray,
        weights: np.ndarray,
        bounds: np.ndarray | None = None,
        effort: int = AS_GIVEN,
    ) -> Evaluation:
        """At learning parameters `points` (job, point, parameter), from these weights or at them.

        `bounds` is by job and weight parameter.
        """
        return _evaluate(self.engine, problems, points, weights, bounds, effort)


def _evaluate(
    engine: Engine,
    problems: np.ndarray,
    points: np.ndarray,
    weights: np.ndarray,
    bounds: np.ndarray | None = None,
    effort: int = AS_GIVEN,
) -> Evaluation:
    n_weights = len(engine.learners.address)
    found = np.empty((*points.shape[:2], 2 * n_weights + 1))
    found[..., :n_weights] = weights
    _evaluate_jobs(
        engine,
        np.array(problems, np.int64),
        np.array(points, float, order="C"),
        np.empty((len(problems), 0, 2)) if bounds is None else np.array(bounds, float, order="C"),
        effort,
        found,
    )
    return Evaluation(found[..., -1], found[..., :n_weights], found[..., n_weights:-1])


_TABLE = types.float64[:, ::1]
_PROBLEMS = types.NamedUniTuple(INDICES, len(Problems._fields), Problems)
_ENGINE = types.NamedTuple(
    [types.int64, LEARNERS, TAPE, _PROBLEMS, _TABLE, types.boolean, _TABLE, _TABLE, INDICES, types.int64],
    Engine,
)
_BATCH = (_ENGINE, types.int64, _TABLE, _TABLE, types.int64, types.float64, _TABLE)
# evaluate_batch(engine.address, (the arguments of `_evaluate_batch`))
evaluate_batch = caller(_BATCH)
_solve: Any = None  # `_batch_evaluator` sets it


@lean_kernel
def _evaluate_jobs(
    engine: Engine,
    problems: np.ndarray,
    points: np.ndarray,
    bounds: np.ndarray,
    effort: int,
    found: np.ndarray,
) -> None:
    for job in range(len(problems)):
        for first in range(0, points.shape[1], LANES):
            some, results = points[job][first : first + LANES], found[job][first : first + LANES]
            evaluate_batch(
                engine.address, (engine, problems[job], some, bounds[job], effort, np.inf, results)
            )


@cache
def _batch_evaluator(n_weights: int | None) -> tuple[Any, int]:
    """With None it takes any number of weights, but only as given."""
    solve = score_as_given if n_weights is None else solver(n_weights)
    compiled = lean_kernel(specialise(_evaluate_batch, _solve=solve), str(n_weights))
    return compiled, address_of(compiled, _BATCH)


def _evaluate_batch(
    engine: Engine,
    problem: int,
    points: np.ndarray,
    bounds: np.ndarray,
    effort: int,
    lowest: float,
    found: np.ndarray,
) -> None:
    """For up to eight points, a row of `found`: the weights, the curvature in each, and the NLL.

    The weights start from those in `found`, or where these are NaN from the last batch's.
    """
    learners, problems, state = engine.learners, engine.problems, engine.state
    who, n_lanes, n_weights = problems.participant[problem], len(points), len(learners.address)
    held = 2 * problem + engine.lag
    is_held, engine.held[0] = engine.held[0] == held, -1  # a feature may raise an error part way
    for feature in range(n_weights):
        is_fresh = is_held
        for position in range(learners.source.shape[1]):
            source = learners.source[feature, position]
            for lane in range(LANES if source >= 0 else 0):
                wanted = points[min(lane, n_lanes - 1), source]
                is_fresh &= engine.lag == 0 and learners.parameters[feature, position, lane] == wanted
        if is_fresh:
            continue
        forget(learners, feature, who)
        for stage in range(problems.first_carried[problem], problem + 1):
            if stage != problem - engine.lag:
                set_parameters(learners, feature, engine.carried, stage, np.int64(1))
            else:
                set_parameters(learners, feature, points, np.int64(0), n_lanes)
            start, stop = problems.first_move[stage], problems.last_move[stage]
            run_pass(
                learners.address[feature],
                (learners, engine.tape, feature, who, problem, start, stop, n_lanes, CONTRAST),
            )
    engine.held[0] = held
    for weight in range(0 if np.isnan(found[0, 0]) else n_weights):
        for lane in range(LANES):
            state[weight, lane] = found[min(lane, n_lanes - 1), weight]
    rejected = problems.rejected[problems.first_choice[problem] : problems.first_choice[problem + 1]]
    _solve(learners.out, rejected, bounds, engine.mixes, state, engine.odds, effort, lowest)
    for lane in range(n_lanes):
        for row in range(len(state)):
            found[lane, row] = state[row, lane]
