"""A model's own modules and files."""

import re
import sys

import pytest

from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.models.own.beside import files_of
from wayfit.running.installation import WORKFLOW
from wayfit.study.read import read_study

TD0 = """
import helper
from helper import nudge
from wayfit import Feature

def value(agent, move, option):
    return agent.memory[option.cell]

def learn(agent, move, alpha):
    if move.previous_cell >= 0:
        nudge(agent.memory, move.previous_cell, agent.memory[move.cell], alpha)
    if move.rewarded:
        helper.nudge(agent.memory, move.cell, helper.REWARD, alpha)

def declare(paper):
    return paper.model(Feature(value, learn, parameters={"alpha": (0, 1)}, memory=lambda sizes: sizes.cells))
"""
NUDGE = "REWARD = 1.0\ndef nudge(q, cell, aim, alpha):\n    q[cell] += alpha * (aim - q[cell])\n"
BOUNDED = """
from kit.top import TOP

def declare(paper):
    return paper.model(paper.model_based.values[0], theta=(0, TOP))
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / next(iter(files))


@pytest.mark.parametrize("manner", ["", "lazy "])
def test_functions_from_a_module_beside_the_model_are_compiled_with_it(tmp_path, manner):
    model = re.sub(r"(?m)^(?=import |from )", manner, TD0)
    tiny = WORKFLOW / "tests" / "cases" / "tiny"
    study = read_study(Data(steps=tiny / "steps.csv", doors=tiny / "doors.csv")).study
    entries = [str(write(tmp_path, {"mine.py": model, "helper.py": NUDGE})), "td0"]
    mine, theirs = (fit_models(study, Method(), [find_model(entry, Method())]) for entry in entries)
    assert mine["nll"].tolist() == pytest.approx(theirs["nll"].tolist(), abs=1e-6)


def test_each_model_gets_its_own_modules_as_they_are_now(tmp_path):
    def top(folder, value):
        model = write(tmp_path / folder, {"mine.py": BOUNDED, "kit/top.py": f"TOP = {value}"})
        return find_model(str(model), Method()).bounds["theta"][1]

    search_path = sys.path.copy()
    assert [top("a", 11), top("b", 12), top("a", 13)] == [11, 12, 13]
    assert sys.path == search_path


def test_all_that_a_model_imports_or_names_is_watched(tmp_path):
    files = {
        "mine.py": "import numpy, kit.first\nweights = 'weights.csv'",
        "kit/__init__.py": "",
        "kit/first.py": "def later():\n    from . import second",
        "kit/second.py": "import mine",
        "weights.csv": "",
    }
    model = write(tmp_path, files | {"unused.py": ""})
    assert {file.relative_to(tmp_path).as_posix() for file in files_of(model)} == set(files)
