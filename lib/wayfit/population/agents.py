"""New people from an estimated population, which is kept as a table of its scores' means and covariances."""

import numpy as np
import pandas as pd

from wayfit.models.model import Model
from wayfit.population.scores import Scores


def draw_agents(
    population: pd.DataFrame, model: Model, cells: pd.DataFrame, random: np.random.Generator
) -> pd.DataFrame | None:
    """`cells`' participant and phase, with the parameters of one new person for each participant.

    `population` is the hybrid's, on any TD model. The result is None if it has no estimate for these phases.
    """
    own = population.drop_duplicates(["phase", "parameter"])
    index = pd.MultiIndex.from_frame(own[["phase", "parameter"]])
    columns = [
        index.get_indexer([(phase, name) for phase in cells["phase"]]) for name in model.free_parameters
    ]
    if not columns or np.min(columns) < 0:
        return None
    person, people = pd.factorize(cells["participant"])
    root = np.linalg.cholesky(population["covariance"].to_numpy().reshape(len(own), -1))
    scores = own["mean"].to_numpy() + random.normal(size=(len(people), len(own))) @ root.T
    return cells[["participant", "phase"]].assign(**Scores(model).parameters(scores[person, columns].T))
