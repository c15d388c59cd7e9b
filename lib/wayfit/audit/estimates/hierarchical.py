"""Empirical Bayes: the population, and each participant's posterior mean under it.

Each phase's ω and θ have a population of their own, so that a link in one phase cannot leak into another's null.
The phases are then tied by how far people keep their standing in each parameter.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

from wayfit.audit.estimates.marginal import MarginalLikelihood
from wayfit.audit.estimates.population import LINKED, Population, free_parameters, to_parameters, to_scores
from wayfit.audit.estimates.posterior import Draws, Normal, effective_draws
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.selection import PAPER_PARAMETERS
from wayfit.models.model import Model
from wayfit.stats.wording import too_few
from wayfit.study.study import Study

FEWEST_PARTICIPANTS = 5
# Draws for each participant and phase: first to find the likelihood, then under the population so far.
BROAD_ROUND, SEARCHING_ROUNDS, LAST_ROUNDS = 256, (128,) * 3, (256, 256, 1024)
STABILITY_STEPS = 100


@dataclass(frozen=True, eq=False)
class Hierarchy:
    estimates: pd.DataFrame
    """participant, phase, each parameter's posterior mean and SD, effective_draws and undefined."""
    populations: dict[float | None, Population]
    """Under None the estimate, and under a number the best one with that correlation of ω and θ."""


def fit_hierarchy(
    study: Study,
    model: Model,
    fits: pd.DataFrame,
    method: Method,
    random: np.random.Generator,
    links: Sequence[float] = (),
) -> Hierarchy:
    """`fits` are the model's plain fits to this study."""
    choices, names = find_choices(study, method), free_parameters(model)
    fits = choices.table[["participant", "phase"]].merge(fits, how="left", validate="1:1")
    if not names:
        return Hierarchy(_table(fits, fits[list(model.bounds)]), {})
    likelihood, who = Likelihood(model, choices, fits), pd.factorize(fits["participant"])[0]
    phases = [phase for phase in study.phases if (fits["phase"] == phase).any()]
    problems = [np.flatnonzero(fits["phase"] == phase) for phase in phases]
    links = links if set(LINKED) <= set(names) else ()
    draws, normals = _fit_phases(likelihood, fits, problems, random, links)

    blocks = [slice(at * len(names), (at + 1) * len(names)) for at in range(len(phases))]
    precision = np.zeros((who.max() + 1, blocks[-1].stop, blocks[-1].stop))
    pull = np.zeros(precision.shape[:2])
    for rows, block, drawn, normal in zip(problems, blocks, draws, normals, strict=True):
        precision[who[rows], block, block], pull[who[rows], block] = _evidence(drawn, normal[None])
    stability = _fit_stability(precision, pull, len(names))

    parts = []
    for rows, block, drawn, normal in zip(problems, blocks, draws, normals, strict=True):
        # The prior for this phase is the population, given the participant's other phases.
        others, their_pull = precision[who[rows]], pull[who[rows]]
        others[:, block, block], their_pull[:, block] = 0, 0
        (mean, covariance), root = _combine(stability, others, their_pull), _root(normal[None])
        prior = Normal(
            normal[None].mean + mean[:, block] @ root.T, root @ covariance[:, block, block] @ root.T
        )
        parts.append(_summarise(model, drawn, prior).set_axis(rows))
    populations = {}
    for link in (None, *links):
        root = block_diag(*(_root(normal[link]) for normal in normals))
        mean = np.concatenate([normal[link].mean for normal in normals])
        populations[link] = Population(phases, names, mean, root @ stability @ root.T)
    return Hierarchy(_table(fits, pd.concat(parts).sort_index()), populations)


def _fit_phases(
    likelihood: Likelihood,
    fits: pd.DataFrame,
    problems: Sequence[np.ndarray],
    random: np.random.Generator,
    links: Sequence[float],
) -> tuple[list[Draws], list[dict[float | None, Normal]]]:
    """The phase with the most choices anchors the others' α and λ.

    A short phase alone cannot tell a population with a high α from one with a high θ and a low ω.
    """
    richest = int(np.argmax([fits["n_choices"].iloc[rows].sum() for rows in problems]))
    first = _fit_phase(likelihood, fits, problems[richest], random, links)
    mean, covariance = first[1][None]
    learning = [name not in LINKED for name in free_parameters(likelihood.model)]
    anchor = np.where(learning, [mean, np.log(np.diag(covariance)) / 2], np.nan).ravel()
    found = [
        first if at == richest else _fit_phase(likelihood, fits, rows, random, links, anchor)
        for at, rows in enumerate(problems)
    ]
    return [draws for draws, _ in found], [normals for _, normals in found]


def _fit_phase(
    likelihood: Likelihood,
    fits: pd.DataFrame,
    problems: np.ndarray,
    random: np.random.Generator,
    links: Sequence[float],
    anchor: np.ndarray | None = None,
) -> tuple[Draws, dict[float | None, Normal]]:
    start = to_scores(likelihood.model, fits.iloc[problems]).clip(-2, 2)
    size = start.shape[1]
    draws, normal = Draws(likelihood, problems, random), Normal(np.zeros(size), np.eye(size))
    # The best fit can lie on a narrow spike far from most of the posterior, so the prior is searched too.
    draws.add(Normal(start, normal.covariance / 2), SEARCHING_ROUNDS[0])
    for rounds in (SEARCHING_ROUNDS, LAST_ROUNDS):
        draws.add(normal, BROAD_ROUND)
        for count in rounds:
            draws.refine(normal, count)
        marginal = MarginalLikelihood(draws, anchor)
        normal = marginal.fit(normal)
    return draws, {None: normal, **{link: marginal.fit(normal, link) for link in links}}


def _root(normal: Normal) -> np.ndarray:
    """From independent standard scores to the phase's. The symmetric root keeps each nearest to its parameter."""
    sd = np.sqrt(np.diag(normal.covariance))
    values, vectors = np.linalg.eigh(normal.covariance / np.outer(sd, sd))
    return sd[:, None] * (vectors * np.sqrt(values)) @ vectors.T


def _evidence(draws: Draws, normal: Normal) -> tuple[np.ndarray, np.ndarray]:
    """Each likelihood as the normal one that gives the same posterior moments, in standard scores.

    Returns its precision, and that times its mean.
    """
    (mean, covariance), whiten = draws.moments(draws.weights(normal)), np.linalg.inv(_root(normal))
    values, vectors = np.linalg.eigh(whiten @ covariance @ whiten.T)
    precision = (vectors / values.clip(1e-6, 1)[:, None]) @ vectors.swapaxes(1, 2)
    return precision - np.eye(len(whiten)), np.einsum(
        "pij,pj->pi", precision, (mean - normal.mean) @ whiten.T
    )


def _combine(prior_covariance: np.ndarray, precision: np.ndarray, pull: np.ndarray) -> Normal:
    covariance = np.linalg.inv(np.linalg.inv(prior_covariance) + precision)
    return Normal(np.einsum("pij,pj->pi", covariance, pull), covariance)


def _fit_stability(precision: np.ndarray, pull: np.ndarray, n_parameters: int) -> np.ndarray:
    """Each standard score's correlation between phases, by EM, with one unrelated person added for each phase."""
    n, size = pull.shape
    n_phases, stability = size // n_parameters, np.eye(size)
    same_parameter = np.tile(np.eye(n_parameters), (n_phases, n_phases))
    for _ in range(STABILITY_STEPS if n_phases > 1 else 0):
        mean, covariance = _combine(stability, precision, pull)
        scatter = same_parameter * (mean.T @ mean + covariance.sum(axis=0))
        correlations = scatter / np.sqrt(np.outer(np.diag(scatter), np.diag(scatter)))
        stability = (n * correlations + n_phases * np.eye(size)) / (n + n_phases)
    return stability


def _summarise(model: Model, draws: Draws, prior: Normal) -> pd.DataFrame:
    weights, values = draws.weights(prior), to_parameters(model, draws.scores)
    columns = {"effective_draws": effective_draws(weights)}
    for name, drawn in values.items():
        columns[name] = (weights * drawn).sum(axis=1).clip(*model.bounds[name])
        columns[f"{name}_sd"] = np.sqrt((weights * (drawn - columns[name][:, None]) ** 2).sum(axis=1))
    return pd.DataFrame(columns)


def _table(fits: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    """Empty in a phase with so few people that its population is mostly the penalty."""
    sizes = fits.groupby("phase")["participant"].transform("size")
    columns = [*PAPER_PARAMETERS, *(f"{name}_sd" for name in PAPER_PARAMETERS), "effective_draws"]
    values = values.reindex(columns=columns).where(sizes >= FEWEST_PARTICIPANTS, axis=0)
    reasons = [too_few(n, FEWEST_PARTICIPANTS) if n < FEWEST_PARTICIPANTS else "" for n in sizes]
    return pd.concat([fits[["participant", "phase"]], values], axis=1).assign(undefined=reasons)
