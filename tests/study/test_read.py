"""Walks on a grid of two rows: 1 2 3 above 4 5 6."""

import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.config.load import check_section
from wayfit.errors import InputError
from wayfit.study import assemble as reader
from wayfit.study.lookup import choices_by_trial
from wayfit.study.participants import in_long_form
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze
from wayfit.study.summary import summarise_study

GRID = {"rows": 2, "cols": 3}


def steps_of(*trials):
    """Each trial is its rooms, or those and the columns that differ from the usual."""
    rows = []
    for number, trial in enumerate(trials, 1):
        rooms, columns = (trial, {}) if isinstance(trial, str) else trial
        usual = {"participant": "a", "trial": number, "goal": "3"}
        rows += [{**usual, "step": step, "room": room, **columns} for step, room in enumerate(rooms.split())]
    return pd.DataFrame(rows)


def read(*trials, **settings):
    maze = {} if "doors" in settings else {"grid": GRID}
    return read_study(Data(steps=steps_of(*trials), **maze, **settings))


def doors_of(pairs):
    return pd.DataFrame([pair.split("-") for pair in pairs.split()], columns=["from", "to"])


def remarks(reading):
    return list(reading.quality[["trial", "problem", "count"]].itertuples(index=False, name=None))


def summary(reading):
    participants = in_long_form(None) if reading.participants is None else reading.participants
    return summarise_study(reading.study, reading.quality, participants)


def test_a_plain_study_has_one_phase_and_nothing_to_remark(walks_of):
    reading = read("1 2 3", "4 5 6 3")
    assert walks_of(reading.study) == {("a", 1): "1 2 3", ("a", 2): "4 5 6 3"}
    assert reading.study.phases == ["all"]
    assert reading.study.goals.to_numpy().tolist() == [["3", "", "3"]]
    assert reading.quality.empty and reading.participants is None and not reading.study.simulated
    assert summary(reading).startswith("Read 1 participant, 1 phase, 2 trials and 5 choices.")


def test_a_trial_that_never_arrives_is_kept_and_counted():
    reading = read("1 2 3", "1 4 5")
    assert remarks(reading) == [(2, "trial never reaches the goal", 1)]
    assert choices_by_trial(reading.study).tolist() == [2, 2]


def test_a_walk_past_the_goal_is_cut_at_its_first_arrival_unless_it_is_a_probe(walks_of):
    reading = read("2 3 6 3", ("2 3 6 5", {"kind": "Probe"}), ("1 2 3 2", {"kind": "guided"}))
    assert list(walks_of(reading.study).values()) == ["2 3", "2 3 6 5", "1 2 3"]
    assert remarks(reading) == [(1, "walk goes on past the goal", 2), (3, "walk goes on past the goal", 1)]
    assert choices_by_trial(reading.study).tolist() == [1, 3, 0]


def test_a_trial_that_starts_in_the_goal_or_has_one_row_has_no_choices():
    reading = read("3 2 3", "1")
    assert remarks(reading)[1:3] == [(1, "trial starts in the goal", 1), (2, "trial has only one room", 1)]
    assert choices_by_trial(reading.study).tolist() == [0, 0]


@pytest.mark.parametrize("nothing", ["", None, "NA"])
def test_a_trial_with_no_goal_is_not_scored(nothing):
    reading = read(("1 2 3 6", {"goal": nothing, "phase": "explore"}), ("2 3", {"phase": "test"}))
    assert reading.study.trials["goal"].tolist() == ["", "3"]
    assert remarks(reading) == [(1, "trial has no goal", 1)]
    assert "Phase explore: 1 participant, 1 trial and 0 choices: not fitted" in summary(reading)


def test_a_repeated_room_is_one_visit_unless_it_has_a_door_to_itself(walks_of):
    reading = read("1 1 1 2 2 3", doors=doors_of("1-2 2-2 2-3"))
    assert walks_of(reading.study) == {("a", 1): "1 2 2 3"}
    assert remarks(reading) == [(1, "same room on several rows in a row", 2)]


def test_a_rare_move_with_no_door_is_kept_unscored_and_listed(walks_of):
    reading = read("1 5 6 3", "1 2 " * 48 + "1 2 3")
    assert walks_of(reading.study)["a", 1] == "1 5 6 3"
    assert remarks(reading) == [(1, "move with no door", 1)]
    assert reading.quality["detail"].tolist() == ["from 1 to 5"]
    assert choices_by_trial(reading.study)[0] == 2


def test_more_than_one_in_a_hundred_moves_with_no_door_stop_the_run():
    with pytest.raises(InputError, match=r"(?s)1 of 99 moves.*row 2: no door leads from room 1 to 5"):
        read("1 5 6 3", "1 2 " * 47 + "1 2 3")
    with pytest.raises(InputError, match=r"row 1: `room` is '0'.*count from 0"):
        read("0 1 2")


def test_a_one_way_door_is_kept_as_given():
    reading = read("1 2 3", doors=doors_of("1-2 2-1 2-3"))
    assert "One-way doors: 2 to 3." in summary(reading)
    assert choices_by_trial(reading.study).tolist() == [1]
    with pytest.raises(InputError, match="two_way_doors"):
        read("1 2 3", doors=doors_of("2-1 3-2"))
    assert read("1 2 3", doors=doors_of("2-1 3-2"), two_way_doors=True).quality.empty


@pytest.mark.parametrize("wall", ["NA", "nan", "-"])
def test_a_wall_written_as_a_missing_value_is_not_a_door(wall):
    doors = pd.DataFrame({"from": [1, 2, 1], "to": [2, 3, wall]})
    with pytest.raises(InputError, match="looks like a missing value"):
        read_maze(Data(doors=doors))  # as for a simulation
    with pytest.raises(InputError, match=f"room '{wall}' that no walk visits"):
        read("1 2 3", doors=doors, two_way_doors=True)
    assert len(read(f"{wall} 1 2 3", doors=doors, two_way_doors=True).study.maze.rooms) == 4


def test_the_summary_names_rooms_that_no_walk_visits():
    assert "Rooms that no walk visits: 0." in summary(read("1 2 3", doors=doors_of("1-2 2-3 1-0")))


def test_rooms_saved_in_scientific_notation_are_found():
    doors = doors_of("1.000e+00-2.000e+00 2.000e+00-1.200e+01 1.200e+01-3.000e+00")
    reading = read("1 2 12 3", doors=doors, two_way_doors=True)
    assert reading.quality.empty
    assert reading.study.maze.rooms[reading.study.visits].astype(float).tolist() == [1, 2, 12, 3]


def test_gaps_are_kept_and_phases_may_interleave():
    trials = [("2 3", {"trial": trial, "phase": phase}) for trial, phase in [(10, "a"), (2, "z"), (30, "z")]]
    study = read(*trials).study
    assert study.trials[["trial", "phase"]].to_numpy().tolist() == [[2, "z"], [10, "a"], [30, "z"]]
    assert study.phases == ["z", "a"]
    assert read(*trials, phases=["a", "z"]).study.trials["trial"].tolist() == [2, 10, 30]


RESTARTING = [
    ("2 3", {"trial": 1, "phase": "test"}),
    ("6 3", {"trial": 4, "phase": "test"}),
    ("1 2 3", {"trial": 1, "phase": "train"}),
    ("5 2 3", {"trial": 7, "phase": "train"}),
]


def test_numbers_that_start_again_need_the_order_of_the_phases(walks_of):
    with pytest.raises(InputError, match=r"add `phases: \[test, train\]`"):
        read(*RESTARTING)
    reading = read(*RESTARTING, phases=["train", "test"])
    assert walks_of(reading.study) == {("a", 1): "1 2 3", ("a", 2): "5 2 3", ("a", 3): "2 3", ("a", 4): "6 3"}
    assert reading.quality["problem"].tolist() == ["trial numbers start again"]


def test_a_block_column_orders_counterbalanced_phases():
    order = {("a", "train"): 1, ("a", "test"): 2, ("b", "train"): 2, ("b", "test"): 1}
    trials = [
        ("2 3", {"participant": who, "phase": phase, "trial": 1, "day": day})
        for (who, phase), day in order.items()
    ]
    study = read(*trials, columns={"block": "day"}).study
    assert study.trials["phase"].tolist() == ["train", "test", "test", "train"]
    assert study.trials["trial"].tolist() == [1, 2, 1, 2]


def test_numbers_that_run_on_against_the_stated_order_are_unclear():
    other = [("2 3", {"participant": "b", "phase": phase}) for phase in ("test", "train")]
    with pytest.raises(InputError, match="those of b run on"):
        read(*RESTARTING, *other, phases=["train", "test"])


def test_one_row_in_the_wrong_phase_is_not_taken_for_a_restart():
    steps = steps_of(*[("1 2 3", {"phase": phase}) for phase in "xxxyyy"])
    steps.loc[1, "phase"] = "y"
    with pytest.raises(InputError, match=r"row 2: trial 1 of a is in phase 'y'.*A trial has one phase"):
        read_study(Data(steps=steps, grid=GRID, phases=["x", "y"]))


def test_a_participant_who_lacks_a_phase_is_named():
    reading = read(
        ("2 3", {"phase": "x"}), ("2 3", {"phase": "y"}), ("2 3", {"phase": "x", "participant": "b"})
    )
    assert reading.quality[["participant", "phase"]].to_numpy().tolist() == [["b", "y"]]
    assert "lacks a phase (b)" in summary(reading)


def test_the_same_step_twice_names_both_rows():
    with pytest.raises(
        InputError, match="row 2 and the steps table, row 4 are both participant a, trial 1, step 1"
    ):
        read("1 2 3", ("2", {"trial": 1, "step": 1}))


def test_an_unused_column_of_blanks_is_ignored(assert_same_study):
    blanks = dict.fromkeys(["notes", "phase", "layout", "environment", "kind", "block"], "")
    assert_same_study(read(("1 2 3", blanks)).study, read("1 2 3").study)


def test_names_are_text_but_a_room_may_have_gained_decimals():
    study = read(
        *[("2.0 3.0", {"participant": name, "goal": "3.0"}) for name in ("7", "NA", "007", "10")]
    ).study
    assert study.participants == ["007", "7", "10", "NA"]
    assert set(study.trials["goal"]) == {"3"}


def test_a_goal_moves_with_the_layout_and_keeps_its_name(walks_of):
    goals = pd.DataFrame({"goal": "cup", "room": [3, 2, 4], "layout": ["old", "new", "new"]})
    trials = [
        ("1 2 3", {"goal": "cup", "layout": layout, "environment": "town"}) for layout in ("old", "new")
    ]
    study = read(*trials, goals=goals).study
    assert list(walks_of(study).values()) == ["1 2 3", "1 2"]
    assert study.trials[["goal", "environment"]].to_numpy().tolist() == [["cup", "town"]] * 2
    with pytest.raises(InputError, match="needs a `layout` column"):
        read(("1 2 3", {"goal": "cup"}), goals=goals)


def test_those_left_out_are_not_checked_and_are_listed():
    reading = read("1 2 3", ("1 99", {"participant": "pilot", "trial": "?"}), leave_out=["pilot"])
    assert reading.study.participants == ["a"]
    assert reading.quality[["participant", "action", "count"]].to_numpy().tolist() == [
        ["pilot", "left out", 2]
    ]


def test_participants_can_be_named_by_their_files(tmp_path):
    for name in ("007", "b_2"):
        (tmp_path / name).mkdir()
        steps_of("1 2 3").drop(columns="participant").to_csv(tmp_path / name / f"sub-{name}_log.csv")
    settings = {"steps": tmp_path / "*" / "*.csv", "grid": GRID}
    for template in ("sub-{participant}_log", "{participant}/*.csv"):
        assert read_study(Data(**settings, participant_from_file=template)).study.participants == [
            "007",
            "b_2",
        ]
    with pytest.raises(InputError, match="does not fit"):
        read_study(Data(**settings, participant_from_file="p{participant}"))
    with pytest.raises(InputError, match="participant_from_file"):
        read_study(Data(**settings))


@pytest.mark.parametrize(
    ("trials", "settings", "message"),
    [
        (
            [("1 9", {"goal": "cup", "kind": "x"})],
            {},
            "(?s)`kind` is 'x'.*`goal` is 'cup'.*row 2: `room` is '9'",
        ),
        (["1 2", ("3", {"trial": 1, "step": 2, "goal": "6"})], {}, "row 3: `goal` is '6', but '3' in"),
        ([("1 2", {"goal": ""})], {}, "nothing to fit"),
        ([("2 3", {"phase": "A"}), ("2 3", {"phase": "a"})], {}, "differ only in case"),
        ([("2 3", {"phase": "A"}), "2 3"], {}, "row 3: `phase` is blank"),
        ([("2 3", {"phase": "A"})], {"phases": ["B"]}, "(?s)not one of `data.phases`.*names B, but no step"),
        ([("2 3", {"layout": "x"}), ("2 3", {"layout": "y"})], {}, "the doors and goals have none"),
        (["2 3"], {"leave_out": ["A"]}, "names A, but the participants are a"),
        (["2 3"], {"leave_out": ["a"]}, "nobody"),
        (["2 3"], {"columns": {"phase": "Condition"}}, "no column `Condition`"),
    ],
)
def test_mistakes_in_the_steps_are_explained(trials, settings, message):
    with pytest.raises(InputError, match=message):
        read(*trials, **settings)


def test_a_column_that_means_something_else_can_be_ignored():
    assert read(("2 3", {"kind": "left turn"}), columns={"kind": None}).study.trials["kind"].tolist() == [
        "free"
    ]


def test_too_many_steps_of_one_participant_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MOST_STEPS_OF_A_PARTICIPANT", 5)
    read("1 2 3", "2 3", ("1 2 3", {"participant": "b"}))
    with pytest.raises(InputError, match="6 steps of participant a, and the limit is 5"):
        read("1 2 3", "1 2 3")


def test_participants_keep_their_labels_and_the_unmatched_are_named(tmp_path):
    (tmp_path / "who.csv").write_text("Participant;site;score\nz;7;NA\na;007;1,5\n")
    reading = read("2 3", ("2 3", {"participant": "b"}), participants=tmp_path / "who.csv")
    assert reading.participants.fillna(-1).to_numpy().tolist() == [
        ["a", "site", "007", 7],
        ["z", "site", "7", 7],
        ["a", "score", "1,5", 1.5],
        ["z", "score", "NA", -1],
    ]
    assert "groups or scores: b.\nIn the participants table but not in the steps: z." in summary(reading)
    with pytest.raises(InputError, match="row 2: `participant` is 'a', who has an earlier row"):
        read("2 3", participants=pd.DataFrame({"participant": "a", "age": [20, 21]}))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"grid": None}, "either `doors` or `grid`"),
        ({"columns": {"Subject": "participant"}}, "`Subject` is not one of our columns"),
        ({"columns": {"room": None}}, "`room` needs a name"),
        ({"participant_from_file": "true"}, "should hold {participant} once"),
        ({"positions": {}}, "`origin` and `cell_size`, or the centres"),
        ({"steps": None, "leave_out": ["a"]}, "needs `steps`"),
    ],
)
def test_keys_that_do_not_fit_together_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        check_section(Data, {"steps": "steps.csv", "grid": GRID, **settings})
