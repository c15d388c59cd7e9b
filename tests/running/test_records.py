import errno
import json

import pytest

from wayfit.errors import InputError
from wayfit.running import watched
from wayfit.running.notices import plain_message
from wayfit.running.outdated import Results
from wayfit.running.records import read_records, write_record


@pytest.mark.parametrize("outputs", [{"../thesis.tex": ""}, {".": ""}, 3])
def test_a_damaged_record_cannot_move_other_files(tmp_path, outputs):
    results = tmp_path / "results"
    (results / "records").mkdir(parents=True)
    (tmp_path / "thesis.tex").touch()
    (results / "records" / "a.json").write_text(json.dumps({"outputs": outputs, "logs": []}))
    (results / "records" / "b.json").write_text("{")
    Results(results, {}).tidy()
    assert (tmp_path / "thesis.tex").exists()
    assert not (results / "outdated").exists()


def test_a_job_does_not_vouch_for_a_file_that_changed_under_it(tmp_path, monkeypatch):
    monkeypatch.setattr(watched, "_seen", {})
    steps = tmp_path / "steps.csv"
    steps.write_text("a")
    watched.watch(steps)
    watched.note_watched(tmp_path)
    steps.write_text("a")
    write_record("fit", {"results": tmp_path, "key": "same", "made_from": {}}, [], [])
    steps.write_text("bb")
    with pytest.raises(InputError, match="was changed during the run"):
        write_record("fit", {"results": tmp_path, "key": "changed", "made_from": {}}, [], [])
    assert [record.key for record in read_records(tmp_path)] == ["same"]


@pytest.mark.parametrize(("code", "said"), [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only")])
def test_a_disk_that_cannot_be_written_is_explained(code, said):
    assert said in plain_message(OSError(code, "", "fits.csv"))
    assert plain_message(KeyError("ours")) is None
