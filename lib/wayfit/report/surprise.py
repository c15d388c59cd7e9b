"""How much each move surprised the model that fits its phase best."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.replay import replay
from wayfit.models.model import Model
from wayfit.study.study import Study


def move_probabilities(
    study: Study, fits: pd.DataFrame, method: Method, models: Mapping[str, Model]
) -> np.ndarray:
    """By visit: the probability of the move that follows it, under its phase's model. NaN if it is not scored."""
    probabilities = np.full(len(study.visits), np.nan)
    choices = find_choices(study, method)
    moves = choices.walks.moves
    visit = study.first_visit[moves["trial"]] + moves["step"]
    for name, model in {model.name: model for model in models.values()}.items():
        phases = [phase for phase in models if models[phase].name == name]
        wanted = study.trials["phase"].isin(phases).to_numpy()[moves["trial"]] & (choices.tape.owner >= 0)
        if wanted.any():
            own = choices.table[["participant", "phase"]].merge(fits[fits["model"] == name], validate="1:1")
            taken = replay(model, choices, own).probability[moves["first_option"] + moves["choice"]]
            probabilities[visit[wanted]] = taken[wanted]
    return probabilities
