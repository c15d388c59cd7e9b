"""A population of participants: normal scores for each phase and parameter, squeezed into the bounds by Φ."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from wayfit.models.model import Model

LINKED = ("omega", "theta")


def free_parameters(model: Model) -> list[str]:
    """Those that the bounds leave free, with ω and θ first."""
    names = dict.fromkeys([*LINKED, *model.bounds])
    return [name for name in names if model.bounds[name][0] < model.bounds[name][1]]


def to_parameters(model: Model, scores: np.ndarray) -> dict[str, np.ndarray]:
    """Every parameter, from scores whose last axis is `free_parameters`. Standard scores give uniform values."""
    shares = dict(zip(free_parameters(model), np.moveaxis(ndtr(scores), -1, 0), strict=True))
    return {
        name: lowest + (highest - lowest) * shares.get(name, np.zeros(scores.shape[:-1]))
        for name, (lowest, highest) in model.bounds.items()
    }


def to_scores(model: Model, parameters: pd.DataFrame) -> np.ndarray:
    """The inverse of `to_parameters`, which is infinite on a bound."""
    names = free_parameters(model)
    lowest, highest = np.reshape([model.bounds[name] for name in names], (-1, 2)).T
    return ndtri((parameters[names].to_numpy(float) - lowest) / (highest - lowest))


@dataclass(frozen=True, eq=False)
class Population:
    phases: Sequence[str]
    parameters: Sequence[str]
    mean: np.ndarray
    covariance: np.ndarray
    """Of the scores: the first phase's parameters, then the next phase's."""

    def draw(self, model: Model, cells: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
        """New people's parameters, for each participant and phase in `cells`."""
        who, names = pd.factorize(cells["participant"], sort=True)
        noise = random.normal(size=(len(names), len(self.mean)))
        scores = self.mean + noise @ np.linalg.cholesky(self.covariance).T
        scores = scores.reshape(len(names), len(self.phases), len(self.parameters))
        drawn = to_parameters(model, scores[who, pd.Index(self.phases).get_indexer(cells["phase"])])
        return cells[["participant", "phase"]].assign(**drawn)


def populations_table(populations: Mapping[float | None, Population]) -> pd.DataFrame:
    """Each pair of scores in each population. `link` is the imposed correlation of ω and θ, if any."""
    rows = []
    for link, population in populations.items():
        scores = list(
            enumerate((phase, name) for phase in population.phases for name in population.parameters)
        )
        rows += [
            (np.nan if link is None else link, *a, *b, population.mean[i], population.covariance[i, j])
            for i, a in scores
            for j, b in scores
        ]
    columns = ["link", "phase_a", "parameter_a", "phase_b", "parameter_b", "mean_a", "covariance"]
    return pd.DataFrame(rows, columns=columns)


def read_populations(table: pd.DataFrame) -> dict[float | None, Population]:
    """The inverse of `populations_table`."""
    populations: dict[float | None, Population] = {}
    for _, part in table.groupby("link", dropna=False, sort=False):
        phases, names = (list(pd.unique(part[column])) for column in ("phase_a", "parameter_a"))
        size, link = len(phases) * len(names), float(part["link"].iloc[0])
        mean, covariance = part["mean_a"].to_numpy(float)[::size], part["covariance"].to_numpy(float)
        populations[None if np.isnan(link) else link] = Population(
            phases, names, mean, covariance.reshape(size, size)
        )
    return populations
