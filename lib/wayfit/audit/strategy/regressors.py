"""The fitted hybrid's values, probabilities and prediction errors, move by move, for imaging."""

import numpy as np
import pandas as pd

from wayfit.fitting.choices import Choices
from wayfit.fitting.replay import replay
from wayfit.models.model import Model


def choice_regressors(hybrid: Model, choices: Choices, fits: pd.DataFrame) -> pd.DataFrame:
    """A row for each move in a fitted phase. participant, trial and step match the room left in data/steps.csv."""
    study, moves = choices.study, choices.walks.moves
    fits = choices.table[["participant", "phase"]].merge(fits, how="left", validate="1:1")
    values, probability, error = replay(hybrid, choices, fits)
    problem, first, n_doors = (
        choices.problem_of_trial[moves["trial"]],
        moves["first_option"],
        moves["n_options"],
    )
    omega = np.repeat(fits["omega"].to_numpy()[problem], n_doors)
    mixed, chosen = (1 - omega) * values[:, 0] + omega * values[:, 1], first + moves["choice"]
    others = (np.add.reduceat(mixed, first) - mixed[chosen]) / np.where(n_doors > 1, n_doors - 1, np.nan)
    table = study.trials.iloc[moves["trial"]][["participant", "phase", "trial", "goal"]].assign(
        step=moves["step"],
        room=pd.Categorical.from_codes(moves["room"], study.maze.rooms),
        to=pd.Categorical.from_codes(moves["to"], study.maze.rooms),
        n_doors=n_doors,
        scored=choices.tape.owner >= 0,
        value_model_free=values[chosen, 0],
        value_model_based=values[chosen, 1],
        value=mixed[chosen],
        value_unchosen=others,
        probability=probability[chosen],
        reward=moves["rewarded"],
        prediction_error=error,
    )
    return table[problem >= 0]
