"""The likelihood of a population, with each participant's scores integrated out.

Sampling all of a person's phases at once fails quietly as they grow in number. So each phase is integrated over
its own cloud, and tells the others what it found as a normal factor (expectation propagation; Minka 2001).
"""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.contrasts import contrasts_of
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.logit import Contrasts
from wayfit.models.learner import learning_points
from wayfit.population.design import Design
from wayfit.population.draws import Cloud, find_peaks, fit_quadratic
from wayfit.population.gaussians import Moments, Natural, divergence, other_form, outer, proper_factor, times
from wayfit.population.hierarchy import Shape
from wayfit.population.scores import Scores
from wayfit.population.strategies import nll_at_weights
from wayfit.study.study import Study

SWEEPS, MOST_TILTS, CLOUDS_KEPT = 2, 3, 4
STILL_NEAR = 0.1  # the divergence within which 95% of the cells must be, for their clouds to serve again
NEGLIGIBLE = 0.3  # in log likelihood


class Integral(NamedTuple):
    log_likelihood: np.ndarray
    """By person."""
    slope: Shape
    """Of their sum."""
    priors: Natural | None
    """By cell: what the population and the person's other phases say of it. Only clouds need it."""
    posterior: Moments
    """By cell."""


@lru_cache(maxsize=1)  # encoded walks take far more memory than clouds do
def _likelihood(block: Block) -> Likelihood:
    return Likelihood(block.scores.model, find_choices(block.study, block.method))


@lru_cache(maxsize=1)
def _contrasts(block: Block) -> Contrasts:
    return contrasts_of(block.scores.model.features, _likelihood(block).choices)


class Block:
    """Up to a few hundred participants. A cell is one of them in one phase.

    With `carry: fitted`, a cell's earlier phases are walked with the scores in `carried`: their posterior means.
    """

    def __init__(self, study: Study, scores: Scores, method: Method, design: Design) -> None:
        self.study, self.scores, self.method = study, scores, method
        table = _likelihood(self).choices.table
        self.problems = np.flatnonzero(table["phase"].isin(design.phases))
        self.cells = table.iloc[self.problems]
        self.person, self.people = pd.factorize(self.cells["participant"])
        self.phase = design.phases.get_indexer(self.cells["phase"])
        self.terms = design.between[design.people.get_indexer(self.people)]
        self.layout = (len(self.people), len(design.phases), scores.size)
        self.carried = np.zeros((len(self.cells), scores.size))
        self.around = find_peaks(self.log_likelihood, len(self.cells), scores.size)
        precision = other_form(*self.around)[1] - np.eye(scores.size)
        self.factors = proper_factor(precision, self.around.mean, self.around.mean)
        self.log_constants = np.zeros(len(self.cells))
        self.cloud: Cloud | None = None
        self.count: int | None = None
        self.kept: deque[tuple[Cloud | None, Natural]] = deque(maxlen=CLOUDS_KEPT)
        self.noted = 0.0
        self.sum_of_means, self.sum_of_squares = map(np.zeros_like, self.around)

    def log_likelihood(self, scores: np.ndarray) -> np.ndarray:
        if (model := self.scores.model).is_penalised:
            return -nll_at_weights(
                _contrasts(self), self.problems, model.weights(self.scores.parameters(scores))
            )
        likelihood, carried = _likelihood(self), self.scores.parameters(self.carried)
        likelihood.carried[self.problems] = learning_points(model, carried, (len(self.cells),))
        return -likelihood.nll(self.scores.parameters(scores), self.problems)

    def with_sequel(self, scores: np.ndarray) -> np.ndarray:
        """What was learned in a phase shows in the next one too, which is judged at its own estimates."""
        own, model = self.log_likelihood(scores), self.scores.model
        if self.method.carry == "fitted" and model.learning_bounds:
            cells = np.flatnonzero(np.diff(self.person) == 0)
            sequel, learned = map(self.scores.parameters, (self.carried[cells + 1, None], scores[cells]))
            sequel |= {name: learned[name] for name in model.learning_bounds}
            own[cells] -= _likelihood(self).nll(sequel, self.problems[cells + 1], lag=1)
        return own

    def draw(self, count: int, memory: float, random: np.random.Generator, *, if_moved: bool) -> None:
        """Look at the likelihoods again, over the posteriors noted so far, which then count for `memory` as much.

        With a `count` of 0 there is no cloud, and the normal factors stand for the likelihoods uncorrected.
        With `if_moved`, what was drawn last is kept while it is still near.
        """
        around = self.around
        if self.noted:
            mean, square = self.sum_of_means / self.noted, self.sum_of_squares / self.noted
            trust = self._trust(self.last_noted)
            around = Moments(mean, trust * (square - outer(mean, mean)) + (1 - trust) * around.covariance)
        self.noted *= memory
        self.sum_of_means *= memory
        self.sum_of_squares *= memory
        if (
            if_moved
            and count == self.count
            and np.quantile(divergence(around, self.around), 0.95) < STILL_NEAR
        ):
            return
        self.around, self.carried, self.count = around, around.mean, count
        if count:
            self.cloud = Cloud(self.with_sequel, self.around, count, random)
        else:
            self.cloud = None
            self.factors, self.log_constants = fit_quadratic(self.with_sequel, self.around, random)

    def keep(self) -> None:
        """These clouds will serve for the participants' own estimates."""
        self.kept.append((self.cloud, self.factors))

    def note(self, integral: Integral) -> None:
        mean, covariance = integral.posterior
        self.noted, self.last_noted = self.noted + 1, integral
        self.sum_of_means += mean
        self.sum_of_squares += covariance + outer(mean, mean)

    def effective_draws(self, integral: Integral) -> np.ndarray:
        """By cell."""
        if self.cloud is None or integral.priors is None:
            return np.full(len(self.cells), np.inf)
        weights = self.cloud.weights(integral.priors)[0]
        return weights.sum(axis=1) ** 2 / np.einsum("nm,nm->n", weights, weights)

    def _trust(self, integral: Integral) -> np.ndarray:
        """In a covariance that a cloud gave: little, where few of its draws counted."""
        return 1 / (1 + (2 * self.scores.size / self.effective_draws(integral)[:, None, None]) ** 2)

    def settle(self, shape: Shape) -> Integral:
        """Fit the factors to the clouds, under this shape."""
        for _ in range(SWEEPS if self.cloud and shape.mean.shape[1] > 1 else 0):
            _, _, priors, (mean, covariance) = integral = self.integrate(shape)
            assert priors is not None
            trust, before = (
                self._trust(integral),
                other_form(mean, priors.precision + self.factors.precision)[1],
            )
            precision = other_form(mean, trust * covariance + (1 - trust) * before)[1] - priors.precision
            self.factors = proper_factor(precision, times(priors.precision, mean) - priors.shift, mean)
        return self.integrate(shape)

    def integrate(self, shape: Shape) -> Integral:
        """The integral with the factors in the likelihoods' places, corrected by each cell's own cloud."""
        mean, sd = (part.reshape(len(self.terms), -1) for part in shape.of(self.terms))
        correlation, scale = shape.correlation.reshape(mean.shape[1], -1), outer(sd, sd)
        inverse = np.linalg.inv(correlation)
        precision = inverse / scale
        shift = times(precision, mean)
        log_population = (shift * mean).sum(axis=1) / 2 + np.log(sd).sum(axis=1)
        log_population += np.linalg.slogdet(correlation).logabsdet / 2

        shift += self._by_person(self.factors.shift)
        self._squares(precision)[self.person, self.phase, :, self.phase] += self.factors.precision
        *normal, log_joint = other_form(shift, precision)
        joint, priors = Moments(*normal), None
        if self.cloud:
            joint, log_ratio, priors, posterior = self._corrected(joint, self.cloud)
        else:
            log_ratio, posterior = np.bincount(self.person, self.log_constants), self._by_cell(joint)

        # Fisher's identity: the slope is the posterior mean of the slope that known scores would give.
        deviation, spread = (joint.mean - mean) / sd, np.divide(joint.covariance, scale, out=scale)
        pull, square = deviation @ inverse, spread.sum(axis=0) + deviation.T @ deviation
        in_mean, in_log_sd = pull / sd, np.einsum("nab,ab->na", spread, inverse) + deviation * pull - 1
        in_correlation = (inverse @ square @ inverse - len(mean) * inverse) / 2
        slopes = self.terms.T @ in_mean, self.terms.T @ in_log_sd, in_correlation
        slope = Shape(*(part.reshape(like.shape) for part, like in zip(slopes, shape, strict=True)))
        return Integral(log_joint - log_population + log_ratio, slope, priors, posterior)

    def _corrected(self, normal: Moments, cloud: Cloud) -> tuple[Moments, np.ndarray, Natural, Moments]:
        """Each person's moments, the log of their exact integral over the normal one, and each cell's own view.

        Each cell is corrected as if the others were not. Where that would neglect too much, the factors are first
        tilted until they give the cells' exact means.
        """
        (mean, covariance), shifts, log_tilt = normal, self.factors.shift, np.zeros(len(self.terms))
        own_shift, own_precision, log_own = other_form(*self._by_cell(normal))
        own_mean = self._own(mean)
        log_own -= (own_shift * own_mean).sum(axis=1) / 2
        for tilts_left in range(MOST_TILTS, -1, -1):
            priors = Natural(own_shift - shifts, own_precision - self.factors.precision)
            posterior, log_exact = cloud.posterior(priors)
            moved = posterior.mean - own_mean
            own_pull = times(own_precision, moved)
            pull = self._by_person(own_pull)
            together = times(covariance, pull)
            neglected = (
                (pull * together).sum(axis=1) - np.bincount(self.person, (own_pull * moved).sum(axis=1))
            ) / 2
            if not tilts_left or max(abs(neglected.sum()), np.abs(neglected).max()) < NEGLIGIBLE:
                break
            log_tilt += (pull * (mean + together / 2)).sum(axis=1)
            mean, shifts = mean + together, shifts + own_pull
            own_mean = self._own(mean)
            own_shift = times(own_precision, own_mean)
        log_ratio = np.bincount(self.person, log_exact + log_own - (own_shift * own_mean).sum(axis=1) / 2)
        # What the tilts could not remove must not draw the sampler in.
        log_ratio += log_tilt + np.minimum(neglected, 0) * (not tilts_left)
        bend = np.zeros_like(covariance)
        self._squares(bend)[self.person, self.phase, :, self.phase] = (
            own_precision @ (posterior.covariance + outer(moved, moved)) @ own_precision - own_precision
        )
        covariance = covariance + covariance @ bend @ covariance - outer(together, together)
        return Moments(mean + together, covariance), log_ratio, priors, posterior

    def _by_person(self, by_cell: np.ndarray) -> np.ndarray:
        vectors = np.zeros(self.layout)
        vectors[self.person, self.phase] = by_cell
        return vectors.reshape(len(vectors), -1)

    def _own(self, by_person: np.ndarray) -> np.ndarray:
        return by_person.reshape(self.layout)[self.person, self.phase]

    def _squares(self, by_person: np.ndarray) -> np.ndarray:
        return by_person.reshape(*self.layout, *self.layout[1:])

    def _by_cell(self, joint: Moments) -> Moments:
        return Moments(
            self._own(joint.mean), self._squares(joint.covariance)[self.person, self.phase, :, self.phase]
        )
