"""One model's population in one study, as tables."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.models.model import Model
from wayfit.population.approximation import Density, approximate
from wayfit.population.columns import COLUMNS
from wayfit.population.correlations import correlations_table
from wayfit.population.design import Design, lay_out
from wayfit.population.distance import distance_rows
from wayfit.population.effects import effects_table, means_table
from wayfit.population.hierarchy import Shape
from wayfit.population.individuals import find_individuals, participants_table, reliability_table
from wayfit.population.sampling import Posterior, sample
from wayfit.population.verdicts import FEWEST_PEOPLE, NOT_CONVERGED, NOTHING_FREE, TOO_FEW
from wayfit.study.study import Study


def fit_population(study: Study, model: Model, method: Method, design: Design, seed: int) -> Posterior:
    density = Density(study, model, method, design, seed)
    return sample(density, approximate(density))


def population_tables(
    study: Study,
    model: Model,
    method: Method,
    participants: pd.DataFrame | None,
    settings: Statistics,
    *,
    seed: int,
    smallest_link: float,
) -> dict[str, pd.DataFrame]:
    """Each table of `COLUMNS`. Where the model cannot be fitted they are empty, and the diagnostics say why."""
    design = lay_out(study, method, participants, settings)
    about = {"n": len(design.people), "left_out": ", ".join(design.left_out), "converged": False}
    if len(design.people) < FEWEST_PEOPLE or not model.free_parameters:
        note = TOO_FEW if model.free_parameters else NOTHING_FREE
        return _in_form(model, {"diagnostics": pd.DataFrame([about | {"note": note}])})
    posterior = fit_population(study, model, method, design, seed)
    about |= {"converged": posterior.converged, "note": "" if posterior.converged else NOT_CONVERGED}
    about |= {
        "r_hat": posterior.r_hat,
        "draws": len(posterior.points),
        "effective_draws": posterior.effective_draws,
        "coordinates": posterior.hierarchy.size,
    }
    about["effective_cloud"] = posterior.effective if np.isfinite(posterior.effective) else np.nan
    tables = {
        "effects": effects_table(posterior, settings.smallest_effects),
        "correlations": correlations_table(posterior, smallest_link),
        "diagnostics": pd.DataFrame([about]),
    }
    # The rest has no verdict that could be withheld.
    if posterior.converged:
        individuals, scores = find_individuals(posterior), scores_table(posterior)
        distances = distance_rows(posterior, individuals, scores, study, method, seed)
        tables |= {
            "correlations": pd.concat([tables["correlations"], distances], ignore_index=True),
            "means": means_table(posterior),
            "participants": participants_table(posterior, individuals),
            "reliability": reliability_table(posterior, individuals),
            "scores": scores,
        }
    return _in_form(model, tables)


def scores_table(posterior: Posterior) -> pd.DataFrame:
    """The scores' means and covariances over all groups together, at the posterior mean."""
    hierarchy = posterior.hierarchy
    shape: Shape = hierarchy.shape(posterior.weights @ posterior.points)
    mean, sd = (part.reshape(len(part), -1) for part in shape.of(hierarchy.design.between))
    covariance = shape.correlation.reshape(sd.shape[1], -1) * (sd.T @ sd) / len(sd) + np.cov(mean.T, ddof=0)
    names = list(product(hierarchy.design.phases, hierarchy.scores.model.free_parameters))
    table = pd.DataFrame(
        [(*a, *b) for a, b in product(names, repeat=2)],
        columns=["phase", "parameter", "phase_b", "parameter_b"],
    )
    return table.assign(mean=mean.mean(axis=0).repeat(len(names)), covariance=covariance.ravel())


def _in_form(model: Model, tables: Mapping[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    formed = {}
    for name, columns in COLUMNS.items():
        table = tables.get(name, pd.DataFrame()).assign(model=model.name)
        further = [column for column in table if name == "participants" and column not in columns.split()]
        formed[name] = table.reindex(columns=[*columns.split(), *further])
    return formed
