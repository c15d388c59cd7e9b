"""The correlation of true ω with excessive distance, beside the one that the model itself implies.

Both come from the same choices, so any model of them predicts some correlation. It validates nothing.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.model import Model
from wayfit.population.agents import draw_agents
from wayfit.population.estimates import CRITICAL
from wayfit.population.individuals import Individuals
from wayfit.population.sampling import Posterior
from wayfit.population.verdicts import FEWEST_PEOPLE, NOT_A_TEST
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.walk import simulate_walks
from wayfit.study.study import Study

AGENTS, FEWEST_AGENTS, MOST_VISITS = 1000, 200, 700_000


def distance_rows(
    posterior: Posterior,
    individuals: Individuals,
    population: pd.DataFrame,
    study: Study,
    method: Method,
    seed: int,
) -> pd.DataFrame:
    """Rows for the table of correlations."""
    scores, design, rows = posterior.hierarchy.scores, posterior.hierarchy.design, []
    if "omega" not in scores.quantities:
        return pd.DataFrame()
    omega = list(scores.quantities).index("omega")
    distances = individuals.cells.merge(measure_behaviour(study), how="left")["excessive_distance"]
    agents = _walk_agents(population, scores.model, study, individuals.cells, method, seed)
    for at, phase in enumerate(design.phases):
        own = ((individuals.cells["phase"] == phase) & distances.notna()).to_numpy()
        if own.sum() < FEWEST_PEOPLE or not distances[own].std() > 0:
            continue
        means, distance = individuals.omega[:, own], distances[own].to_numpy()
        covariance = means @ (distance - distance.mean()) / len(distance)
        uncertainty = individuals.sum_of_variances[at, :, omega] / design.present[phase].sum()
        draws = covariance / distance.std() / np.sqrt(means.var(axis=1) + uncertainty)
        z, se = (
            posterior.weights @ np.arctanh(draws),
            np.sqrt(np.arctanh(draws).var() + 1 / (len(distance) - 3)),
        )
        simulated = agents[agents["phase"] == phase].dropna(subset="excessive_distance")
        varies = simulated["excessive_distance"].nunique() > 1
        rows.append(
            {"kind": "distance", "parameter_a": "omega", "parameter_b": "excessive_distance"}
            | {"phase_a": phase, "phase_b": phase, "n": len(distance), "verdict": NOT_A_TEST}
            | {
                "estimate": np.tanh(z),
                "ci_low": np.tanh(z - CRITICAL * se),
                "ci_high": np.tanh(z + CRITICAL * se),
            }
            | {"implied": simulated["omega"].corr(simulated["excessive_distance"]) if varies else np.nan}
        )
    return pd.DataFrame(rows)


def _walk_agents(
    population: pd.DataFrame, model: Model, study: Study, cells: pd.DataFrame, method: Method, seed: int
) -> pd.DataFrame:
    """The true parameters and the behaviour of new people who walk the participants' trials."""
    random = generator(seed, "implied distance", model.name)
    count = int(np.clip(MOST_VISITS * len(study.participants) / len(study.visits), FEWEST_AGENTS, AGENTS))
    places = np.resize(
        random.permutation(pd.Index(study.participants).get_indexer(cells["participant"].unique())), count
    )
    design = study.take_trials(np.concatenate([np.arange(*study.first_trial[at : at + 2]) for at in places]))
    names = pd.Categorical(np.repeat(np.arange(count).astype(str), np.diff(study.first_trial)[places]))
    design = replace(design, trials=design.trials.assign(participant=names))
    walked = design.trials[["participant", "phase"]].drop_duplicates().astype(str)
    truth = draw_agents(population, model, walked[walked["phase"].isin(cells["phase"])], random)
    assert truth is not None
    most_moves = study.trials["n_visits"][study.scored_trials].max() - 1
    seeds = random.integers(2**32, size=count)
    walks = simulate_walks(design, model, by_trial(truth, design, model), method, seeds, most_moves)
    return truth.merge(measure_behaviour(walks))
