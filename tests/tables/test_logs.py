"""The rules that all three studies share, tried on each of them."""

import json

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning
from wayfit.errors import InputError
from wayfit.observer.trials import read_responses
from wayfit.relearning.trials import read_choices
from wayfit.study.export import study_tables
from wayfit.study.read import read_study
from wayfit.tables import delimited

ROWS = 24


def log_of(study, who):
    rng, row = np.random.default_rng(sum(who.encode())), np.arange(ROWS)
    if study == "navigation":
        rooms = np.column_stack([rng.choice([1, 5], 8), np.full(8, 2), np.full(8, 3)]).ravel()
        columns = {"trial": row // 3 + 1, "goal": 3, "step": row % 3, "room": rooms}
    elif study == "relearning":
        columns = {
            "trial": row + 1,
            "choice": rng.choice(["f", "j"], ROWS),
            "reward": rng.integers(2, size=ROWS),
        }
    else:
        stimulus = rng.integers(-15, 16, ROWS)
        columns = {"stimulus": stimulus, "response": (stimulus + rng.normal(0, 3, ROWS)).round(1)}
    return pd.DataFrame({"participant": who, **columns})


class Lab:
    def __init__(self, study, folder):
        self.study, self.folder = study, folder
        self.logs = {who: log_of(study, who) for who in ("ann", "bob")}
        self.expected = self.read(pd.concat(self.logs.values()))[0]
        for who, log in self.logs.items():
            log.to_csv(folder / f"{who}.csv", index=False)

    def read(self, source="*.csv", **settings):
        """The trials as analysed, and the quality table."""
        source = str(self.folder / source) if isinstance(source, str) else source
        if self.study == "navigation":
            reading = read_study(Data(steps=source, grid={"rows": 2, "cols": 3}, **settings))
            trials, quality = study_tables(reading.study)["steps"], reading.quality
        elif self.study == "relearning":
            trials, quality = read_choices(source, Relearning(**settings))
        else:
            trials, quality = read_responses(source, Observer(**settings))
        return trials[sorted(trials)].astype(str), quality

    def assert_read(self, source="*.csv", **settings):
        trials, quality = self.read(source, **settings)
        pd.testing.assert_frame_equal(trials, self.expected)
        return quality


@pytest.fixture(params=["navigation", "relearning", "observer"])
def lab(request, tmp_path):
    return Lab(request.param, tmp_path)


def test_clean_logs_get_no_remark_even_when_read_in_pieces(lab, monkeypatch):
    monkeypatch.setattr(delimited, "BYTES_AT_ONCE", 100)
    assert lab.assert_read().empty


@pytest.mark.parametrize("name", ["ann - Copy.csv", "ann (1).csv", "zed.csv"])
def test_a_copied_log_is_refused_by_both_names(lab, name):
    for who, log in lab.logs.items():
        log.drop(columns="participant").to_csv(lab.folder / f"{who}.csv", index=False)
    lab.assert_read(participant_from_file="{participant}")
    (lab.folder / name).write_bytes((lab.folder / "ann.csv").read_bytes())
    with pytest.raises(InputError, match="hold the same rows") as error:
        lab.read(participant_from_file="{participant}")
    assert name in str(error.value) and "ann.csv" in str(error.value)


def test_a_log_pasted_twice_is_refused(lab):
    with pytest.raises(InputError, match="Remove the copy"):
        lab.read(pd.concat([lab.logs["ann"], lab.logs["bob"], lab.logs["ann"].head(12)]))


def test_names_that_are_nearly_the_same_get_a_remark(lab):
    quality = lab.read(pd.concat([lab.logs["ann"], lab.logs["bob"].assign(participant="Ann")]))[1]
    assert set(quality.loc[quality["problem"] == "name is nearly another's", "participant"]) == {"Ann", "ann"}


@pytest.mark.parametrize("nothing", ["", "NA", "null", "None", "n/a", "undefined"])
def test_instruction_screens_are_dropped_and_counted(lab, nothing):
    log = lab.logs["ann"].astype(str)
    screen = pd.DataFrame([dict.fromkeys(log, nothing) | {"participant": "ann"}])
    pd.concat([screen, log, screen]).to_csv(lab.folder / "ann.csv", index=False)
    assert lab.assert_read()["problem"].tolist() == ["row is no part of a trial"]


def test_other_tasks_are_dropped_before_their_cells_are_checked(lab):
    log = pd.concat(lab.logs.values()).astype(str).assign(task="main")
    other = pd.DataFrame([dict.fromkeys(log, "<p>Welcome</p>") | {"participant": "ann", "task": None}])
    with pytest.raises(InputError):
        lab.read(pd.concat([other, log]))
    for value in ("Main", ["main", "test"], "*"):
        assert len(lab.assert_read(pd.concat([other, log]), only_rows={"task": value})) == 1
    with pytest.raises(InputError, match="leaves no row"):
        lab.read(log, only_rows={"task": "maze"})


@pytest.mark.parametrize("content", ["", "participant\n", "participant,trial,goal,step,room,choice,reward\n"])
def test_the_empty_log_of_someone_left_out_is_not_read(lab, content):
    (lab.folder / "pilot_1.csv").write_text(content)
    with pytest.raises(InputError, match="pilot_1"):
        lab.read()
    assert lab.assert_read(leave_out=["pilot"])["participant"].tolist() == ["pilot"]


def test_each_file_has_its_own_separator_decimals_and_encoding(lab):
    lab.logs["bob"].assign(note="Иван").to_csv(
        lab.folder / "bob.csv", sep=";", decimal=",", float_format="%.3f", encoding="cp1251", index=False
    )
    assert lab.assert_read(encoding="cp1251")["detail"].str.endswith("bob.csv as cp1251").tolist() == [True]


def test_a_stray_byte_cannot_split_a_name(lab):
    for who, log in lab.logs.items():
        text = log.assign(participant=f"Zoë {who}", note="cafe").to_csv(index=False).encode()
        (lab.folder / f"{who}.csv").write_bytes(text.replace(b"cafe", b"caf\xe9", who == "bob"))
    with pytest.raises(InputError, match=r"bob.csv, row 2: `participant`.*cannot be read"):
        lab.read()


def test_files_that_the_pattern_nearly_matches_are_named(lab):
    (lab.folder / "ann.xlsx").touch()  # the same session in another format
    (lab.folder / "cy.csv.txt").touch()
    assert lab.assert_read()["detail"].tolist() == [str(lab.folder / "cy.csv.txt")]
    (lab.folder / "di.CSV").touch()
    with pytest.raises(InputError, match=r"di.CSV differs only in case"):
        lab.read()


def test_what_r_psychopy_and_jspsych_write(lab):
    log = pd.concat(lab.logs.values(), ignore_index=True)
    rows = [f'"{at + 1}" "{row[0]}" {" ".join(map(str, row[1:]))}' for at, row in enumerate(log.to_numpy())]
    (lab.folder / "r.txt").write_text("\n".join([" ".join(f'"{name}"' for name in log), *rows]))
    (lab.folder / "psychopy.txt").write_text(
        log.to_csv(index=False).replace("\n", ",\n"), encoding="utf-8-sig"
    )
    images = log.assign(image=["a,\n" * 1_000_000, *[None] * (len(log) - 1)])
    images.to_csv(lab.folder / "jspsych.txt", index=False, quoting=1)
    (lab.folder / "jspsych.json").write_text(json.dumps([{"rt": None}, *log.to_dict("records")]))
    for name in ("r.txt", "psychopy.txt", "jspsych.txt", "jspsych.json"):
        assert lab.assert_read(name).empty


def test_a_column_can_be_a_fact_above_the_header_or_a_constant(lab):
    for (who, log), form in zip(lab.logs.items(), ("Subject,{},,\n", "# Subject: {}\n\n"), strict=True):
        body = log.drop(columns="participant").to_csv(index=False)
        (lab.folder / f"{who}.csv").write_text(f"Export\n{form.format(who)}{body}")
    lab.assert_read(columns={"participant": "Subject"})
    assert set(lab.read("ann.csv", fill={"participant": "x"})[0]["participant"]) == {"x"}
    with pytest.raises(InputError, match="The facts above it are: Subject"):
        lab.read()
    with pytest.raises(InputError, match="`partcipant`, which is none of the columns"):
        lab.read(participant_from_file="{partcipant}")


@pytest.mark.parametrize("study", ["navigation", "relearning"])
def test_trial_numbers_may_start_again_in_each_block(study, tmp_path):
    lab = Lab(study, tmp_path)
    log = pd.concat(lab.logs.values())
    log = log.assign(block=(log["trial"] - 1) // 4, trial=(log["trial"] - 1) % 4)[::-1]
    assert set(lab.assert_read(log)["problem"]) == {"trial numbers start again"}
    lab.assert_read(log.assign(Day="day" + log.pop("block").astype(str)), columns={"block": "Day"})
    lab.assert_read(pd.concat(lab.logs.values()).assign(block="practice"))


@pytest.mark.parametrize(
    ("study", "column", "value"), [("navigation", "kind", "free"), ("relearning", "cue", "A")]
)
def test_an_optional_column_that_one_file_lacks_is_refused(study, column, value, tmp_path):
    lab = Lab(study, tmp_path)
    lab.logs["ann"].assign(**{column: value}).to_csv(tmp_path / "ann.csv")
    with pytest.raises(InputError, match=rf"ann.csv has a column `{column}`, but .*bob.csv has none"):
        lab.read()
    assert len(lab.read(fill={column: value})[0]) == 2 * ROWS
    with pytest.raises(InputError, match=f"has a column `{column}s`"):
        lab.read(lab.logs["ann"].assign(**{f"{column}s": value}))


@pytest.mark.parametrize("code", ["n/a", "null", "NA", "None", "-", "timeout"])
@pytest.mark.parametrize(
    ("study", "column"), [("relearning", "choice"), ("observer", "response"), ("observer", "stimulus")]
)
def test_missed_adds_to_the_usual_spellings(study, column, code, tmp_path):
    lab = Lab(study, tmp_path)
    log = lab.logs["ann"].astype(str)
    log.loc[3, column] = code
    trials, quality = lab.read(log, missed=["timeout"])
    pd.testing.assert_frame_equal(trials, lab.read(log.drop(index=3))[0])
    assert quality["trials"].tolist() == [1]


def test_an_option_may_be_a_sign_and_a_reward_true_or_false(tmp_path):
    lab = Lab("relearning", tmp_path)
    log = lab.logs["ann"].replace({"f": "+", "j": "-"})
    trials = lab.read(log.assign(reward=log["reward"].map({0: "FALSE", 1: "TRUE"})))[0]
    assert trials["choice"].tolist() == log["choice"].tolist()
    assert trials["reward"].astype(float).tolist() == log["reward"].tolist()


@pytest.mark.parametrize(
    ("column", "code"), [("response", 99), ("response", -99), ("stimulus", 999), ("stimulus", 99)]
)
def test_a_repeated_code_is_not_fitted_as_a_place(column, code, tmp_path):
    lab = Lab("observer", tmp_path)
    log = lab.logs["ann"].copy()
    log.loc[[3, 9], column] = code
    with pytest.raises(InputError, match=f"row 4: `{column}` is '{code}', far from the rest"):
        lab.read(log)
    assert len(lab.read(log, missed=[code])[0]) == ROWS - 2


def test_a_far_stimulus_that_listeners_follow_is_a_place(tmp_path):
    lab = Lab("observer", tmp_path)
    log = lab.logs["ann"].copy()
    log.loc[[3, 9], ["stimulus", "response"]] = [[90, 80], [90, 80]]
    assert len(lab.read(log.assign(response=log["response"].mask(log.index == 9, 75)))[0]) == ROWS
