"""How directly each trial reached its goal."""

import pandas as pd

from wayfit.config.method import Method
from wayfit.models.behaviour import phase_behaviour, trial_behaviour
from wayfit.models.moves import Walks, encode
from wayfit.study.study import Study


def measure_walks(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """stats/behaviour.csv, with a row for each participant and phase, and stats/trials.csv, for each trial."""
    behaviour, trials = [], []
    for part in study.batches():
        walks = encode(part, Method())
        behaviour.append(phase_behaviour(part, walks))
        trials.append(_trials(part, walks))
    in_phase_order = pd.concat(trials).sort_values("phase", kind="stable", ignore_index=True)
    names = dict.fromkeys(["participant", "phase", "goal"], str)
    return pd.concat(behaviour, ignore_index=True), in_phase_order.astype(names)


def _trials(study: Study, walks: Walks) -> pd.DataFrame:
    """An unfinished trial has an efficiency of 0, since leaving it out would hide the worst trials."""
    trials = trial_behaviour(study, walks)
    places = {
        name: study.trials.groupby(keys, observed=True).cumcount()[trials.index] + 1
        for name, keys in {"in_study": ["participant"], "in_phase": ["participant", "phase"]}.items()
    }
    return trials.assign(
        efficiency=(trials["shortest"] / trials["moves"]).where(trials["finished"], 0), **places
    )
