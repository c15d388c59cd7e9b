from pathlib import Path

import pandas as pd
import pytest

from benchmarks.studies import ROOT, simulated
from wayfit.running import fingerprints
from wayfit.running.files import replacing
from wayfit.study.store import load_study, save_study
from wayfit.tables.results import is_simulated, read_result, write_result


def test_a_job_depends_on_what_it_imports_and_no_more(monkeypatch):
    hashed = []
    monkeypatch.setattr(fingerprints, "file_hash", lambda path: hashed.append(path) or "")
    fingerprints.code_hash(ROOT / "scripts" / "fit_models.py")
    modules = {"/".join(path.with_suffix("").parts[-2:]) for path in hashed}
    assert {"models/td", "fitting/weights", "compiled/lanes", "config/method"} <= modules
    assert "own/load" in modules  # which is imported lazily
    assert not {module for module in modules if module.startswith(("figures/", "audit/", "report/"))}


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "fits.csv").write_text("whole")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "fits.csv") as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [Path(path).read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_results_keep_names_and_numbers_exactly(tmp_path):
    names = ["007", "7", "NA", "=1+1", "'=x", "@a", "-3", 'a,"b"\nc', "ω"]
    table = pd.DataFrame({"participant": names, "nll": [0.1 + 0.2 * n for n in range(9)]})
    write_result(table, tmp_path / "t.csv", simulated=True)
    read = read_result(tmp_path / "t.csv")
    pd.testing.assert_frame_equal(read[list(table)], table, check_exact=True)
    assert is_simulated(read)
    assert pd.read_csv(tmp_path / "t.csv", dtype=str)["participant"][3] == "'=1+1"


def test_the_levels_of_an_effect_are_names_and_parameters_called_so_are_numbers(tmp_path):
    effects = pd.DataFrame({"factor": ["1"], "a": ["007"], "b": ["7"], "within": [""]})
    for table in (effects, pd.DataFrame({"a": [0.5], "b": [1.5]})):
        write_result(table, tmp_path / "t.csv", simulated=False)
        pd.testing.assert_frame_equal(read_result(tmp_path / "t.csv"), table)


@pytest.mark.parametrize("shards", [1, 2, 9])
def test_shards_share_out_every_participant_once(tmp_path, shards):
    study = simulated(5, 1)
    save_study(study, tmp_path)
    parts = [load_study(tmp_path, shard, shards) for shard in range(shards)]
    assert [name for part in parts for name in part.participants] == study.participants
    assert [room for part in parts for room in part.visits] == study.visits.tolist()
