import shutil
from pathlib import Path

import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.study.read import read_study
from wayfit.tables.results import read_result


@pytest.mark.parametrize(
    ("name", "participants", "phases", "trials"),
    [
        ("grid", 12, ["fixed", "random"], 216),
        ("graph", 6, ["learning", "detour"], 144),
        ("positions", 4, ["all"], 48),
        ("pool", 4, ["day1", "day2"], 24),
    ],
)
def test_each_example_is_read_and_called_simulated(example, name, participants, phases, trials):
    study = read_study(example(name)).study
    assert (len(study.participants), study.phases, len(study.trials)) == (participants, phases, trials)
    assert study.simulated


def test_check_reports_on_an_example_and_a_changed_age_does_not_read_the_walks_again(
    example, snakemake, tmp_path
):
    inputs = example("grid").files()
    shutil.copytree(Path.cwd(), tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("results", ".*"))
    assert "Simulated 12 participants, 2 phases, 216 trials" in snakemake(tmp_path, "check")
    assert all((tmp_path / file).read_bytes() == Path(file).read_bytes() for file in inputs)
    assert (tmp_path / "results/grid/figures/maze_check.png").stat().st_size > 10_000
    ages = read_result(tmp_path / "results/grid/data/participants.csv").query("column == 'age'")
    assert ages["value"].tolist() == pd.read_csv("participants.csv")["age"].tolist()

    with (tmp_path / "participants.csv").open("a") as file:
        file.write("p13,older,70\n")
    planned = snakemake(tmp_path, "check", "--dry-run")
    assert "rule read_participants" in planned and "rule read_study" not in planned


@pytest.mark.parametrize(
    ("name", "tables", "size", "remarks"),
    [
        (
            "tartarus",
            ["rooms"],
            (18, 4500),
            {"trial never reaches the goal": 244, "walk goes on past the goal": 239},
        ),
        ("magellan", ["goals"], (7, 840), {}),
        ("hexmaze", [], (76, 1705), {"move with no door": 1}),
    ],
)
def test_real_studies_have_the_counts_that_their_descriptions_give(real_data, name, tables, size, remarks):
    reading = read_study(
        Data(**{table: real_data / name / f"{table}.csv" for table in ["steps", "doors", *tables]})
    )
    assert (len(reading.study.participants), len(reading.study.trials)) == size
    assert remarks.items() <= reading.quality["problem"].value_counts().to_dict().items()
