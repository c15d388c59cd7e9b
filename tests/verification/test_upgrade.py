"""reference-0.1.0.yaml was frozen by version 0.1.0, from the simulated walks of examples/grid, one file a person."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml

from wayfit.config.load import load_config
from wayfit.errors import InputError
from wayfit.running.installation import WORKFLOW
from wayfit.verification.compare import compare_numbers, describe_comparison, real_differences
from wayfit.verification.extract import read_key_numbers
from wayfit.verification.provenance import describe_run, input_hashes
from wayfit.verification.reference import Reference, read_reference

RELEASED = Path(__file__).with_name("reference-0.1.0.yaml")
STORED = yaml.safe_load(RELEASED.read_bytes())


def test_it_opens_whole_and_no_longer_names_who_was_left_out():
    reference = read_reference(RELEASED)
    assert reference.numbers == STORED["numbers"]
    assert "p12" in json.dumps(STORED["run"])
    assert "p12" not in json.dumps(reference.run)


def test_its_config_still_gives_its_fits_and_the_papers_tests(tmp_path, monkeypatch, snakemake):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    for person, steps in pd.read_csv(WORKFLOW / "examples/grid/steps.csv", dtype=str).groupby("participant"):
        steps.to_csv(f"logs/{person}.csv", index=False, lineterminator="\n")
    shutil.copy(WORKFLOW / "examples/grid/participants.csv", tmp_path)
    given = {key: value for key, value in STORED["run"]["config"].items() if value is not None}
    Path("config.yaml").write_text(yaml.safe_dump(given), encoding="utf-8")
    tables = [table for table in STORED["numbers"] if not table.startswith("audit/")]
    snakemake(tmp_path, *(f"results/released/{table}" for table in tables))
    config, frozen = load_config(["config.yaml"]), read_reference(RELEASED)
    run = describe_run(config, input_hashes(config, "results/released"))
    comparison = compare_numbers(
        frozen, Reference(run=run, numbers=read_key_numbers("results/released", tables))
    )
    assert len(comparison) == sum(len(row) for table in tables for row in STORED["numbers"][table].values())
    assert comparison["agrees"].all()
    assert (run["inputs"], run["config"]["data"]["leave_out"]) == (frozen.run["inputs"], ["withheld"])


def test_an_upgrade_is_told_apart_from_a_real_difference():
    frozen, fresh = read_reference(RELEASED), read_reference(RELEASED)
    fresh.run["version"] = "0.2.0"
    fresh.run["config"]["extra_models"].append("navigator")
    fresh.numbers["fits.csv"]["fixed | navigator"] = {"nll": 1.0}
    fresh.numbers["audit/recovery.csv"]["fixed | hybrid | omega"]["r"] = 2.0

    def account():
        return describe_comparison(compare_numbers(frozen, fresh), frozen, fresh, "it")

    assert "1 in audit/recovery.csv, as the audit draws" in account()
    assert "1 in fits.csv, as the older version did not fit" in account()
    assert account().splitlines()[-1].startswith("Verified: all")
    fresh.numbers["fits.csv"]["fixed | hybrid"]["nll"] += 1
    assert account().splitlines()[-1].startswith("NOT VERIFIED: 1 of")
    # Between runs of one version, nothing is excused.
    frozen.run["version"] = "0.2.0"
    assert len(real_differences(compare_numbers(frozen, fresh))) == 3


def test_a_reference_from_a_later_version_says_so(tmp_path):
    (tmp_path / "a.yaml").write_text("format: 3\nsomething: else")
    with pytest.raises(InputError, match="newer wayfit"):
        read_reference(tmp_path / "a.yaml")
