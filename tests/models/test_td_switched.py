from collections import defaultdict
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data, Grid
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

METHOD = Method()
GOAL = 6
DOORS = {1: [2, 4], 2: [1, 3, 5], 3: [2, 6], 4: [1, 5], 5: [2, 4, 6]}  # two rows of three rooms


def nll_of(name, paths, parameters):
    steps = pd.DataFrame(
        {"participant": "a", "trial": trial, "goal": GOAL, "step": step, "room": room}
        for trial, path in enumerate(paths)
        for step, room in enumerate(path)
    )
    study = read_study(Data(steps=steps, grid=Grid(rows=2, cols=3))).study
    return Likelihood(find_model(name, METHOD), find_choices(study, METHOD)).nll(parameters).item()


def plain_nll(paths, alpha, decay, boost, theta):
    def ramp(x):
        x = np.clip(2 * x - 0.5, 0, 1)
        return 3 * x**2 - 2 * x**3

    q, nll = defaultdict(float), 0.0
    for path in paths:
        traces, calm, moves = defaultdict(float), 1.0, list(pairwise(path))
        for number, move in enumerate(moves):
            nll += np.log(sum(np.exp(theta * q[move[0], to]) for to in DOORS[move[0]])) - theta * q[move]
            lessons = [(moves[number - 1], q[move])] if number else []
            for door, outcome in lessons + [(move, 1.0)] * (move[1] == GOAL):
                error = outcome - q[door]
                if q[door] > 0 and door[1] != GOAL:
                    calm *= 1 - ramp(q[door]) * ramp(-error / q[door])
                traces[door] += 1
                for traced in traces:
                    q[traced] += (alpha + (1 - calm) * boost * (1 - alpha)) * error * traces[traced]
                    traces[traced] *= decay
    return nll


def test_a_likelihood_by_hand():
    # Q(2,3) is 0.8 × 1 and Q(3,6) is 0.8. Turning back at 3 is a full failure, so α is 0.9 and Q(2,3) falls to 0.08.
    paths = [[2, 3, 6], [2, 3, 2, 3]]
    chances = [
        1 / 3,
        1 / 2,
        np.exp(1.6) / (np.exp(1.6) + 2),
        1 / (1 + np.exp(1.6)),
        np.exp(0.16) / (np.exp(0.16) + 2),
    ]
    parameters = {"alpha": 0.8, "lambda": 1.0, "boost": 0.5, "theta": 2.0}
    assert nll_of("td_switched", paths, parameters) == pytest.approx(-np.log(chances).sum())


@pytest.mark.parametrize("seed", range(4))
def test_likelihoods_match_a_plain_implementation_and_no_boost_is_td_lambda(seed):
    rng, paths = np.random.default_rng(seed), []
    for _ in range(30):
        paths.append([int(rng.integers(1, 6))])
        while paths[-1][-1] != GOAL and len(paths[-1]) < 7:
            paths[-1].append(int(rng.choice(DOORS[paths[-1][-1]])))
    values = rng.uniform([0.2, 0, 0.3, 1], [0.7, 0.8, 1, 8])
    parameters = dict(zip(["alpha", "lambda", "boost", "theta"], values, strict=True))
    unswitched = nll_of("td_lambda", paths, parameters)
    assert nll_of("td_switched", paths, parameters) == pytest.approx(plain_nll(paths, *values))
    assert nll_of("td_switched", paths, parameters) != pytest.approx(unswitched)
    assert nll_of("td_switched", paths, parameters | {"boost": 0.0}) == pytest.approx(unswitched)


def test_its_parameters_are_recovered():
    truth = {"alpha": 0.2, "lambda": 0.6, "boost": 0.7, "theta": 3.0}
    simulation = Simulation(
        participants=8,
        model="td_switched",
        parameters={name: {"mean": value} for name, value in truth.items()},
        phases=[{"name": "all", "trials": 300}],
    )
    maze, goals = read_maze(Data(grid=Grid(rows=4, cols=4), goals={"a": "1", "b": "11"}))
    study = simulate_cohort(maze, goals, simulation, METHOD, seed=1).study
    fits = fit_models(study, METHOD, [find_model(name, METHOD) for name in ("td_lambda", "td_switched")])
    plain, switched = (fits[fits["model"] == name] for name in ("td_lambda", "td_switched"))
    assert switched[list(truth)].median().to_dict() == pytest.approx(truth, rel=0.2)
    assert (switched["nll"].to_numpy() <= plain["nll"].to_numpy() + 1e-6).all()
    assert 2 * (plain["nll"].sum() - switched["nll"].sum()) > np.log(plain["n_choices"]).sum()
