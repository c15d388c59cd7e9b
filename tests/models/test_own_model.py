"""The user's own model: that it gives the right numbers, and that each mistake points to its line."""

from pathlib import Path
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest

from wayfit import InputError
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.models.catalogue import find_model
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "own-model"
RECENCY = str(EXAMPLE / "hybrid_recency.py")
METHOD = Method()


@pytest.fixture(scope="module")
def choices():
    tiny = ROOT / "tests" / "cases" / "tiny"
    return find_choices(read_study(Data(steps=tiny / "steps.csv", doors=tiny / "doors.csv")).study, METHOD)


def load(folder, source):
    (folder / "mine.py").write_text(source, encoding="utf-8")
    return find_model(str(folder / "mine.py"), METHOD)


def test_a_learner_in_plain_floats_gives_the_built_in_fits(tmp_path, choices):
    source = """
        from wayfit import Feature

        def value(agent, move, option):
            return agent.memory[option.cell]

        def nudge(q, cell, aim, alpha):
            q[cell] += alpha * (aim - q[cell])

        def learn(agent, move, alpha):
            if move.previous_cell >= 0:
                nudge(agent.memory, move.previous_cell, agent.memory[move.cell], alpha)
            if move.rewarded:
                nudge(agent.memory, move.cell, 1.0, alpha)

        def declare(paper):
            return paper.model(
                Feature(value, learn, parameters={"alpha": (0, 1)}, memory=lambda sizes: max(sizes.cells, 1))
            )
    """
    mine, theirs = load(tmp_path, dedent(source)), find_model("td0", METHOD)
    points = {"alpha": np.linspace(0, 1, 11), "theta": 5}
    assert Likelihood(mine, choices).nll(points) == pytest.approx(Likelihood(theirs, choices).nll(points))
    pd.testing.assert_frame_equal(
        fit_model(mine, choices), fit_model(theirs, choices).assign(model="mine"), atol=1e-5
    )


def test_the_example_contains_the_hybrid_and_hybrid_forward(choices):
    shared = {"alpha": 0.3, "lambda": 0.6, "theta": 5, "omega": 0.4}
    example = Likelihood(find_model(RECENCY, METHOD), choices)
    assert example.nll(shared | {"persistence": 0.5, "avoidance": 0})[0, 0] == pytest.approx(8.62680872)
    # With no persistence, only the room just left is avoided, as in hybrid_forward.
    forward = Likelihood(find_model("hybrid_forward", METHOD), choices).nll(shared | {"kappa": 2})
    assert example.nll(shared | {"persistence": 0, "avoidance": 2}) == pytest.approx(forward)


def test_the_example_simulates_and_recovers_its_parameters():
    truth = {"alpha": 0.4, "lambda": 0.5, "theta": 5, "omega": 0.6, "persistence": 0.7, "avoidance": 3}
    simulation = Simulation(
        participants=2,
        model=RECENCY,
        parameters={name: {"mean": value} for name, value in truth.items()},
        phases=[{"name": "all", "trials": 600}],
    )
    maze, goals = read_maze(Data(grid={"rows": 5, "cols": 5}, goals={"a": "1", "b": "15", "c": "23"}))
    study = simulate_cohort(maze, goals, simulation, METHOD, seed=1).study
    fixed = {name: truth[name] for name in ("alpha", "lambda")}
    fits = fit_model(find_model(RECENCY, METHOD), find_choices(study, METHOD), fixed=fixed)
    assert fits[list(truth)].mean().to_dict() == pytest.approx(truth, rel=0.15)


GOOD = """\
import math, numpy as np
from wayfit import Feature, Model

def value(agent, move, option):
    return agent.memory[option.to]

def learn(agent, move, rate):
    agent.memory[move.room] += rate

def declare(paper):
    feature = Feature(
        value,
        learn,
        parameters={"rate": (0, 1)},
        memory=lambda sizes: sizes.rooms,
    )
    return paper.model_based.with_bias("pull", feature, (-5, 5))
"""
RETURN = 'paper.model_based.with_bias("pull", feature, (-5, 5))'
# What is replaced, by what, the line to blame, and some words of the message.
MISTAKES = {
    "syntax": ("move, rate):", "move, rate)", 7, "SyntaxError"),
    "import": ("import math,", "import maths,", 1, "No module named 'maths'"),
    "exit": ("import math, numpy as np", "raise SystemExit", 1, "SystemExit"),
    "no such export": ("Feature, Model", "Features", 2, "ImportError"),
    "error in declare": ("model_based", "model_bsed", 17, "model_bsed"),
    "no declare": ("def declare", "def model", None, "no function `declare`"),
    "declare takes nothing": ("declare(paper)", "declare()", 10, "one argument"),
    "no return": (f"return {RETURN}", RETURN, 10, "should return a Model, not None"),
    "returns a feature": (RETURN, "feature", 10, "not a Feature"),
    "bare function": ('"pull", feature', '"pull", value', 17, "Feature(function)"),
    "reversed": ("(0, 1)", "(1, 0)", 14, "lowest first"),
    "list": ("(0, 1)", "[0, 1]", 14, "round brackets"),
    "infinite": ("(-5, 5)", "(0, math.inf)", 17, "finite"),
    "nan constant": ("(0, 1)", "math.nan", 14, "finite"),
    "negative theta": (RETURN, "paper.model(feature, theta=(-1, 1))", 17, "negative"),
    "unknown": ("move, rate)", "move, speed)", 7, "`speed` is not among"),
    "unused": ("(0, 1)}", '(0, 1), "spare": (0, 1)}', 14, "takes `spare`"),
    "argument left out": ("move, option)", "option)", 4, "def value(agent, move, option)"),
    "column": ('"pull"', '"nll"', 17, "column of the results"),
    "text column": ("rate", "goal", 14, "column of the results"),
    "theta": ("rate", "theta", 14, "two things"),
    "weight": ('"pull"', '"rate"', 14, "two things"),
    "shared": (RETURN, RETURN + '.with_bias("b", feature.with_parameters(rate=(0, 2)), (0, 1))', 14, "same bounds"),
    "three values": (RETURN, "paper.model(feature, feature, feature)", 10, "or two"),
    "six features": (RETURN, RETURN + "".join(f'.with_bias("{n}", feature, (0, 1))' for n in "abcd"), 10, "can have 5"),
    "one node": ("learn,\n", 'learn, nodes={"rate": 1},\n', 13, "from 2 up"),
    "memory is a number": ("lambda sizes: sizes.rooms", "36", 15, "lambda sizes"),
    "no such field": ("option.to]", "option.room]", 5, "Valid: map_value, door, to"),
    "peeks at the choice": ("option.to]", "move.to]", 5, "only `learn`"),
    "replaces the memory": ("agent.memory[move.room] +=", "agent.memory *=", 8, "agent.memory[:] *="),
    "returns nothing": ("return agent.memory[option.to]", "agent.memory[option.to]", 5, "return one number"),
    "float index": ("[option.to]", "[option.map_value]", 5, "should be an integer"),
    "undefined name": ("agent.memory[option.to]", "weight", 5, "'weight' is not defined"),
    "uncompilable": ("+= rate", '+= math.exp("a")', 8, "numba cannot compile"),
    "float in notes": ("agent.memory[move.room]", "agent.notes[move.room]", 8, "cut a float"),
    "no such size": ("sizes.rooms", "sizes.room", 15, "`sizes` has: cells, rooms"),
    "memory too small": ("sizes.rooms", "2", 5, "past the end"),
    "negative index": ("[move.room]", "[move.came_from]", 8, "was negative"),
    "stores nan": ("+= rate", "+= rate / rate", 8, "stored NaN"),
    "infinite value": ("agent.memory[option.to]", "math.log(agent.memory[option.to])", 5, "NaN or infinity"),
    "unequal lengths": ("[move.room] += rate", "[:] += rate * (agent.memory + np.ones(2))", 8, "NumPy could not"),
    "slice too short": ("[move.room] += rate", "[:] = np.full(2, rate)", 8, "NumPy could not"),
    "empty maximum": ("agent.memory[option.to]", "agent.memory[:0].max()", 5, "NumPy could not"),
    "inside a function of the file": (
        "agent.memory[option.to]\n", "best(agent.memory)\ndef best(q): return q[:0].max()", 6, "NumPy could not"
    ),
}  # fmt: skip


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_points_to_its_line(tmp_path, choices, mistake):
    old, new, line, words = MISTAKES[mistake]
    with pytest.raises(InputError) as raised:
        fit_model(load(tmp_path, GOOD.replace(old, new)), choices)
    message = str(raised.value)
    assert message.startswith(f"Please correct {tmp_path / 'mine.py'}{f', line {line}' if line else ''}:")
    assert words in message
    assert len(message.splitlines()) <= 4


MIX = """
from wayfit import Feature

def back(agent, move, option{rate}):
    return -1.0 if option.to == move.came_from else 0.0

def declare(paper):
    mix = paper.strategies("map", "map_near", "{habit}", "novelty", "recency", "openness")
    return mix.with_bias("mine", Feature(back{parameters}){bounds})
"""
AS_MEANT = {"rate": "", "habit": "habit", "parameters": "", "bounds": ""}


def test_a_feature_of_ones_own_joins_any_number_of_strategies(tmp_path, choices):
    mine = fit_model(load(tmp_path, MIX.format(**AS_MEANT)), choices)
    built_in = fit_model(find_model("map+map_near+habit+novelty+recency+openness+turn_back", METHOD), choices)
    np.testing.assert_allclose(mine[["nll", "mine"]], built_in[["nll", "turn_back"]], atol=1e-6)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"habit": "habbit"}, "no strategy 'habbit'"),
        ({"bounds": ", (0, 1)"}, "has no bounds"),
        ({"rate": ", rate", "parameters": ", parameters={'rate': (0, 1)}"}, "Give `rate` a number"),
    ],
)
def test_a_mix_takes_only_plain_weights(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, MIX.format(**AS_MEANT | change))
