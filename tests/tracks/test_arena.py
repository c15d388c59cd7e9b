import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.config.load import check_section
from wayfit.errors import InputError
from wayfit.figures.maze_check import draw_check
from wayfit.study.lookup import in_goal, moves_without_a_door
from wayfit.study.read import read_study
from wayfit.study.store import load_study, save_study
from wayfit.tracks.cell_size import read_at_cell_size

POOL = {"centre": [0, 0], "radius": 50, "cell_size": 20}
PLATFORM = {"platform": {"centre": [20, 0], "radius": 4}}


def swim(*tracks, arena=POOL, goals=PLATFORM, **columns):
    logs = [
        pd.DataFrame(
            {
                "trial": trial,
                "time": range(len(x)),
                "x": x,
                "y": y,
                **{k: v[trial] for k, v in columns.items()},
            }
        )
        for trial, (x, y) in enumerate(tracks)
    ]
    fill = {"participant": "a", "goal": "platform"}
    return read_study(Data(steps=pd.concat(logs), arena=arena, goals=goals, fill=fill))


def arrivals(study):
    return in_goal(study, np.arange(len(study.trials)), study.visits[study.first_visit[1:] - 1])


def test_a_goal_is_found_within_its_radius_and_not_within_its_cell():
    across = np.arange(-40, 40.0)
    study = swim((across, 3.9), (across, 4.1)).study
    assert len(study.maze.rooms) == 19 + 1  # a hexagon, two rings around it, and the platform
    assert arrivals(study).tolist() == [True, False]
    assert study.maze.positions[study.visits[: study.first_visit[1]], 0].tolist() == [-40, -20, 0, 20, 20]


@pytest.mark.parametrize("arena", [POOL, {"centre": [0, 0], "size": [100, 80], "cell_size": 13}])
def test_swims_in_any_direction_and_past_the_rim_are_ordinary_moves(arena):
    line, turn = np.arange(-38, 38.0), np.linspace(0, 2 * np.pi, 300)
    lines = [(line * np.cos(angle), line * np.sin(angle)) for angle in np.linspace(0, 3, 16)]
    reading = swim(
        *lines, (54 * np.cos(turn), 54 * np.sin(turn) * (0.8 if "size" in arena else 1)), arena=arena
    )
    assert len(moves_without_a_door(reading.study)) == len(reading.study.guessed) == 0
    assert reading.study.trials["n_visits"].iloc[-1] > 12
    assert "row left out" not in reading.quality["action"].tolist()


def test_a_goal_moves_with_the_layout():
    places = [{"centre": [x, 0], "radius": 15, "layout": name} for name, x in (("east", 20), ("west", -20))]
    track = (np.arange(0, 30.0), 0)
    table = pd.DataFrame(
        {"goal": "platform", "x": [20, -20], "y": 0, "radius": 15, "layout": ["east", "west"]}
    )
    for goals in ({"platform": places}, table):
        study = swim(track, track, goals=goals, layout=["east", "west"]).study
        assert arrivals(study).tolist() == [True, False]
        assert len(moves_without_a_door(study)) == 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"arena": POOL | {"centre": [50, 0], "radius": 45}}, "outside the arena"),
        ({"arena": POOL | {"cell_size": 1e-9}}, "cells in the arena, and the limit"),
        ({"arena": POOL | {"cell_size": 200}}, "only one cell"),
        ({"goals": {"platform": {"centre": [200, 0], "radius": 4}}}, "is outside `data.arena`"),
    ],
)
def test_an_arena_that_does_not_fit_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        swim((np.arange(-40, 40.0), 0), **settings)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"arena": POOL, "goals": {"platform": 3}}, "needs its goals as places"),
        ({"grid": {"rows": 2, "cols": 2}, "goals": PLATFORM}, "needs `arena`"),
        ({"arena": POOL, "goals": {"platform": {"centre": [1, 2]}}}, "`goals.platform.radius` is missing"),
    ],
)
def test_keys_that_do_not_fit_together(settings, message):
    with pytest.raises(InputError, match=message):
        check_section(Data, {"steps": "steps.csv", **settings})


def test_the_check_figure_draws_the_raw_track_under_its_walk(tmp_path):
    across = np.arange(-40, 40.0)
    save_study(swim((across, 30)).study, tmp_path)
    drawn = [line.get_xydata() for line in draw_check(load_study(tmp_path)).axes[1].lines]
    assert any(np.array_equal(points, np.column_stack([across, np.full(80, 30)])) for points in drawn)


def test_the_water_maze_agrees_with_its_tracker_at_any_cell_size(real_data):
    folder = real_data / "watermaze" / "tracks"
    data = Data(
        steps=folder / "*.csv",
        participant_from_file="{phase}_*",
        columns={"participant": "id"},
        fill={"goal": "platform"},
        phases=["day1", "day2", "day3"],
        arena={"centre": [100.5, 107], "radius": 110, "cell_size": 20},
        goals={"platform": {"centre": [46.2, 113.6], "radius": 8}},
    )
    found = {}
    for path in folder.iterdir():
        rat, trial = (int(line.split(",")[1]) for line in path.read_text().splitlines()[3:5])
        distance = pd.read_csv(path, skiprows=6, na_values="-").filter(like="Distance to zone")
        found[rat, path.name[:4], trial] = (distance.iloc[:, 0] <= 0).any()
    expected = [found[key] for key in sorted(found)]
    assert sum(expected) == 187
    usual, coarse = read_study(data).study, read_at_cell_size(data, 1.5)
    assert len(coarse.maze.rooms) < len(usual.maze.rooms) / 1.5
    for study in (usual, coarse):
        assert (arrivals(study) == expected).mean() >= 0.98
