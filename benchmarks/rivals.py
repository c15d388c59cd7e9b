"""Other ways to fit the same models. The paper's likelihood is written afresh here, as a lab would write it."""

import logging
import math
from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
import pandas as pd
from scipy.optimize import minimize

from wayfit.fitting.choices import Choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS

Objective = Callable[[np.ndarray], float]


class Walk(NamedTuple):
    """One participant's moves up to the end of one phase."""

    first_option: np.ndarray
    cell: np.ndarray
    map_value: np.ndarray
    taken: np.ndarray
    starts: np.ndarray
    rewarded: np.ndarray
    scored: np.ndarray
    n_cells: int


def walk_of(choices: Choices, problem: int) -> Walk:
    span = slice(choices.problems.first_move[problem], choices.problems.last_move[problem])
    moves = choices.walks.moves[span]
    first_option = np.append(0, np.cumsum(moves["n_options"]))
    options = choices.walks.options[moves["first_option"][0] :][: first_option[-1]]
    return Walk(
        first_option,
        options["cell"].astype(np.int64),
        options["map_value"].copy(),
        first_option[:-1] + moves["choice"],
        moves["previous_cell"] < 0,
        moves["rewarded"] > 0,
        choices.tape.owner[span] == problem,
        int(options["cell"].max()) + 1,
    )


@numba.njit(fastmath={"contract", "arcp", "afn"})
def _compiled_nll(
    first_option,
    cell,
    map_value,
    taken,
    starts,
    rewarded,
    scored,
    n_cells,
    alpha,
    decay,
    theta,
    omega,
    replacing,
):
    q, trace, live = np.zeros(n_cells), np.zeros(n_cells), np.empty(n_cells, np.int64)
    is_live, logit = np.zeros(n_cells, np.bool_), np.empty(n_cells)
    nll, n_live, previous = 0.0, 0, -1
    free, based = theta * (1 - omega), theta * omega
    for move in range(len(taken)):
        if scored[move]:
            first, highest, total = first_option[move], -1e300, 0.0
            for door in range(first_option[move + 1] - first):
                logit[door] = free * q[cell[first + door]] + based * map_value[first + door]
                highest = max(highest, logit[door])
            for door in range(first_option[move + 1] - first):
                total += math.exp(logit[door] - highest)
            nll += math.log(total) + (highest - logit[taken[move] - first])
        if alpha == 0:
            continue
        current = cell[taken[move]]
        if starts[move] or decay == 0:
            for entry in range(n_live):
                trace[live[entry]], is_live[live[entry]] = 0.0, False
            n_live = 0
        for last in range(starts[move], 1 + rewarded[move]):
            updated = current if last else previous
            step = alpha * min(max((1.0 if last else q[current]) - q[updated], -1e50), 1e50)
            if not is_live[updated]:
                live[n_live], is_live[updated] = updated, True
                n_live += 1
            trace[updated] = 1.0 if replacing else trace[updated] + 1.0
            for entry in range(n_live):
                q[live[entry]] += step * trace[live[entry]]
                trace[live[entry]] *= decay
        previous = current
    return nll


def _numpy_nll(
    first_option,
    cell,
    map_value,
    taken,
    starts,
    rewarded,
    scored,
    n_cells,
    alpha,
    decay,
    theta,
    omega,
    replacing,
):
    q, trace = np.zeros(n_cells), np.zeros(n_cells)
    nll, previous = 0.0, -1
    for move in range(len(taken)):
        if scored[move]:
            doors = slice(first_option[move], first_option[move + 1])
            logit = theta * ((1 - omega) * q[cell[doors]] + omega * map_value[doors])
            odds = np.exp(logit - logit.max())
            nll -= logit[taken[move] - doors.start] - logit.max() - np.log(odds.sum())
        if alpha == 0:
            continue
        current = cell[taken[move]]
        if starts[move]:
            trace[:] = 0
        for last in range(int(starts[move]), 1 + rewarded[move]):
            updated = current if last else previous
            trace *= decay
            trace[updated] = 1.0 if replacing else trace[updated] + 1.0
            q += alpha * min(max((1.0 if last else q[current]) - q[updated], -1e50), 1e50) * trace
        previous = current
    return nll


def objective(model: Model, choices: Choices, problem: int, *, compiled: bool = True) -> Objective:
    """The NLL as a function of the model's parameters, in the order of `model.bounds`.

    Models other than the paper's use wayfit's own compiled likelihood, one point at a time.
    """
    if model.name not in PAPER_MODELS:
        at_points = own_objective(model, choices, problem)
        return lambda x: at_points(x[None])[0]
    walk, nll = tuple(walk_of(choices, problem)), _compiled_nll if compiled else _numpy_nll
    return {
        "td0": lambda x: nll(*walk, x[0], 0.0, x[1], 0.0, False),
        "td1": lambda x: nll(*walk, x[0], 1.0, x[1], 0.0, True),
        "td_lambda": lambda x: nll(*walk, x[0], x[1], x[2], 0.0, False),
        "model_based": lambda x: nll(*walk, 0.0, 0.0, x[0], 1.0, False),
        "hybrid": lambda x: nll(*walk, x[0], x[1], x[2], x[3], False),
    }[model.name]


def own_objective(model: Model, choices: Choices, problem: int) -> Callable[[np.ndarray], np.ndarray]:
    """wayfit's compiled likelihood for a row of parameters at each point, with the model's penalty if it has one."""
    likelihood, jobs, n_learning = Likelihood(model, choices), np.array([problem]), len(model.learning_bounds)

    def at_points(x: np.ndarray) -> np.ndarray:
        weights = x[:, n_learning:].copy()
        if model.mixes:
            weights[:, 0], weights[:, 1] = weights[:, 0] * (1 - weights[:, 1]), weights[:, 0] * weights[:, 1]
        nll = likelihood.evaluate(jobs, x[None, :, :n_learning], weights).nll[0]
        return nll + penalty(model, weights) if model.is_penalised else nll

    return at_points


def penalty(model: Model, weights: np.ndarray) -> np.ndarray:
    return np.square(weights).sum(axis=1) / (2 * model.penalty_sd**2)


def minimised(model: Model, fits: pd.DataFrame) -> np.ndarray:
    """What the fits minimise: the NLL, with the penalty of a model that has one."""
    own = fits[fits["model"] == model.name]
    return own["nll"].to_numpy() + penalty(model, own[list(model.biases)].to_numpy())


def first_guesses(bounds: np.ndarray, random: np.random.Generator, count: int) -> np.ndarray:
    """Uniform within the bounds, or from -2 to 2 where there are none."""
    return random.uniform(*np.where(np.isfinite(bounds), bounds, [-2, 2]).T, (count, len(bounds)))


def by_scipy(nll: Objective, bounds: np.ndarray, random: np.random.Generator, starts: int = 10) -> float:
    """L-BFGS-B from uniformly random starts."""
    guesses = first_guesses(bounds, random, starts)
    return min(minimize(nll, guess, method="L-BFGS-B", bounds=bounds).fun for guess in guesses)


def by_cpm(nll: Objective, bounds: np.ndarray, random: np.random.Generator) -> float:
    """A SessionWrapper under FminBound with 10 starts, and the cheaper of its two ways to take a Hessian."""
    from cpm.generators import Parameters, SessionWrapper, Value
    from cpm.optimisation import FminBound

    names = [f"x{at}" for at in range(len(bounds))]
    values = {
        name: Value(value=(low + high) / 2, lower=low, upper=high, prior="uniform")
        for name, (low, high) in zip(names, bounds, strict=True)
    }
    data = {"observed": np.zeros(1), "ppt": 1}

    def session(parameters, data):
        return {"dependent": np.array([nll(np.array([parameters[name].value for name in names], float))])}

    fit = FminBound(
        model=SessionWrapper(model=session, data=data, parameters=Parameters(**values)),
        data=[data],
        minimisation=lambda predicted, observed, **_: float(predicted.sum()),
        initial_guess=random.uniform(*bounds.T, (10, len(bounds))),
        number_of_starts=10,
        ppt_identifier="ppt",
        approx_grad=True,
        hessian="finite_differences",
    )
    fit.display = False
    fit.optimise(display=False)
    return float(fit.fit[0]["fun"])


def by_pybads(nll: Objective, bounds: np.ndarray, random: np.random.Generator) -> float:
    """One run with plausible bounds inside the hard ones. Its docs advise several, which would take longer."""
    from pybads import BADS

    logging.getLogger("BADS").setLevel(logging.ERROR)
    low, high = bounds.T
    plausible = low + 0.05 * (high - low), high - 0.05 * (high - low)
    options = {"display": "off", "uncertainty_handling": False, "random_seed": int(random.integers(2**31))}
    return float(
        BADS(
            lambda x: nll(np.ravel(x)), random.uniform(*plausible), low, high, *plausible, options=options
        ).optimize()["fval"]
    )
