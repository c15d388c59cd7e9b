from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from benchmarks.studies import real
from tests.naive import awkward_study, naive_nll
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.replay import replay
from wayfit.fitting.study import fit_chain
from wayfit.models.paper import Paper
from wayfit.study.read import read_study

CASES = Path(__file__).parents[1] / "cases"
PARAMETERS = {"alpha": 0.35, "lambda": 0.7, "theta": 4.0, "omega": 0.3}


def case(name, request):
    if name == "cases/tiny":
        return read_study(
            Data(steps=str(CASES / "tiny/steps.csv"), doors=str(CASES / "tiny/doors.csv"))
        ).study
    request.getfixturevalue("real_data")
    return real(name.removeprefix("data/"))


def one_walk(rooms_by_trial, goal):
    rows = [
        ("p", trial, goal, step, room)
        for trial, rooms in enumerate(rooms_by_trial)
        for step, room in enumerate(rooms)
    ]
    steps = pd.DataFrame(rows, columns=["participant", "trial", "goal", "step", "room"])
    return read_study(Data(steps=steps, grid={"rows": 1, "cols": 4})).study


@pytest.mark.parametrize(
    ("name", "expected"),
    list(pd.read_csv(CASES / "likelihoods.csv").groupby("study")),
    ids=lambda x: str(x)[:14],
)
def test_reference_likelihoods(name, expected, request):
    choices = find_choices(case(name, request), Method())
    problems = choices.table.reset_index().set_index(["participant", "phase"])
    for _, row in expected.iterrows():
        problem = problems.loc[row.participant, row.phase]
        likelihood = Likelihood(getattr(Paper(Method()), row.model), choices)
        assert problem["n_choices"] == row.n_choices
        assert likelihood.nll(row, np.array([int(problem["index"])])).item() == pytest.approx(
            row.nll, abs=1e-6
        )


@pytest.mark.parametrize("name", ["data/tartarus", "data/magellan"])
def test_best_known_fits(name, request):
    best = pd.read_csv(CASES / "best-known-fits.csv").query("study == @name")
    fits = best.merge(
        fit_chain(case(name, request), Method()).fits,
        on=["participant", "phase", "model"],
        suffixes=("_best", ""),
    )
    assert len(fits) == len(best)
    assert (fits["nll"] - fits["nll_best"]).abs().max() < 0.001


def test_where_only_theta_times_omega_is_known_the_largest_omega_is_reported(real_data):
    fits = fit_chain(real("magellan"), Method()).fits.set_index(["participant", "phase", "model"])
    hybrid, planner = fits.loc["MAG003", "first", "hybrid"], fits.loc["MAG003", "first", "model_based"]
    assert (hybrid["alpha"], hybrid["lambda"], hybrid["omega"]) == (0, 0, 1)
    assert hybrid["theta"] == pytest.approx(planner["theta"])
    assert set(hybrid["unidentified"].split()) == {"alpha", "lambda", "theta", "omega"}
    assert fits.loc["MAG003", "repeat", "hybrid"]["unidentified"] == ""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("method", "selected", "naive"),
    [
        (Method(), "td_lambda", {}),
        (Method(td_discount=0.9), "td_lambda", {"discount": 0.9}),
        (Method(), "td0", {"lambda": 0}),
        (Method(), "td1", {"lambda": 1, "replacing": True}),
        (Method(td1_traces="accumulating"), "td1", {"lambda": 1}),
        (Method(carry="reset"), "td_lambda", {"reset": True}),
    ],
)
def test_the_likelihood_equals_a_naive_one_on_an_awkward_protocol(seed, method, selected, naive):
    study, *tables = awkward_study(seed, interleaved=method.carry == "replay")
    choices, options = find_choices(study, method), dict(naive)
    parameters = {**PARAMETERS, "lambda": options.pop("lambda", PARAMETERS["lambda"])}
    expected = [naive_nll(*tables, phase, parameters, **options) for phase in choices.table["phase"]]
    assert Likelihood(Paper(method, selected).hybrid, choices).nll(PARAMETERS)[:, 0] == pytest.approx(
        expected
    )


@pytest.mark.parametrize(("model", "decay"), [("td_lambda", 0.95), ("td_lambda", 0.05), ("td1", 1)])
def test_long_trials_in_which_most_traces_wait_have_the_naive_likelihood(model, decay):
    random, grid, rows = (
        np.random.default_rng(4),
        nx.convert_node_labels_to_integers(nx.grid_graph([7, 7])),
        [],
    )
    for trial in range(6):
        rooms = [0]
        while rooms[-1] != 48 and len(rooms) < 300:
            rooms.append(random.choice(list(grid[rooms[-1]])))
        rows += [(trial, *visit) for visit in enumerate(rooms)]
    labels = {
        "participant": "p",
        "phase": "a",
        "goal": "g",
        "layout": "l",
        "environment": "e",
        "kind": "free",
    }
    steps = pd.DataFrame(rows, columns=["trial", "step", "room"]).assign(**labels)
    doors = pd.DataFrame(list(grid.to_directed().edges), columns=["from", "to"]).assign(layout="l")
    goals = pd.DataFrame({"layout": ["l"], "goal": "g", "room": 48})
    choices = find_choices(read_study(Data(steps=steps, doors=doors, goals=goals)).study, Method())
    parameters = {"alpha": 0.2, "lambda": decay, "theta": 4.0}
    expected = naive_nll(steps, doors, goals, "a", parameters, replacing=model == "td1")
    assert expected != pytest.approx(choices.table["chance_nll"].item())
    found = Likelihood(getattr(Paper(Method()), model), choices).nll(parameters)
    assert found.item() == pytest.approx(expected, rel=1e-11)


@pytest.mark.parametrize("carry", ["replay", "fitted"])
def test_a_fit_has_the_nll_of_its_own_parameters(carry):
    study, *tables = awkward_study(5, interleaved=False)
    method = Method(carry=carry, bounds={"alpha": (0.2, 0.9), "omega": (0, 0.5)})
    model, choices = Paper(method).hybrid, find_choices(study, method)
    fits = fit_model(model, choices)
    by_phase = fits.set_index("phase")[list(PARAMETERS)].to_dict("index")
    earlier = by_phase if carry == "fitted" else None
    assert fits["nll"].tolist() == pytest.approx(
        [naive_nll(*tables, phase, by_phase[phase], earlier=earlier) for phase in "abc"]
    )
    moves, scored = choices.walks.moves, choices.tape.owner >= 0
    taken = replay(model, choices, fits).probability[moves["first_option"] + moves["choice"]]
    assert np.bincount(choices.tape.owner[scored], -np.log(taken[scored])) == pytest.approx(fits["nll"])


@pytest.mark.parametrize("carry", ["reset", "fitted"])
def test_interleaved_phases_cannot_be_reset_or_carried(carry):
    with pytest.raises(InputError, match="interleave: p returns to phase a in trial 15"):
        find_choices(awkward_study(0)[0], Method(carry=carry))


def test_prediction_errors_by_hand():
    choices = find_choices(one_walk([[2, 3, 4], [2, 3, 4]], 4), Method())
    errors = replay(Paper(Method()).td0, choices, pd.DataFrame({"alpha": [0.5], "theta": [1.0]})).error
    assert errors.tolist() == [0, 1, 0.5, 0.5]


def test_a_uniformly_random_policy_in_the_map_by_hand():
    # In the corridor 1-2-3-4 with the goal in 4, doors into rooms 1 to 3 are worth v1 = γ v2,
    # v2 = γ (v1 + v3) / 2 and v3 = γ (v2 + 1) / 2.
    v1, v2, v3 = np.linalg.solve([[1, -0.8, 0], [-0.4, 1, -0.4], [0, -0.4, 1]], [0, 0, 0.4])
    options = find_choices(one_walk([[2, 3, 4]], 4), Method(map_theta=0)).walks.options
    assert options["map_value"][:4] == pytest.approx([v1, v3, v2, 1], abs=5e-4)


def test_a_sharp_softmax_in_the_map_is_greedy():
    study = awkward_study(1)[0]
    greedy, sharp = (
        find_choices(study, Method(map_theta=theta)).walks.options["map_value"] for theta in (None, 1e4)
    )
    assert sharp == pytest.approx(greedy, abs=1e-3)


def test_values_that_blow_up_give_a_very_bad_likelihood():
    choices = find_choices(one_walk([[2, 3, 4], *[[2, 3] * 200 + [4]] * 5], 4), Method())
    hybrid = Likelihood(Paper(Method()).hybrid, choices)
    blown, ignored = hybrid.nll({"alpha": 1, "lambda": 1, "theta": 5, "omega": np.array([[0.5, 1]])})[0]
    assert 1e6 < blown < np.inf
    assert ignored == pytest.approx(Likelihood(Paper(Method()).model_based, choices).nll({"theta": 5}).item())
    assert np.isfinite(fit_chain(choices.study, Method()).fits["nll"]).all()
