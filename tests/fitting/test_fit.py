import math

import numba
import numpy as np
import pandas as pd
import pytest

from benchmarks import rivals
from benchmarks.studies import CHANGED_BOUNDS, simulated
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.descent import diagonalise
from wayfit.fitting.fit import fit_model
from wayfit.fitting.selection import select_td_model, selected_model
from wayfit.fitting.study import fit_chain, fit_models
from wayfit.models.catalogue import find_model
from wayfit.models.model import Feature, Model
from wayfit.models.names import PAPER_MODELS
from wayfit.models.paper import Paper
from wayfit.study.export import study_tables
from wayfit.study.read import read_study

PARAMETERS = ["alpha", "lambda", "theta", "omega"]


def five(method):
    return [getattr(Paper(method), name) for name in PAPER_MODELS]


def long_study(model, truth, trials=3000):
    normals = {name: {"mean": value} for name, value in truth.items()}
    # New environments keep the agents learning, which is what tells α from λ.
    blocks = [{"name": "long", "trials": 30, "environment": str(block)} for block in range(trials // 30)]
    return simulated(1, 7, model=model, parameters=normals, phases=blocks)


@pytest.mark.parametrize(
    ("population", "bounds"),
    [
        ("alpha near 0", {}),
        ("alpha near 1", {}),
        ("omega near 1", {}),
        ("near random", {}),
        *(("wide", bounds) for bounds in CHANGED_BOUNDS.values()),
    ],
)
def test_scipy_finds_nothing_better(population, bounds):
    method, study, random = Method(bounds=bounds), simulated(1, 11, population), np.random.default_rng(0)
    choices, fits = find_choices(study, method), fit_models(study, method, five(method))
    for model in five(method):
        for problem, (_, fit) in enumerate(fits[fits["model"] == model.name].iterrows()):
            nll = rivals.objective(model, choices, problem)
            assert nll(fit[list(model.bounds)].to_numpy(float)) == pytest.approx(fit["nll"], abs=1e-6)
            assert (
                fit["nll"] < rivals.by_scipy(nll, np.array(list(model.bounds.values())), random, 12) + 0.001
            )


@pytest.mark.parametrize("population", ["wide", "near random", "omega near 1"])
def test_no_model_fits_worse_than_one_nested_in_it(population):
    fits = fit_models(simulated(25, 3, population), Method(), five(Method()))
    nll = fits.pivot(index=["participant", "phase"], columns="model", values="nll")
    for larger, nested in [("td_lambda", "td0"), ("hybrid", "td_lambda"), ("hybrid", "model_based")]:
        assert (nll[larger] - nll[nested]).max() < 1e-7


def test_a_narrow_dip_at_the_far_end_of_a_ridge_is_found():
    # This agent's Fixed phase has a second minimum at α = 1, which is 0.029 higher. SciPy finds the lower one.
    study = simulated(64, 2027).part(63, 64)
    model, choices = Paper(Method()).td_lambda, find_choices(study, Method())
    nll, bounds = rivals.objective(model, choices, 0), np.array(list(model.bounds.values()))
    fit = fit_model(model, choices).iloc[0]
    assert fit["theta"] == 15
    assert fit["nll"] == pytest.approx(rivals.by_scipy(nll, bounds, np.random.default_rng(0), 40), abs=0.001)


def test_a_stuck_agent_is_fitted_at_least_as_well_as_by_the_parameters_that_made_it():
    truth = {"alpha": 0.7, "lambda": 0.99, "theta": 3, "omega": 0.05}
    normals = {name: {"mean": value} for name, value in truth.items()}
    study = simulated(30, 1, parameters=normals, phases=[{"name": "only", "trials": 6}])
    choices = find_choices(study, Method())
    assert (choices.most_repeats > 50).any()
    at_truth = [rivals.objective(Paper(Method()).hybrid, choices, at) for at in range(30)]
    at_truth = [nll(np.array(list(truth.values()))) for nll in at_truth]
    # Each alone, so that neither starts from a simpler model's fit.
    for name in ("hybrid", "hybrid_discount"):
        assert (fit_model(find_model(name, Method()), choices)["nll"] <= at_truth).all()


def test_known_parameters_are_recovered_from_long_data():
    truth = {"alpha": 0.4, "lambda": 0.6, "theta": 8, "omega": 0.4}
    fit = fit_model(Paper(Method()).hybrid, find_choices(long_study("hybrid", truth), Method())).iloc[0]
    assert fit[list(truth)].to_dict() == pytest.approx(truth, rel=0.1)


@pytest.mark.parametrize(("model", "truth"), [("td0", {}), ("td1", {}), ("td_lambda", {"lambda": 0.6})])
def test_the_td_model_that_made_the_data_is_selected(model, truth):
    fits = fit_chain(long_study(model, {"alpha": 0.4, "theta": 6, **truth}, 300), Method()).fits
    assert selected_model(select_td_model(fits)) == model
    hybrid = fits[fits["model"] == "hybrid"].iloc[0]
    assert (hybrid["k"], np.isnan(hybrid["lambda"])) == (3 + len(truth), not truth)
    assert hybrid["bic"] == pytest.approx(hybrid["k"] * np.log(hybrid["n_choices"]) + 2 * hybrid["nll"])


def test_a_fit_does_not_depend_on_who_else_is_in_the_study():
    study = simulated(8, 5, "wide")
    together = fit_models(study, Method(), five(Method()))
    alone = pd.concat(fit_models(study.part(at, at + 1), Method(), five(Method())) for at in range(8))
    together, alone = (
        fits.set_index(["participant", "phase", "model"]).sort_index() for fits in (together, alone)
    )
    pd.testing.assert_frame_equal(together, alone, check_exact=True)


def test_shuffling_rows_and_renaming_changes_no_fit():
    study, random = simulated(8, 6, "wide"), np.random.default_rng(1)
    new = dict(zip(study.maze.rooms, (f"r{number}" for number in random.permutation(36)), strict=True))
    tables = {name: table.sample(frac=1, random_state=2) for name, table in study_tables(study).items()}
    for table in tables.values():
        for column in table.columns.intersection(["room", "from", "to"]):
            table[column] = table[column].astype(str).map(new)
    tables["steps"]["participant"] = tables["steps"]["participant"].astype(str).str[::-1]
    before, after = (fit_chain(each, Method()).fits for each in (study, read_study(Data(**tables)).study))
    after["participant"] = after["participant"].str[::-1]
    before, after = (
        fits.set_index(["participant", "phase", "model"]).sort_index() for fits in (before, after)
    )
    pd.testing.assert_frame_equal(before, after, rtol=0, atol=1e-3)
    assert (before["nll"] - after["nll"]).abs().max() < 1e-6


def test_equal_bounds_fix_a_parameter_and_it_is_not_counted():
    method = Method(bounds={"lambda": (0.5, 0.5), "theta": (4, 4)})
    fits = fit_model(Paper(method).hybrid, find_choices(simulated(2, 1), method))
    assert fits[["lambda", "theta", "k"]].drop_duplicates().to_numpy().tolist() == [[0.5, 4, 2]]


def test_a_ridge_is_flagged_and_reported_at_its_end():
    # One reward teaches one door, so only α θ matters. That door is then taken 9 times in 10: α θ = ln 9.
    walks = [[2, 3]] + [[2, 3]] * 9 + [[2, 1]]
    rows = [
        ("p", trial, 3, step, room, "probe" if trial else "guided")
        for trial, rooms in enumerate(walks)
        for step, room in enumerate(rooms)
    ]
    steps = pd.DataFrame(rows, columns=["participant", "trial", "goal", "step", "room", "kind"])
    study = read_study(Data(steps=steps, grid={"rows": 1, "cols": 3})).study
    method = Method(bounds={"theta": (4, 15)})
    fit = fit_model(Paper(method).td0, find_choices(study, method)).iloc[0]
    assert (fit["alpha"], fit["theta"]) == pytest.approx((np.log(9) / 4, 4), abs=1e-3)
    assert (fit["unidentified"], fit["at_bound"]) == ("alpha theta", "theta")


def wells(agent, move, option, a, b, centre):
    deep = 2 * math.exp(-60 * ((a - centre) ** 2 + (b - 0.8) ** 2))
    return (deep + 0.5 * math.exp(-400 * ((a - 0.1) ** 2 + (b - 0.1) ** 2))) * (option.distance == 0)


@pytest.mark.parametrize("centre", [0.3, 1.05])
def test_the_search_finds_the_deeper_of_two_wells_and_a_minimum_on_a_bound(centre):
    # One choice between two doors, of which the one taken is worth `wells`.
    steps = pd.DataFrame({"participant": "p", "trial": 1, "step": [0, 1], "room": [2, 3], "goal": 3})
    choices = find_choices(read_study(Data(steps=steps, grid={"rows": 1, "cols": 3})).study, Method())
    feature = Feature(wells, parameters={"a": (0.0, 1.0), "b": (0.0, 1.0), "centre": centre})
    fit = fit_model(Model((feature,), theta=(1.0, 1.0)), choices).iloc[0]
    a = min(centre, 1)
    assert (fit["a"], fit["b"]) == pytest.approx((a, 0.8), abs=1e-3)
    assert fit["nll"] == pytest.approx(math.log1p(math.exp(-2 * math.exp(-60 * (a - centre) ** 2))))
    assert fit["at_bound"] == ("a" if centre > 1 else "")


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_the_axes_of_curvature_are_numpys(size):
    random, rotate = np.random.default_rng(size), numba.njit(lambda matrix, axes: diagonalise(matrix, axes))
    for square in [np.zeros((size, size)), np.ones((size, size)), *random.normal(size=(20, size, size))]:
        hessian = square + square.T
        matrix, axes = hessian.copy(), np.empty((size, size))
        rotate(matrix, axes)
        assert np.sort(np.diag(matrix)) == pytest.approx(np.linalg.eigvalsh(hessian), abs=1e-10)
        assert axes * np.diag(matrix) @ axes.T == pytest.approx(hessian, abs=1e-10)
