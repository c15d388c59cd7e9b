from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from wayfit.config.load import load_config

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(monkeypatch):
    """The `data` of an example, from inside its folder."""

    def load(name):
        monkeypatch.chdir(EXAMPLES / name)
        return load_config(["config.yaml"]).data

    return load


@pytest.fixture(scope="session")
def walks_of():
    """Each (participant, trial) of a study, with the names of its rooms."""

    def walks(study):
        rooms = np.split(study.maze.rooms.to_numpy()[study.visits], study.first_visit[1:-1])
        keys = zip(study.trials["participant"], study.trials["trial"], strict=True)
        return {key: " ".join(walk) for key, walk in zip(keys, rooms, strict=True)}

    return walks


@pytest.fixture(scope="session")
def assert_same_study():
    def check(one, other):
        pd.testing.assert_frame_equal(one.trials, other.trials)
        pd.testing.assert_frame_equal(one.goals, other.goals)
        np.testing.assert_array_equal(one.visits, other.visits)
        for part in ("rooms", "layouts", "door_from", "door_to", "is_open"):
            np.testing.assert_array_equal(getattr(one.maze, part), getattr(other.maze, part))
        assert one.simulated == other.simulated

    return check
