import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pytest

from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.verification.provenance import describe_run, input_hashes, write_provenance


def listening(path, **keys):
    return Config(name="a", observer={"data": str(path)}, **keys)


def test_the_record_has_the_config_the_inputs_and_the_packages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("listened.csv").write_bytes(b"abc")
    config = listening("listened.csv", seed=7)
    write_provenance(describe_run(config, input_hashes(config, "results")), "provenance.json")
    recorded = json.loads(Path("provenance.json").read_text("utf-8"))
    assert recorded["inputs"] == {"listened.csv": hashlib.sha256(b"abc").hexdigest()}
    assert recorded["seeds"] == {"seed": 7}
    assert recorded["packages"]["numpy"] == np.__version__
    assert Config(**recorded["config"]) == config


@pytest.mark.parametrize("logs", ["~/lab/logs/*.csv", "{home}/lab/logs/*.csv", "../../jdoe/lab/logs/*.csv"])
@pytest.mark.parametrize("working_folder", ["jdoe/lab", "jdoe/other"])
def test_the_record_names_no_home_folder_and_nobody_who_is_left_out(
    tmp_path, monkeypatch, logs, working_folder
):
    home = tmp_path / "jdoe"
    for name in ("lab/logs/annika.csv", "lab/logs/bo.csv", "lab/mine.py", "other/x"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(tmp_path / working_folder)
    data = {"steps": logs.format(home=home), "grid": {"rows": 2, "cols": 2}, "leave_out": ["annika"]}
    config = Config(name="a", data=data, extra_models=[str(home / "lab" / "mine.py")])
    run = describe_run(config, input_hashes(config, "results"))
    assert not re.search("jdoe|annika", json.dumps(run))
    inside = working_folder == "jdoe/lab"
    assert list(run["inputs"]) == (["logs/*.csv", "mine.py"] if inside else [".../*.csv", ".../mine.py"])


def test_data_among_the_results_is_refused_before_it_is_overwritten(tmp_path):
    (tmp_path / "trials.csv").touch()
    with pytest.raises(InputError, match="could overwrite it"):
        input_hashes(listening(tmp_path / "trials.csv"), tmp_path)
