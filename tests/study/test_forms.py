"""Other forms of the steps, and valid cells that make an implausible study. The grid is 1 2 3 above 4 5 6."""

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.export import study_tables
from wayfit.study.lookup import choices_by_trial
from wayfit.study.participants import in_long_form
from wayfit.study.read import read_study
from wayfit.study.summary import summarise_study

GRID = {"rows": 2, "cols": 3}


def read(steps, **settings):
    steps = pd.DataFrame({"participant": "a", "trial": 1, "goal": 3, **steps})
    return read_study(Data(steps=steps, **({} if "doors" in settings else {"grid": GRID}) | settings))


def by_path(paths, others=None, **settings):
    steps = {"trial": range(1, len(paths) + 1), "path": paths, **(others or {})}
    return read(steps, **{"columns": {"path": "path"}} | settings)


def guessed(study):
    return np.flatnonzero(study.guessed).tolist()


@pytest.mark.parametrize(
    "form", ["1-2-3", "1 2 3", "1;2;3;", "[1, 2, 3]", '["1","2","3"]', "c(1, 2, 3)", "1 -> 2 -> 3"]
)
def test_a_path_in_one_cell(form, walks_of):
    study = by_path([form, form.replace("1", "5")]).study
    assert walks_of(study) == {("a", 1): "1 2 3", ("a", 2): "5 2 3"}


def test_a_path_through_rooms_whose_names_hold_separators(walks_of):
    doors = pd.DataFrame({"from": ["Main hall", "A-1"], "to": ["A-1", "3"]})
    assert walks_of(by_path(["Main hall, A-1, 3"], doors=doors).study) == {("a", 1): "Main hall A-1 3"}
    with pytest.raises(InputError, match="row 2: `path` is '9', which is not a room"):
        by_path(["1-2-3", "1-9-3"])


def test_a_row_for_each_move(walks_of):
    moves = {"trial": [1, 1, 1, 2, 2], "state": [1, 2, 2, 4, 6], "then": [2, 2, 3, 5, 3]}
    reading = read(moves, columns={"next_room": "then"})
    assert walks_of(reading.study) == {("a", 1): "1 2 3", ("a", 2): "4 5 6 3"}
    assert guessed(reading.study) == [5]  # no row has the move from 5 to 6


@pytest.mark.parametrize(
    ("header", "steps", "gaps"),
    [
        ("step", [0, 3, 4, 5], [1]),
        ("step", [0, 10, 20, 30], []),
        ("step", [0, 0.4, 1.9, 2], []),
        ("Time", [0, 3, 4, 5], []),
    ],
)
def test_a_gap_in_the_count_of_steps_teaches_but_is_not_scored(header, steps, gaps):
    reading = read({header: steps, "room": [4, 1, 2, 3]}, columns={"step": header})
    assert guessed(reading.study) == gaps
    assert choices_by_trial(reading.study).tolist() == [3 - len(gaps)]
    assert ("Nothing was cut" in summarise_study(reading.study, reading.quality, in_long_form(None))) == (
        not gaps
    )
    assert guessed(read_study(Data(**study_tables(reading.study))).study) == gaps


def test_uneven_times_in_a_column_called_step_are_no_gaps():
    steps = np.cumsum(np.random.default_rng(1).integers(1, 5, 40))
    assert read({"step": steps, "room": [1, 2] * 19 + [5, 6]}).study.guessed.size == 0


@pytest.mark.parametrize("said", [{"rewarded": ["TRUE", "0", "yes", ""]}, {"timed_out": [0, 1, 0, None]}])
def test_the_logs_own_outcome_overrides_the_rooms(said, walks_of):
    reading = by_path(["1 2 3", "2 3 6", "4 1", "1 2"], said)
    assert list(walks_of(reading.study).values()) == ["1 2 3", "2 3 6", "4 1 2 3", "1 2"]
    assert reading.study.trials["kind"].tolist() == ["free", "probe", "free", "free"]
    assert guessed(reading.study) == [8, 9]


def test_an_outcome_the_wrong_way_round_is_refused_and_an_unused_one_is_named():
    with pytest.raises(InputError, match="contradicts the walk"):
        by_path(["1 2 3"] * 6, {"timed_out": 1})
    assert by_path(["1 2 3"], {"Platform found": 1}).quality["detail"].tolist() == ["Platform found"]


def test_factors_are_crossed_with_the_phase():
    design = {"Session": [1, 1, 2, 2], "drug": ["none", "none", "L", "L"], "phase": ["z", "a"] * 2}
    restarting = design | {"trial": [1, 2, 1, 2]}
    study = by_path(
        ["2 3"] * 4, restarting, factors=["session", "drug"], columns={"path": "path", "block": "Session"}
    ).study
    assert study.trials["phase"].tolist() == ["z / 1 / none", "a / 1 / none", "z / 2 / L", "a / 2 / L"]
    assert study.factors.loc["a / 2 / L"].to_dict() == {"phase": "a", "session": "2", "drug": "L"}
    assert by_path(["2 3"] * 4, design | {"phase": ""}, factors=["drug"]).study.factors.shape == (2, 1)
    with pytest.raises(InputError, match="block: Session"):
        by_path(["2 3"] * 4, restarting, factors=["session"])


@pytest.mark.parametrize("column", ["phase", "environment"])
@pytest.mark.parametrize("odd", ["NA", "null", "Town  a", "town_A"])
def test_a_slip_does_not_make_another_phase_or_environment(column, odd):
    with pytest.raises(InputError, match=f"row 2: `{column}`"):
        by_path(["2 3"] * 2, {column: ["Town A", odd]})


DOORS = pd.DataFrame({"from": [1, 2, 1], "to": [2, 3, 3], "layout": ["NA", "NA", "bridge open"]})
GOALS = pd.DataFrame({"goal": "exit", "room": [3, 3], "layout": ["bridge open", "shut"]})


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"doors": DOORS.rename(columns={"layout": "layouts"})}, "has a column `layouts`"),
        ({"doors": DOORS.rename(columns={"layout": "when"})}, "`when` is 'bridge open', which is a layout"),
        (
            {"doors": DOORS.replace("bridge open", "brigde open")},
            "'brigde open' that no trial uses.*'bridge open'",
        ),
        ({"doors": DOORS.replace("bridge open", "#N/A")}, "a spreadsheet's error"),
        (
            {"goals": pd.concat([GOALS, GOALS.assign(goal="Exit")])},
            "'Exit' that no trial uses, and also 'exit'",
        ),
        ({"columns": {"path": "path", "layout": "Map"}}, "`layout` is called `Map`, but no table has"),
    ],
)
def test_a_slip_in_the_doors_or_goals_stops_the_run(settings, message):
    trials = {"goal": "exit", "layout": ["bridge open", "shut"]}
    assert by_path(["1 3", "1 2 3"], trials, doors=DOORS, goals=GOALS).study.maze.is_open.sum() == 5
    with pytest.raises(InputError, match=message):
        by_path(["1 3", "1 2 3"], trials, **{"doors": DOORS, "goals": GOALS} | settings)


def test_a_goal_that_no_trial_has_is_named():
    reading = by_path(["2 3"], {"goal": "goal1"}, goals={"goal1": 3, "goal2": 4})
    assert reading.quality[["problem", "detail"]].to_numpy().tolist() == [["goal is in no trial", "goal2"]]


def test_trials_that_cannot_reach_their_goal_are_listed_and_if_all_stop_the_run():
    split = {"grid": GRID | {"walls": [[1, 2], [4, 5]]}}
    quality = by_path(["1 4", "5 2", "2 3"], **split).quality
    assert quality.loc[quality["problem"].str.startswith("no way"), "trial"].tolist() == [1]
    with pytest.raises(InputError, match="No trial can reach its goal"):
        by_path(["1 4", "4 1"], **split)


def test_bids_names_match_and_a_table_that_matches_nobody_is_refused():
    table = pd.DataFrame({"participant_id": ["sub-01", "sub-02"], "age": [20, 30]})
    reading = by_path(["2 3"], {"participant": "01"}, participants=table)
    assert reading.participants["participant"].tolist() == ["01", "sub-02"]
    with pytest.raises(InputError, match=r"Nobody in .* It has sub-01, sub-02, and the steps have 1"):
        by_path(["2 3"], {"participant": "1"}, participants=table)


@pytest.fixture
def files(tmp_path):
    for name, rooms in {"v1": [1, 2, 3], "v2": [5, 6], "v3": [6, 3]}.items():
        pd.DataFrame({"step": range(len(rooms)), "room": rooms}).to_csv(tmp_path / f"{name}.csv")
    return {"steps": str(tmp_path / "*.csv"), "grid": GRID}


TRIALS = pd.DataFrame({"participant": list("aab"), "trial": [2, 1, 1], "goal": [3, 6, 3]})


@pytest.mark.parametrize(
    ("column", "settings"),
    [
        ({"video": [1, 2, 3]}, {"participant_from_file": "v{video}"}),
        ({"file": ["v1.csv", r"C:\old\v2.txt", "v3"]}, {}),
    ],
)
def test_a_table_of_trials_is_joined_by_a_shared_column_or_the_files_names(files, column, settings, walks_of):
    trials = TRIALS.assign(**column)
    study = read_study(Data(**files, trials=trials, **settings)).study
    assert walks_of(study) == {("a", 1): "5 6", ("a", 2): "1 2 3", ("b", 1): "6 3"}
    assert read_study(Data(**files, trials=trials, leave_out=["b"], **settings)).study.participants == ["a"]
    with pytest.raises(InputError, match=r"v3.csv, row 2 has .*, but no row of `data.trials` does"):
        read_study(Data(**files, trials=trials.head(2), **settings))


def test_a_table_of_trials_must_match_one_to_one():
    steps = {"participant": list("aab"), "trial": [1, 2, 1], "step": 0, "room": 1}
    with pytest.raises(InputError, match="row 4 repeats participant 'a', trial '2'"):
        read(
            steps, trials=pd.concat([TRIALS, TRIALS.head(1)]).drop(columns="goal").assign(phase=list("xxxy"))
        )
    extra = pd.concat([TRIALS, TRIALS.head(1).assign(trial=9)]).drop(columns="goal").assign(kind="probe")
    reading = read(steps, trials=extra)
    assert set(reading.study.trials["kind"]) == {"probe"}
    assert "the trials table, row 4" in reading.quality["detail"].tolist()
