from pathlib import Path

import pytest

from wayfit.errors import InputError
from wayfit.tables.results import read_result
from wayfit.verification.reference import (
    Reference,
    find_reference,
    free_path,
    read_reference,
    write_reference,
)


def test_a_frozen_study_verifies_until_a_number_is_changed(tmp_path, snakemake):
    config = "name: my study\nobserver: {simulation: {participants: 3, trials: 60}, recovery: 4}\n"
    (tmp_path / "config.yaml").write_text(config)
    path = tmp_path / "reference" / "my study.yaml"
    outdated = tmp_path / "results" / "my study" / "provenance.json"
    outdated.parent.mkdir(parents=True)
    outdated.write_text('{"version": "0"}')

    snakemake(tmp_path, "freeze")
    assert not outdated.exists()
    assert "Verified: all" in snakemake(tmp_path, "verify")

    reference = read_reference(path)
    reference.numbers["observer/fits.csv"]["no_prior"]["nll"] += 0.01
    write_reference(reference, path)
    said = snakemake(tmp_path, "verify", succeeds=False)
    assert "observer/fits.csv, no_prior, nll: found" in said
    assert "NOT VERIFIED: 1 of" in said
    assert (~read_result(Path(tmp_path, "results", "my study", "verification.csv"))["agrees"]).sum() == 1


def test_a_reference_is_neither_replaced_nor_assumed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="There is no reference"):
        find_reference("mine")
    write_reference(Reference(run={}, numbers={}), free_path("mine"))
    assert find_reference("mine") == Path("reference/mine.yaml")
    with pytest.raises(InputError, match="already frozen"):
        free_path("mine")
