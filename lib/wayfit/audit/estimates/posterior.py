"""Each participant's likelihood in one phase, as weighted draws that serve for any normal prior.

A normal approximation at the best fit would not do: in a short phase the likelihood is a curved ridge that
runs into the bounds. This is adaptive multiple importance sampling, with Student's t proposals.

Within a round, every participant's draws are their own linear map of the same points. So the draws are never
stored, and any sum of squares over them is one matrix product with those points' products.
"""

from collections.abc import Sequence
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


class Sampler(NamedTuple):
    """What new draws need. `Draws` does not keep it, since a likelihood holds every move."""

    likelihood: Likelihood
    problems: np.ndarray
    random: np.random.Generator


class _Round(NamedTuple):
    proposal: Normal
    points: np.ndarray
    """By coordinate and draw. The last coordinate is 1, which carries the proposal's mean."""
    products: np.ndarray
    """Of each pair of coordinates, by draw."""
    maps: np.ndarray
    """By participant, the matrix that takes the points to their scores."""

    def around(self, centre: np.ndarray) -> np.ndarray:
        """The maps to the scores less this centre."""
        maps = self.maps.copy()
        maps[..., -1] -= centre
        return maps


class Draws:
    """`log_ratio` is the log of likelihood over proposal, by participant and draw."""

    def __init__(self, participants: int) -> None:
        self._rounds: list[_Round] = []
        self._density = self.log_ratio = np.empty((participants, 0))

    @property
    def scores(self) -> np.ndarray:
        """By participant, draw and parameter."""
        return np.concatenate([each.maps @ each.points for each in self._rounds], axis=2).swapaxes(1, 2)

    def add(self, sampler: Sampler, proposal: Normal, count: int) -> None:
        """`count` is a power of 2. All draws are weighed against the mixture of all rounds."""
        (likelihood, problems, random), size = sampler, proposal.mean.shape[-1]
        # One evenly spread set of points, turned at random for each participant so that their errors cancel.
        even = qmc.Sobol(size + 1, bits=52, rng=random).random(count)
        noise = ndtri(even[:, 1:]) / np.sqrt(chdtri(DEGREES_OF_FREEDOM, even[:, :1]) / DEGREES_OF_FREEDOM)
        points, maps = np.vstack([noise.T, np.ones(count)]), np.empty((len(problems), size, size + 1))
        turn = np.linalg.qr(random.normal(size=(len(problems), size, size)))[0]
        maps[..., :-1], maps[..., -1] = np.linalg.cholesky(proposal.covariance) @ turn, proposal.mean
        new = _Round(proposal, points, (points[:, None] * points).reshape(-1, count), maps)
        nll = likelihood.nll(to_parameters(likelihood.model, (maps @ points).swapaxes(1, 2)), problems)

        earlier = self._density + _t_density(self._rounds, new) if self._rounds else self._density
        self._rounds.append(new)
        density = sum(_t_density([new], source) for source in self._rounds)
        self.log_ratio = np.hstack([self.log_ratio + np.log(self._density / earlier), -nll - np.log(density)])
        self._density = np.hstack([earlier, density])

    def finish(self) -> None:
        """Frees the half of the memory that only further draws would need."""
        del self._density

    def refine(self, sampler: Sampler, prior: Normal, count: int) -> None:
        """More draws, from where the posterior under this prior now seems to lie."""
        log_weights, power = self.log_weights(prior), 1.0
        weights = normalised(log_weights)[0]
        while (few := effective_draws(weights) < FEWEST_EFFECTIVE_DRAWS).any():
            power /= 2
            weights[few] = normalised(power * log_weights[few])[0]
        mean, covariance = self.moments(weights)
        spread = covariance + KEPT_SPREAD * self._rounds[-1].proposal.covariance
        self.add(sampler, Normal(mean, spread), count)

    def log_weights(self, prior: Normal) -> np.ndarray:
        """Without the prior's normalising factor."""
        return self.log_ratio - _squared_distance(self._rounds, prior) / 2

    def weights(self, prior: Normal) -> np.ndarray:
        """Each draw's share of its participant's posterior."""
        return normalised(self.log_weights(prior))[0]

    def moments(self, weights: np.ndarray) -> Normal:
        edges = np.cumsum([each.points.shape[1] for each in self._rounds])[:-1]
        sums = [
            (each, (part @ each.products.T).reshape(len(part), len(each.points), -1))
            for each, part in zip(self._rounds, np.split(weights, edges, axis=1), strict=True)
        ]
        mean = np.sum([each.maps @ summed[..., -1:] for each, summed in sums], axis=0)[..., 0]
        centred = [(each.around(mean), summed) for each, summed in sums]
        return Normal(mean, np.sum([maps @ summed @ maps.swapaxes(1, 2) for maps, summed in centred], axis=0))


def effective_draws(weights: np.ndarray) -> np.ndarray:
    return 1 / np.square(weights).sum(axis=1)


def normalised(log_weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights that sum to 1 for each participant, and the log of what they summed to."""
    highest = log_weights.max(axis=1, keepdims=True)
    weights = log_weights - highest
    # The floor avoids subnormal numbers, which are very slow.
    np.exp(np.maximum(weights, -100, out=weights), out=weights)
    total = weights.sum(axis=1, keepdims=True)
    weights /= total
    return weights, (highest + np.log(total))[:, 0]


def _squared_distance(rounds: Sequence[_Round], normal: Normal) -> np.ndarray:
    whitening = np.linalg.inv(np.linalg.cholesky(normal.covariance))
    whites = [whitening @ each.around(normal.mean) for each in rounds]
    return np.hstack(
        [
            (white.swapaxes(1, 2) @ white).reshape(len(white), -1) @ each.products
            for white, each in zip(whites, rounds, strict=True)
        ]
    )


def _t_density(rounds: Sequence[_Round], source: _Round) -> np.ndarray:
    """Of the source's proposal at these rounds' draws, times its number of draws, up to a factor that all share."""
    power = -(DEGREES_OF_FREEDOM + source.maps.shape[1]) / 2
    height = source.points.shape[1] / np.sqrt(np.linalg.det(source.proposal.covariance))[..., None]
    return height * (1 + _squared_distance(rounds, source.proposal) / DEGREES_OF_FREEDOM) ** power
