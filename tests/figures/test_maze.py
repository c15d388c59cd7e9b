from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.quiver import Quiver
from scipy.spatial.distance import pdist

from wayfit.config.data import Data
from wayfit.figures.maze import draw_maze, room_positions
from wayfit.study.read_maze import read_maze


@pytest.mark.parametrize("side", [5, 30])
def test_a_grids_doors_alone_give_a_map_like_the_grid(side):
    grid, _ = read_maze(Data(grid={"rows": side, "cols": side}))
    found = room_positions(replace(grid, positions=None))
    assert np.corrcoef(pdist(found), pdist(grid.positions))[0, 1] > 0.98
    np.testing.assert_array_equal(found, room_positions(replace(grid, positions=None)))


def test_no_two_rooms_share_a_spot_in_a_star_a_corridor_a_pair_and_a_lone_room():
    doors = pd.DataFrame(map(list, ["ab", "ac", "ad", "ae", "fg", "gh", "ij", "kk"]), columns=["from", "to"])
    assert pdist(room_positions(read_maze(Data(doors=doors))[0])).min() > 0.5


def test_only_one_way_doors_get_an_arrow():
    maze, _ = read_maze(Data(doors=pd.DataFrame({"from": list("abb"), "to": list("bac")})))
    axes = Figure().add_subplot()
    _, b, c = draw_maze(axes, maze)
    [arrows] = [drawn for drawn in axes.collections if isinstance(drawn, Quiver)]
    np.testing.assert_allclose(arrows.get_offsets(), [(b + c) / 2])
    assert np.dot([arrows.U[0], arrows.V[0]], c - b) > 0
