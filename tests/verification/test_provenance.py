import hashlib
import json

import numpy as np
import pytest

from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.verification.provenance import describe_run, input_hashes, withdraw_if_outdated, write_provenance


def listening(path, **keys):
    return Config(name="a", observer={"data": str(path)}, **keys)


def test_the_record_stays_only_while_it_is_true(tmp_path):
    data, record = tmp_path / "trials.csv", tmp_path / "provenance.json"
    data.write_bytes(b"abc")
    config = listening(data, seed=7)
    inputs = input_hashes(config, tmp_path / "results")
    write_provenance(describe_run(config, inputs), record)
    recorded = json.loads(record.read_text("utf-8"))
    assert recorded["inputs"] == {data.as_posix(): hashlib.sha256(b"abc").hexdigest()}
    assert recorded["seeds"] == {"seed": 7}
    assert recorded["packages"]["numpy"] == np.__version__
    assert Config(**recorded["config"]) == config
    withdraw_if_outdated(describe_run(config, inputs), record)
    assert record.exists()
    withdraw_if_outdated(describe_run(listening(data, seed=8), inputs), record)
    assert not record.exists()


def test_data_among_the_results_is_refused_before_it_is_overwritten(tmp_path):
    (tmp_path / "trials.csv").touch()
    with pytest.raises(InputError, match="could overwrite it"):
        input_hashes(listening(tmp_path / "trials.csv"), tmp_path)
