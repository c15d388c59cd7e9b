import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.read import read_study

GRID = {"rows": 2, "cols": 3}
ON_GRID = {"positions": {"origin": [10, 0], "cell_size": [2, 5]}}
CENTRES = pd.DataFrame({"room": range(1, 7), "x": [10, 12, 14] * 2, "y": [0] * 3 + [5] * 3})
BY_CENTRES = {"positions": {}, "rooms": CENTRES}


def read(x, y, time=None, **settings):
    log = pd.DataFrame({"participant": "a", "trial": 1, "goal": 6, "x": x, "y": y})
    log["time"] = np.arange(len(log)) / 10 if time is None else time
    return read_study(Data(steps=log[::-1], grid=GRID, **settings))


@pytest.mark.parametrize("settings", [ON_GRID, BY_CENTRES])
def test_positions_become_visits_and_missing_ones_are_counted(settings, walks_of):
    reading = read([9, 10.9, 11.1, None, 12, 13.5], [0, 2.4, 2.4, 1, 2.6, 7], **settings)
    assert walks_of(reading.study) == {("a", 1): "1 2 5 6"}
    assert reading.quality[["problem", "count"]].to_numpy().tolist() == [["position is missing", 1]]


def test_rows_can_run_down(walks_of):
    positions = {**ON_GRID["positions"], "rows_run": "down"}
    assert walks_of(read([14, 14], [0, -5], positions=positions).study) == {("a", 1): "3 6"}


@pytest.mark.parametrize(
    ("settings", "message"), [(ON_GRID, "in no open room"), (BY_CENTRES, "far from every")]
)
def test_a_position_outside_the_maze_is_not_forced_into_it(settings, message):
    with pytest.raises(InputError, match=f"row 1: x = 14, y = -6 is {message}"):
        read([14, 14], [0, -6], **settings)


def test_equal_times_matter_only_between_rooms(walks_of):
    assert walks_of(read([12, 12.1, 14], 5, [0, 0, 1], **ON_GRID).study) == {("a", 1): "5 6"}
    with pytest.raises(InputError, match="finer time"):
        read([12, 12.1, 14], 5, [0, 1, 1], **ON_GRID)


@pytest.mark.parametrize("by_centres", [False, True])
def test_magellans_positions_give_the_walks_of_its_steps(real_data, walks_of, by_centres):
    folder = real_data / "magellan"
    goals, doors = pd.read_csv(folder / "goals.csv"), pd.read_csv(folder / "doors.csv")
    whole = walks_of(read_study(Data(steps=folder / "steps.csv", doors=doors, goals=goals)).study)
    goals = goals[goals["room"].str.startswith("A")]
    if by_centres:
        rooms = pd.DataFrame(
            [(f"A{at + 1}", at % 7, at // 7) for at in range(49)], columns=["room", "x", "y"]
        )
        maze = {"doors": doors[doors["from"].str.startswith("A")], "rooms": rooms, "positions": {}}
    else:
        goals = goals.assign(room=goals["room"].str[1:])
        maze = {"grid": {"rows": 7, "cols": 7}, "positions": {"origin": [0, 0], "cell_size": 1}}
    reading = read_study(
        Data(steps=folder / "positions-town-a.csv", columns={"time": "frame"}, goals=goals, **maze)
    )
    in_town = {key: walk.replace("A", "") for key, walk in whole.items() if walk.startswith("A")}
    # One walker drives along two boundaries, and wavers across them by 2% of a room.
    wavering = in_town["MAG020", 36].replace("46 45 46 45", "46 45").replace("47 46 47 46", "47 46")
    in_town["MAG020", 36] = wavering
    assert {key: walk.replace("A", "") for key, walk in walks_of(reading.study).items()} == in_town
    assert reading.quality.query("problem == 'position is missing'")["count"].sum() == 16
