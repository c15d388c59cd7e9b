from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.errors import InputError
from wayfit.fitting.study import fit_chain
from wayfit.study.export import study_tables
from wayfit.study.participants import in_long_form
from wayfit.study.read import read_study
from wayfit.study.store import load_study, save_study
from wayfit.study.summary import summarise_study
from wayfit.tables.results import write_result

AWKWARD = [
    "007",
    "7",
    "NA",
    "=1+1",
    "'=1",
    "$x_1$",
    "../up",
    "{a}",
    'a "b", c',
    "-1",
    "é;\té",
    "名",
    "1e3",
    "a\nb",
]
ROUNDS = 20
SLIPS = [
    b"",
    b",",
    b";",
    b"\n",
    b'"',
    b"-",
    b".",
    b"0",
    b"9e999",
    b"NA",
    b" ",
    b"\xff",
    b"\0",
    b"Hall",
    b"x" * 200,
]


def tables_of(data):
    return {name: pd.read_csv(getattr(data, name), dtype=str) for name in ("steps", "doors", "goals")}


def renamed(tables, seed):
    """Awkward names for the graph example's rooms and participants."""
    rng, steps = np.random.default_rng(seed), tables["steps"]
    rooms = dict(zip(tables["doors"]["to"].unique(), rng.permutation(AWKWARD).tolist(), strict=False))
    people = dict(zip(steps["Subject"].unique(), rng.permutation(AWKWARD).tolist(), strict=False))
    changes = {"Subject": people, **dict.fromkeys(["Place", "from", "to", "room"], rooms)}
    return {name: table.replace(changes) for name, table in tables.items()}, rooms, people


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_changes_nothing(example, assert_same_study, seed):
    data = example("graph")
    shuffled = {name: table.sample(frac=1, random_state=seed) for name, table in tables_of(data).items()}
    one, other = read_study(data), read_study(data.model_copy(update=shuffled))
    assert_same_study(one.study, other.study)
    pd.testing.assert_frame_equal(one.quality, other.quality)


@pytest.mark.parametrize("seed", range(3))
def test_renaming_changes_only_the_names_and_our_tables_read_back(
    example, walks_of, assert_same_study, tmp_path, seed
):
    data = example("graph")
    tables, rooms, people = renamed(tables_of(data), seed)
    study = read_study(data.model_copy(update=tables)).study
    assert walks_of(study) == {
        (people[who], trial): " ".join(rooms[room] for room in walk.split())
        for (who, trial), walk in walks_of(read_study(data).study).items()
    }
    files = {name: tmp_path / f"{name}.csv" for name in tables}
    for name, table in study_tables(study).items():
        write_result(table, files[name], simulated=study.simulated)
    assert_same_study(read_study(Data(**files)).study, study)
    save_study(study, tmp_path / "store")
    assert_same_study(load_study(tmp_path / "store"), study)


@pytest.mark.parametrize("name", ["grid", "positions"])
def test_a_grids_tables_read_back(example, assert_same_study, name):
    study = read_study(example(name)).study
    tables = study_tables(study)
    tables["steps"]["data_source"] = "simulated"
    assert_same_study(read_study(Data(**tables)).study, study)


@pytest.mark.parametrize(
    ("name", "table", "file"),
    [
        ("graph", "steps", "steps.csv"),
        ("graph", "doors", "doors.csv"),
        ("graph", "goals", "goals.csv"),
        ("grid", "participants", "participants.csv"),
        ("positions", "steps", "logs/sub-01_walk.csv"),
    ],
)
def test_a_damaged_table_is_read_or_refused_but_never_crashes(example, tmp_path, name, table, file):
    damaged, rng = tmp_path / Path(file).name, np.random.default_rng(1)
    data, original, refused = (
        example(name).model_copy(update={table: str(damaged)}),
        Path(file).read_bytes(),
        0,
    )
    for _ in range(ROUNDS):
        content = bytearray(original if rng.random() < 0.8 else original[: rng.integers(len(original))])
        for at in rng.integers(len(content) + 1, size=rng.integers(1, 3)):
            content[at : at + rng.integers(6)] = SLIPS[rng.integers(len(SLIPS))]
        damaged.write_bytes(content)
        try:
            reading = read_study(data)
        except InputError:
            refused += 1
        else:
            study = reading.study
            assert study.trials["n_visits"].min() >= 1 and study.first_visit[-1] == len(study.visits)
            assert study.visits.min() >= 0 and study.trials.notna().all(axis=None)
            summarise_study(study, reading.quality, in_long_form(None))
    assert refused


@pytest.mark.parametrize("seed", range(2))
def test_shuffling_rows_and_renaming_change_no_fit(example, seed):
    data = example("graph")
    tables, _, people = renamed(tables_of(data), seed)
    tables = {name: table.sample(frac=1, random_state=seed) for name, table in tables.items()}
    before = (
        fit_chain(read_study(data).study, Method())
        .fits.astype({"participant": str})
        .replace({"participant": people})
    )
    after = fit_chain(read_study(data.model_copy(update=tables)).study, Method()).fits.astype(
        {"participant": str}
    )
    values = ["alpha", "theta", "lambda", "omega", "nll", "n_choices"]
    before, after = (
        fits.set_index(["participant", "phase", "model"]).sort_index()[values] for fits in (before, after)
    )
    pd.testing.assert_frame_equal(before, after, atol=1e-4, rtol=0)
