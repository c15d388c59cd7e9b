"""Tracks on a grid of 10 m rooms, numbered from 1 along x: 1 2 3 4, then 5 6 7 8, then 9 10 11 12."""

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

GRID = {"rows": 3, "cols": 4, "walls": [[2, 6], [3, 7], [10, 11]]}
ON_GRID = {"grid": GRID, "positions": {"origin": [5, 5], "cell_size": 10}}


def along(*corners, spacing=0.5):
    corners = np.array(corners, float)
    covered = np.r_[0, np.cumsum(np.hypot(*np.diff(corners, axis=0).T))]
    at = np.r_[np.arange(0, covered[-1], spacing), covered[-1]]
    return np.column_stack([np.interp(at, covered, axis) for axis in corners.T])


def log_of(points, **columns):
    x, y = np.transpose(points)
    return pd.DataFrame(
        {
            "participant": "a",
            "trial": 1,
            "goal": 12,
            "time": np.arange(len(x)) / 10,
            "x": x,
            "y": y,
            **columns,
        }
    )


def read(log, **settings):
    reading = read_study(
        Data(steps=log if isinstance(log, pd.DataFrame) else log_of(log), **ON_GRID | settings)
    )
    study = reading.study
    marks = np.where(study.guessed, "?", "") if len(study.guessed) else ""
    counts = reading.quality.groupby("problem")["count"].sum().to_dict()
    return " ".join(study.maze.rooms[study.visits] + marks), counts


@pytest.mark.parametrize("rate", [5, 15, 60, 120])
@pytest.mark.parametrize("noise", [0, 0.02, 0.05])
def test_noisy_tracks_with_dropped_samples_give_the_walks_that_made_them(rate, noise):
    """Walkers cross a room in 1 to 3 s, aim off its centre, and may wait there or right on a boundary."""
    rng, maze = np.random.default_rng([rate, int(100 * noise)]), read_maze(Data(grid=GRID))[0]
    logs, walks = [], []
    for trial in range(30):
        walk = [rng.integers(11)]
        while walk[-1] != 11 and len(walk) < 15:
            walk.append(rng.choice(maze.door_to[maze.door_from == walk[-1]]))
        spots = np.column_stack(np.divmod(walk, 4)[::-1]) * 10 + 5 + rng.uniform(-1, 1, (len(walk), 2))
        # Each stop is there twice, for its arrival and its departure.
        stops = np.repeat(np.stack([spots, (spots + np.roll(spots, -1, 0)) / 2], 1).reshape(-1, 2)[:-1], 2, 0)
        waits = rng.uniform(0.2, 2, len(stops)) * (rng.random(len(stops)) < 0.3) + 0.2
        clock = np.cumsum(np.where(np.arange(len(stops)) % 2, waits, rng.uniform(0.5, 1.5, len(stops))))
        time = np.arange(clock[0], clock[-1], 1 / rate)
        points = np.column_stack([np.interp(time, clock, axis) for axis in stops.T])
        points += rng.normal(0, 10 * noise, points.shape)
        points[rng.random(len(time)) < 0.05] = np.nan
        logs.append(log_of(points, trial=trial, time=time)[rng.random(len(time)) > 0.05])
        walks += [str(room + 1) for room in walk]
    assert read(pd.concat(logs))[0] == " ".join(walks)


def test_one_key_turns_the_cleaning_off():
    wavering = along((5, 5), (10.2, 5), (9.8, 5), (15, 5), spacing=0.1)
    assert read(wavering)[0] == "1 2"
    assert read(wavering)[1]["crossing of a boundary is within the noise"] == 1
    assert read(wavering, clean_tracks=False)[0] == "1 2 1 2"


def test_a_log_that_ends_just_inside_the_goal_has_reached_it():
    assert read(along((35, 15), (35, 20.1)))[0] == "8 12"
    assert read(along((35, 5), (35, 10.1)))[0] == "4"


@pytest.mark.parametrize("wrong", [(0, 0), (-1, -1), (999, 999), (33.3, 27.1), (16.2, 13.5), (-70, 400)])
@pytest.mark.parametrize("samples", [slice(20, 21), slice(20, 26), slice(0, 2), slice(-2, None)])
def test_samples_that_nothing_could_walk_to_are_dropped_and_counted(wrong, samples):
    points = along((7, 4), (26, 4))
    points[samples] = wrong
    walk, counts = read(points)
    assert walk == "1 2 3"
    assert counts["position is a jump that nothing could walk"] == len(points[samples])


def test_walkers_who_move_by_clicks_make_no_jumps():
    rooms = np.array([1, 2, 1, 5, 9, 5, 6, 7, 8, 7, 8, 12])
    points = np.repeat(np.column_stack(np.divmod(rooms - 1, 4)[::-1]) * 10.0, 10, axis=0)
    for noise in (0, 0.1):
        log = points + np.random.default_rng(1).normal(0, noise, points.shape)
        assert read(log, positions={"origin": [0, 0], "cell_size": 10}) == (" ".join(map(str, rooms)), {})


def test_a_walk_does_not_follow_its_samples_through_a_wall():
    walk, counts = read(along((5, 5), (12, 8), (15, 12.5), (27, 12.5), (29, 8), (35, 5)))
    assert walk == "1 2 3 4"
    assert counts["position is just through a wall"] > 20
    assert read(along((15, 5), (12, 9.8), (9.8, 9.8), (9.8, 10.2), (15, 10.2), (15, 15)))[0] == "2 1 5 6"


def test_a_cut_corner_and_a_fast_crossing_are_filled_in_and_scored():
    assert read(along((25, 15), (29.9, 19.7), (35, 25)))[0] == "7 8 12"
    assert read(along((25, 15), (29.7, 19.9), (35, 25)))[0] == "7 11 12"
    walk, counts = read(np.r_[along((3, 5), (9, 5)), along((21, 5), (27, 5))])
    assert (walk, counts["room was crossed between two samples"]) == ("1 2 3", 1)


@pytest.mark.parametrize("as_blanks", [False, True])
def test_moves_across_a_gap_are_guessed_around_the_walls(as_blanks):
    log = log_of(along((25, 5), (15, 5), (5, 5), (5, 15), (15, 15), (25, 15)))
    lost = log["x"] < 13
    assert read(log.assign(x=log["x"].mask(lost)) if as_blanks else log[~lost])[0] == "3 2 1? 5? 6? 7"


def test_a_guess_does_not_lead_through_the_goal():
    log = log_of(along((5, 5), (5, 25), (15, 25), (15, 15), (25, 15), (25, 25), (35, 25), (35, 5)))
    assert read(log[~((log["x"] > 26) & (log["y"] > 16))])[0].endswith("7 11 7? 8? 4")


TOUR = along((5, 5), (35, 5), (35, 25), (25, 25), (25, 15), (5, 15), (5, 25), (15, 25), (15, 15))


@pytest.mark.parametrize(
    ("points", "columns", "message"),
    [
        (TOUR * [1, -1] + [0, 30], {}, "fit the maze if y runs the other way"),
        (TOUR * 100, {}, r"(?s)in no open room.*x from 500 to 3500"),
        (TOUR / 100, {}, "No track ever leaves its first room"),
        (TOUR - 5.2, {}, "`origin` is the centre of room 1"),
        (TOUR * [1, 0] + [0, 1.6], {"z": TOUR[:, 1]}, "set `columns: {y: z}`"),
    ],
)
def test_tracks_that_do_not_fit_the_maze_are_refused_with_the_likely_cause(points, columns, message):
    assert read(log_of(TOUR, kind="probe"))[0] == "1 2 3 4 8 12 11 7 6 5 9 10 6"
    with pytest.raises(InputError, match=message):
        read(log_of(points, kind="probe", **columns))
