import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection

from wayfit.config.data import Data
from wayfit.figures.design import design_figure
from wayfit.figures.style import save_figure
from wayfit.figures.value_maps import value_maps_figure
from wayfit.study.read_maze import read_maze
from wayfit.study.study import KINDS, Study


@pytest.fixture(scope="module")
def corridor():
    """Three rooms in a row, with one walk from the first to the last."""
    maze, goals = read_maze(Data(grid={"rows": 1, "cols": 3}, goals={"end": "3"}))
    names = {"participant": "p", "phase": "only", "goal": "end", "environment": "", "layout": ""}
    trials = pd.DataFrame(names, index=[0]).astype("category")
    trials = trials.assign(kind=pd.Categorical(["free"], KINDS), trial=1, n_visits=3)
    return Study(maze, goals, trials, np.arange(3, dtype=np.int32))


def test_the_design_marks_the_start_and_the_goal(corridor):
    axes = design_figure(corridor).axes[0]
    (goal,) = (line for line in axes.lines if line.get_label() == "Goal")
    assert axes.get_title() == "only: 1 trial"
    np.testing.assert_array_equal(axes.collections[-1].get_offsets(), corridor.maze.positions[[0]])
    np.testing.assert_array_equal(goal.get_xydata(), corridor.maze.positions[[2]])


def test_a_wedge_points_through_its_door_and_is_darker_for_more_value(corridor):
    doors = pd.DataFrame({"from": ["2", "2", "3"], "to": ["1", "3", "2"], "value": [0.1, 0.9, 0]})
    values = doors.assign(participant="p", phase="only", goal="end", layout="", values="model_based")
    (wedges,) = value_maps_figure(corridor, values).axes[1].findobj(PolyCollection)
    tips = [path.vertices[2, 0] - corridor.maze.positions[1, 0] for path in wedges.get_paths()]
    assert np.sign(tips).tolist() == [-1, 1]
    assert np.diff(wedges.get_facecolor().sum(axis=1)) < 0


def test_saving_twice_gives_the_same_bytes(corridor, tmp_path):
    for name in "ab":
        save_figure(design_figure(corridor), [tmp_path / f"{name}.pdf", tmp_path / f"{name}.png"])
    for suffix in ("pdf", "png"):
        assert (tmp_path / f"a.{suffix}").read_bytes() == (tmp_path / f"b.{suffix}").read_bytes()
