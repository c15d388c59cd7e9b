"""Empirical Bayes: the population, and each participant's posterior mean under it.

Each phase's ω and θ have a population of their own, so that a link in one phase cannot leak into another's null.
The phases are then tied by how far people keep their standing in each parameter.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

from wayfit.audit.estimates.marginal import MarginalLikelihood
from wayfit.audit.estimates.population import LINKED, Population, free_parameters, to_parameters, to_scores
from wayfit.audit.estimates.posterior import Draws, Normal, Sampler, effective_draws
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.selection import PAPER_PARAMETERS
from wayfit.models.model import Model
from wayfit.running.log import with_progress
from wayfit.stats.wording import too_few
from wayfit.study.study import Study

FEWEST_PARTICIPANTS = 5
# Draws for each participant and phase: first to find the likelihood, then under the population so far.
BROAD_ROUND, SEARCHING_ROUNDS, LAST_ROUNDS = 256, (128,) * 3, (256, 256, 1024)
STABILITY_STEPS = 100
PARTICIPANTS_AT_ONCE = 128


@dataclass(frozen=True, eq=False)
class Hierarchy:
    estimates: pd.DataFrame
    """participant, phase, each parameter's posterior mean and SD, effective_draws and undefined."""
    populations: dict[float | None, Population]
    """Under None the estimate, and under a number the best one with that correlation of ω and θ."""


class _Batch(NamedTuple):
    """Some participants. Their moves are encoded anew for each use, as a large study's would not fit in memory."""

    study: Study
    method: Method
    model: Model
    fits: pd.DataFrame
    """One row for each problem, indexed through the whole study."""

    def sampler(self, phase: str, random: np.random.Generator) -> Sampler:
        likelihood = Likelihood(self.model, find_choices(self.study, self.method), self.fits)
        return Sampler(likelihood, np.flatnonzero(self.fits["phase"] == phase), random)


class _Phase(NamedTuple):
    rows: list[np.ndarray]
    draws: list[Draws]
    """Both are by batch."""
    normals: dict[float | None, Normal]


def fit_hierarchy(
    study: Study,
    model: Model,
    fits: pd.DataFrame,
    method: Method,
    random: np.random.Generator,
    links: Sequence[float] = (),
) -> Hierarchy:
    """`fits` are the model's plain fits to this study."""
    batches, names = _batches(study, model, fits, method), free_parameters(model)
    fits = pd.concat(batch.fits for batch in batches)
    if not names:
        return Hierarchy(_table(fits, fits[list(model.bounds)]), {})
    who = pd.factorize(fits["participant"])[0]
    phases = [phase for phase in study.phases if (fits["phase"] == phase).any()]
    links = links if set(LINKED) <= set(names) else ()
    found = _fit_phases(batches, fits.groupby("phase")["n_choices"].sum()[phases], random, links)

    pieces = [
        (rows, draws, slice(at * len(names), (at + 1) * len(names)), phase.normals[None])
        for at, phase in enumerate(found)
        for rows, draws in zip(phase.rows, phase.draws, strict=True)
    ]
    pull = np.zeros((who.max() + 1, len(phases) * len(names)))
    precision = np.zeros((*pull.shape, pull.shape[1]))
    for rows, draws, block, normal in pieces:
        precision[who[rows], block, block], pull[who[rows], block] = _evidence(draws, normal)
    stability = _fit_stability(precision, pull, len(names))

    parts = []
    for rows, draws, block, normal in pieces:
        # The prior for this phase is the population, given the participant's other phases.
        others, their_pull = precision[who[rows]], pull[who[rows]]
        others[:, block, block], their_pull[:, block] = 0, 0
        (mean, covariance), root = _combine(stability, others, their_pull), _root(normal)
        prior = Normal(normal.mean + mean[:, block] @ root.T, root @ covariance[:, block, block] @ root.T)
        parts.append(_summarise(model, draws, prior).set_axis(rows))
    populations = {}
    for link in (None, *links):
        root = block_diag(*(_root(phase.normals[link]) for phase in found))
        mean = np.concatenate([phase.normals[link].mean for phase in found])
        populations[link] = Population(phases, names, mean, root @ stability @ root.T)
    return Hierarchy(_table(fits, pd.concat(parts).sort_index()), populations)


def _batches(study: Study, model: Model, fits: pd.DataFrame, method: Method) -> list[_Batch]:
    batches, done = [], 0
    for run in study.batches():
        for first in range(0, size := len(run.participants), PARTICIPANTS_AT_ONCE):
            part = run.part(first, min(first + PARTICIPANTS_AT_ONCE, size))
            problems = find_choices(part, method).table[["participant", "phase"]]
            if len(problems):
                own = problems.merge(
                    fits[fits["participant"].isin(part.participants)], "left", validate="1:1"
                )
                batches.append(_Batch(part, method, model, own.set_axis(own.index + done)))
                done += len(own)
    return batches


def _fit_phases(
    batches: Sequence[_Batch], n_choices: pd.Series, random: np.random.Generator, links: Sequence[float]
) -> list[_Phase]:
    """The phase with the most choices anchors the others' α and λ.

    A short phase alone cannot tell a population with a high α from one with a high θ and a low ω.
    """
    richest = str(n_choices.idxmax())
    first = _fit_phase(batches, richest, random, links)
    mean, covariance = first.normals[None]
    learning = [name not in LINKED for name in free_parameters(batches[0].model)]
    anchor = np.where(learning, [mean, np.log(np.diag(covariance)) / 2], np.nan).ravel()
    return [
        first if phase == richest else _fit_phase(batches, phase, random, links, anchor)
        for phase in n_choices.index
    ]


def _fit_phase(
    batches: Sequence[_Batch],
    phase: str,
    random: np.random.Generator,
    links: Sequence[float],
    anchor: np.ndarray | None = None,
) -> _Phase:
    batches = [batch for batch in batches if (batch.fits["phase"] == phase).any()]
    fits = [batch.fits[batch.fits["phase"] == phase] for batch in batches]
    size = len(free_parameters(batches[0].model))
    drawn, normal = [Draws(len(own)) for own in fits], Normal(np.zeros(size), np.eye(size))
    for rounds in (SEARCHING_ROUNDS, LAST_ROUNDS):
        for batch, own, draws in with_progress(
            [*zip(batches, fits, drawn, strict=True)], "Sampling posteriors"
        ):
            sampler = batch.sampler(phase, random)
            if rounds is SEARCHING_ROUNDS:
                start = to_scores(batch.model, own).clip(-2, 2)
                draws.add(sampler, Normal(start, normal.covariance / 2), rounds[0])
            # The best fit can lie on a narrow spike far from most of the posterior, so the prior is searched too.
            draws.add(sampler, normal, BROAD_ROUND)
            for count in rounds:
                draws.refine(sampler, normal, count)
            if rounds is LAST_ROUNDS:
                draws.finish()
        marginal = MarginalLikelihood(drawn, size, anchor)
        normal = marginal.fit(normal)
    normals: dict[float | None, Normal] = {link: marginal.fit(normal, link) for link in links}
    return _Phase([own.index.to_numpy() for own in fits], drawn, normals | {None: normal})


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
