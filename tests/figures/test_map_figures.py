import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PolyCollection

from tests.figures.reading import drawn, words
from wayfit.config.data import Data
from wayfit.figures.maze import room_positions
from wayfit.study.read import read_study


def study_of(walk, **maze):
    steps = pd.DataFrame(
        {"participant": "p", "trial": 1, "goal": walk[-1], "step": range(len(walk)), "room": walk}
    )
    return read_study(Data(steps=steps, **maze)).study


def doors_of(pairs):
    return pd.DataFrame(map(list, pairs), columns=["from", "to"])


def value_map(study, values):
    """The model-based panel, from each door's value."""
    doors = doors_of(values).assign(value=list(values.values()), values="model_based")
    table = doors.assign(participant="p", phase="all", goal=study.trials["goal"][0], layout="")
    return drawn("value_maps", {"value_maps": table, "study": study}).axes[1]


def place(study, room):
    return room_positions(study.maze)[study.maze.rooms.get_loc(room)]


@pytest.fixture(scope="module")
def corridor():
    return study_of(list("123"), grid={"rows": 1, "cols": 3})


def test_the_design_marks_the_start_and_the_goal(corridor):
    axes = drawn("design", {"study": corridor}).axes[0]
    (goal,) = (line for line in axes.lines if line.get_label() == "Goal")
    assert axes.get_title() == "all: 1 trial"
    np.testing.assert_array_equal(axes.collections[-1].get_offsets(), [place(corridor, "1")])
    np.testing.assert_array_equal(goal.get_xydata(), [place(corridor, "3")])


def test_a_wedge_points_through_its_door_and_is_darker_for_more_value(corridor):
    (wedges,) = value_map(corridor, {"21": 0.1, "23": 0.9, "32": 0}).findobj(PolyCollection)
    tips = [path.vertices[2, 0] - place(corridor, "2")[0] for path in wedges.get_paths()]
    assert np.sign(tips).tolist() == [-1, 1]
    assert np.diff(wedges.get_facecolor().sum(axis=1)) < 0


def test_the_six_wedges_of_a_hexagon_do_not_overlap():
    turns = np.arange(6) * np.pi / 3
    rooms = pd.DataFrame({"room": list("oabcdef"), "x": [0, *np.cos(turns)], "y": [0, *np.sin(turns)]})
    values = {f"o{room}": 0.5 for room in "abcdef"}
    study = study_of(list("oa"), doors=doors_of(values), rooms=rooms)
    wedges = value_map(study, values).findobj(PolyCollection)[-1]
    corners = np.array([path.vertices[:2] @ [1, 1j] for path in wedges.get_paths()])
    assert np.abs(np.angle(corners[:, 0] / corners[:, 1])) == pytest.approx([np.pi / 3] * 6)


def test_crowded_doors_are_arrows_and_a_self_loop_is_a_ring_at_its_room():
    values = {a + b: 0.1 for a in "abcde" for b in "abcdef" if a != b} | {"bb": 0.8, "af": 1}
    study = study_of(list("af"), doors=doors_of(values))
    axes = value_map(study, values)
    arrows = axes.findobj(LineCollection)[-1]
    *_, ring, best = arrows.get_segments()
    places = room_positions(study.maze)
    assert len(arrows.get_segments()) == len(values)
    nearest = [study.maze.rooms[np.hypot(*(places - point).T).argmin()] for point in (*best[[0, -1]], *ring)]
    assert "".join(nearest) == "af" + "b" * len(ring)
    assert arrows.get_linewidths()[-1] > arrows.get_linewidths()[0]
    assert set("abcde") <= set(words(axes).split(" | "))
