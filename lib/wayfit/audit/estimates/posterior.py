"""Each participant's likelihood in one phase, as weighted draws that serve for any normal prior.

A normal approximation at the best fit would not do: in a short phase the likelihood is a curved ridge that
runs into the bounds. This is adaptive multiple importance sampling, with Student's t proposals.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtri, ndtri
from scipy.stats import qmc

from wayfit.audit.estimates.population import to_parameters
from wayfit.fitting.likelihood import Likelihood

DEGREES_OF_FREEDOM = 5
FEWEST_EFFECTIVE_DRAWS = 12
"""Weights are flattened until this many draws shape the next proposal."""
KEPT_SPREAD = 0.02
"""The share of a proposal's covariance that the next one keeps, so that none collapses."""


class Normal(NamedTuple):
    """One for everyone, or one for each participant along a first axis."""

    mean: np.ndarray
    covariance: np.ndarray


class Draws:
    """`scores` is by participant, draw and parameter. `log_ratio` is the log of likelihood over proposal."""

    def __init__(self, likelihood: Likelihood, problems: np.ndarray, random: np.random.Generator) -> None:
        self._likelihood, self._problems, self._random = likelihood, problems, random
        self._rounds: list[tuple[Normal, int]] = []

    def add(self, proposal: Normal, count: int) -> None:
        """`count` is a power of 2. All draws are weighed against the mixture of all rounds."""
        n, size = len(self._problems), proposal.mean.shape[-1]
        proposal = Normal(np.broadcast_to(proposal.mean, (n, size)), proposal.covariance)
        # One evenly spread set of points, turned at random for each participant so that their errors cancel.
        even = qmc.Sobol(size + 1, bits=52, rng=self._random).random(count)
        noise = ndtri(even[:, 1:]) / np.sqrt(chdtri(DEGREES_OF_FREEDOM, even[:, :1]) / DEGREES_OF_FREEDOM)
        turn = np.linalg.qr(self._random.normal(size=(n, size, size)))[0]
        scores = proposal.mean[:, None] + noise @ (np.linalg.cholesky(proposal.covariance) @ turn).swapaxes(
            1, 2
        )
        nll = self._likelihood.nll(to_parameters(self._likelihood.model, scores), self._problems)
        self._rounds.append((proposal, count))
        density = np.sum([_t_density(scores, *earlier) for earlier in self._rounds], axis=0)
        if len(self._rounds) > 1:
            density = np.hstack([self._density + _t_density(self.scores, proposal, count), density])
            scores, nll = np.hstack([self.scores, scores]), np.hstack([self._nll, nll])
        self.scores: np.ndarray = scores
        self._nll: np.ndarray = nll
        self._density: np.ndarray = density
        self.log_ratio = -nll - np.log(density)

    def refine(self, prior: Normal, count: int) -> None:
        """More draws, from where the posterior under this prior now seems to lie."""
        weights = self.weights(prior)
        log_weights, power = self._log_weights(prior), 1.0
        while (few := effective_draws(weights) < FEWEST_EFFECTIVE_DRAWS).any():
            power /= 2
            weights[few] = _normalised(power * log_weights[few])
        mean, covariance = self.moments(weights)
        self.add(Normal(mean, covariance + KEPT_SPREAD * self._rounds[-1][0].covariance), count)

    def weights(self, prior: Normal) -> np.ndarray:
        """Each draw's share of its participant's posterior."""
        return _normalised(self._log_weights(prior))

    def moments(self, weights: np.ndarray) -> Normal:
        mean = (weights[:, None] @ self.scores)[:, 0]
        centred = self.scores - mean[:, None]
        return Normal(mean, (centred * weights[..., None]).swapaxes(1, 2) @ centred)

    def _log_weights(self, prior: Normal) -> np.ndarray:
        return self.log_ratio - _squared_distance(self.scores, prior) / 2


def effective_draws(weights: np.ndarray) -> np.ndarray:
    return 1 / np.square(weights).sum(axis=1)


def _normalised(log_weights: np.ndarray) -> np.ndarray:
    weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def _squared_distance(scores: np.ndarray, normal: Normal) -> np.ndarray:
    whitening = np.linalg.inv(np.linalg.cholesky(normal.covariance)).swapaxes(-1, -2)
    white = (scores - normal.mean[..., None, :]) @ whitening
    return np.einsum("psk,psk->ps", white, white)


def _t_density(scores: np.ndarray, proposal: Normal, count: int) -> np.ndarray:
    """Times the number of draws, and up to a factor that all proposals share."""
    power = -(DEGREES_OF_FREEDOM + scores.shape[-1]) / 2
    height = count / np.sqrt(np.linalg.det(proposal.covariance))[..., None]
    return height * (1 + _squared_distance(scores, proposal) / DEGREES_OF_FREEDOM) ** power
