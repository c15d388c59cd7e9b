import shutil
from pathlib import Path

from wayfit.running.installation import WORKFLOW
from wayfit.tables.results import read_result
from wayfit.verification.reference import read_reference, write_reference


def test_a_frozen_study_verifies_until_a_number_is_changed(tmp_path, snakemake):
    shutil.copy(WORKFLOW / "examples" / "observer" / "trials.csv", tmp_path)
    (tmp_path / "config.yaml").write_text("name: my study\nobserver: {data: trials.csv, columns: {participant: Listener}}\n")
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

    assert "already frozen" in snakemake(tmp_path, "freeze", succeeds=False)
    assert read_reference(path) == reference
