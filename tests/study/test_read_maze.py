import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.read_maze import read_maze


def open_doors(maze, layout=0):
    ends = maze.door_from[maze.is_open[layout]], maze.door_to[maze.is_open[layout]]
    return " ".join(maze.rooms[ends[0]] + "-" + maze.rooms[ends[1]])


def test_a_grid_with_a_wall_and_a_blocked_room():
    grid = {"rows": 2, "cols": 3, "walls": [[2, 1]], "blocked": [3]}
    maze, goals = read_maze(Data(grid=grid, goals={"b": [6, 2], "a": 1}))
    assert open_doors(maze) == "1-4 2-5 4-1 4-5 5-2 5-4 5-6 6-5"
    assert maze.positions.tolist() == [[0, 1], [1, 1], [0, 0], [1, 0], [2, 0]]
    assert goals.to_numpy().tolist() == [["a", "", "1"], ["b", "", "2"], ["b", "", "6"]]
    assert read_maze(Data(grid=grid))[1].empty


def test_a_blank_layout_means_every_layout():
    doors = pd.DataFrame({"from": ["r10", "r2"], "to": ["r2", "r10"], "layout": ["", "open"]})
    goals = pd.DataFrame({"goal": ["g", "h"], "room": "r2", "layout": ["shut", ""]})
    maze, goals = read_maze(Data(doors=doors, goals=goals))
    assert maze.layouts.tolist() == ["open", "shut"]
    assert [open_doors(maze, layout) for layout in (0, 1)] == ["r2-r10 r10-r2", "r10-r2"]
    assert (goals["goal"] + " " + goals["layout"]).tolist() == ["g shut", "h open", "h shut"]


def test_a_room_with_and_without_decimals_is_one_room():
    maze, _ = read_maze(Data(doors=pd.DataFrame({"from": ["1", "2", "2"], "to": ["2.0", "1.0", "2.1"]})))
    assert open_doors(maze) == "1-2 2-1 2-2.1"


PAIR = {"rows": 1, "cols": 2}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            {"grid": {"rows": 2, "cols": 3, "walls": [[3, 4]], "blocked": [0]}},
            r"(?s)has 0, outside.*\[3, 4\]",
        ),
        ({"grid": {"rows": 1, "cols": 1}}, "no doors"),
        ({"grid": {"rows": 10**9, "cols": 10**9}}, "rooms, and the limit is 250,000"),
        ({"grid": PAIR, "goals": {"cup": 3}}, "`room` is '3', which is not a room of the maze"),
        ({"grid": PAIR, "goals": {"cup": []}}, "needs a name and a room"),
        (
            {"grid": PAIR, "rooms": pd.DataFrame({"room": 1, "x": [0, 1], "y": 0})},
            "(?s)each room once.*lacks 2",
        ),
        (
            {
                "doors": pd.DataFrame({"from": [1], "to": 2, "layout": "a"}),
                "goals": pd.DataFrame({"goal": ["g"], "room": 2, "layout": "b"}),
            },
            "`layout` is 'b', which is not a layout of the doors",
        ),
    ],
)
def test_mistakes_in_the_maze_are_explained(settings, message):
    with pytest.raises(InputError, match=message):
        read_maze(Data(**settings))


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        ("layout", ["x", "", "y", ""], "row 2: `layout` is blank, which could mean the layout above"),
        ("environment", ["x", "x", "y", "y"], "{layout: environment}"),
        ("Map", ["x", "x", "y", "y"], "row 3: `from` is 'a', which is also listed under another `Map`"),
    ],
)
def test_layouts_are_not_merged_unseen(column, values, message):
    doors = pd.DataFrame({"from": list("abab"), "to": list("babc"), column: values})
    with pytest.raises(InputError, match=message):
        read_maze(Data(doors=doors))
    maze, _ = read_maze(Data(doors=doors.assign(**{column: list("xxyy")}), columns={"layout": column}))
    assert [open_doors(maze, layout) for layout in (0, 1)] == ["a-b b-a", "a-b b-c"]


def test_a_door_listed_twice_is_one_door():
    doors = pd.DataFrame({"id": range(3), "from": list("aba"), "to": list("bab")})
    assert open_doors(read_maze(Data(doors=doors))[0]) == "a-b b-a"
