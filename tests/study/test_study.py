from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.study.read import read_study
from wayfit.study.store import load_study, save_study


@pytest.fixture
def study():
    steps = pd.DataFrame(
        {
            "participant": list("aaabbbbccc"),
            "phase": list("xxxxxyyyyy"),
            "trial": [1, 1, 1, 1, 1, 2, 2, 1, 1, 1],
            "kind": ["free"] * 3 + ["guided"] * 2 + ["probe"] * 2 + ["free"] * 3,
            "goal": [3] * 7 + [None] * 3,
            "step": range(10),
            "room": [1, 2, 3, 2, 3, 1, 2, 3, 2, 1],
        }
    )
    read = read_study(Data(steps=steps, grid={"rows": 1, "cols": 3}, goals_known=True)).study
    factors = pd.DataFrame({"drug": pd.Categorical(["on", "off"], ["on", "off"])}, index=["x", "y"])
    return replace(read, guessed=np.isin(np.arange(10), [2, 8]), factor_levels=factors)


def test_scored_trials_and_guessed_moves(study):
    assert study.scored_trials.tolist() == [True, False, True, False]
    assert study.searches.tolist() == [True, False, False, False]
    assert study.guessed_moves.tolist() == [False, True, False, False, True, False]
    assert study.trials_with_guesses.tolist() == [True, False, False, True]


def test_guesses_follow_their_trials(study):
    chosen = study.select([True, False, True])
    assert chosen.participants == ["a", "c"]
    assert chosen.visits.tolist() == [0, 1, 2, 2, 1, 0]
    assert np.flatnonzero(chosen.guessed).tolist() == [2, 4]
    assert np.flatnonzero(study.take_trials(np.array([3, 3])).guessed).tolist() == [1, 4]
    assert [np.flatnonzero(batch.guessed).tolist() for batch in study.batches(1)] == [[2], [], [1]]
    assert not study.with_walks(np.ones(4, int), study.visits[:4]).trials_with_guesses.any()
    with pytest.raises(ValueError, match="other visits"):
        replace(study, visits=study.visits[:4])


def test_guesses_goals_known_and_factors_are_stored(study, tmp_path):
    save_study(study, tmp_path)
    last = load_study(tmp_path, 1, 2)
    assert last.guessed.tolist() == [False, True, False]
    assert last.goals_known
    pd.testing.assert_frame_equal(last.factors, study.factors)
    save_study(replace(study, guessed=np.zeros(0, bool), factor_levels=pd.DataFrame()), tmp_path)
    plain = load_study(tmp_path, 1, 2)
    assert plain.factors.shape == (2, 0)
    assert plain.guessed_moves.tolist() == [False, False]
