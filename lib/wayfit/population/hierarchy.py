"""The normal distribution of everyone's scores, as a function of coordinates whose prior is standard normal.

    score[person, phase, parameter] = mean + sd × deviation

The means and the logarithms of the SDs are linear in the design. A person's deviations are correlated between
parameters in a phase (links), and between phases for a parameter (stability).
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wayfit.population.design import COVARIATE, EVERYONE, GROUP, GROUP_PAIR, Design
from wayfit.population.scores import Scores

# The priors' SDs: on the scale of scores, of log SDs, and of Fisher's z.
BOUNDED_MEAN, UNBOUNDED_MEAN, MEAN_EFFECT, COVARIATE_SLOPE = 1.0, 2.0, 0.75, 0.4
INTERACTION = 2 / 3  # of a main effect's
USUAL_SD, OVERALL_LOG_SD, LOG_SD_EFFECT = 0.45, 0.55, 0.3
MAIN_LINK, OTHER_LINK, STABILITY, STABILITY_OF_PAIR = 0.7, 0.3, 0.75, 0.3
# A small study cannot estimate the links of many weights, nor a stability for each pair of many phases.
LINKS_IN_ANY_STUDY, PEOPLE_FOR_EACH_LINK, MOST_PHASES_IN_PAIRS = 10, 3, 4
RIDGE = 1e-9  # far out in the tails, a correlation would round to 1 and have no inverse


class Shape(NamedTuple):
    """One population. The first two are by term between people, phase and parameter."""

    mean: np.ndarray
    log_sd: np.ndarray
    correlation: np.ndarray
    """By phase and parameter, twice over."""

    def of(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means and SDs for rows of the design."""
        mean, log_sd = (np.einsum("it,...tpk->...ipk", terms, part) for part in (self.mean, self.log_sd))
        return mean, USUAL_SD * np.exp(log_sd)


class Hierarchy:
    def __init__(self, scores: Scores, design: Design) -> None:
        self.scores, self.design = scores, design
        n_terms, n_phases, n_free = len(design.kinds), len(design.phases), scores.size
        by_term = (n_terms, n_phases, n_free)
        self.parts = [by_term, by_term, (n_phases, n_free, n_free), (n_free, n_phases, n_phases)]
        self.ends = np.cumsum([np.prod(part) for part in self.parts])
        columns = []
        for part, where, loading in self._coordinates():
            column = np.zeros(self.ends[-1])
            self._split(column)[part][where] = loading
            columns.append(sparse.csr_array(column[None]))
        self.loadings = sparse.vstack(columns)
        self._transposed, self.size = self.loadings.T, len(columns)

    def _coordinates(self) -> Iterator[tuple[int, Any, Any]]:
        """For each: the part that it moves, where, and how far for one SD of its prior."""
        design, names = self.design, self.scores.model.free_parameters
        for term, kind in enumerate(design.kinds):
            for contrast, pattern in enumerate(design.within.T):
                overall = kind == EVERYONE and contrast == 0
                for parameter in range(len(names)):
                    where = np.s_[term, :, parameter]
                    usual = UNBOUNDED_MEAN if names[parameter] in self.scores.units else BOUNDED_MEAN
                    effect = COVARIATE_SLOPE if kind == COVARIATE else MEAN_EFFECT
                    effect *= INTERACTION if kind == GROUP_PAIR or (kind != EVERYONE and contrast) else 1
                    yield 0, where, pattern * (usual if overall else effect)
                    if kind == EVERYONE or (kind == GROUP and contrast == 0):
                        yield 1, where, pattern * (OVERALL_LOG_SD if overall else LOG_SD_EFFECT)
        pairs, n_phases = list(combinations(range(len(names)), 2)), len(design.phases)
        for a, b in pairs:
            if {names[a], names[b]} == set(self.scores.main_pair or ()):
                yield from ((2, np.s_[phase, a, b], MAIN_LINK) for phase in range(n_phases))
            elif len(pairs) <= max(LINKS_IN_ANY_STUDY, len(design.people) / PEOPLE_FOR_EACH_LINK):
                yield 2, np.s_[:, a, b], OTHER_LINK
        for parameter in range(len(names) if n_phases > 1 else 0):
            yield 3, parameter, np.triu(np.full((n_phases, n_phases), 2 * STABILITY / n_phases), 1)
            for a, b in combinations(range(n_phases if 2 < n_phases <= MOST_PHASES_IN_PAIRS else 0), 2):
                yield 3, np.s_[parameter, a, b], STABILITY_OF_PAIR

    def _split(self, flat: np.ndarray) -> list[np.ndarray]:
        return [
            piece.reshape(part)
            for piece, part in zip(np.split(flat, self.ends[:-1]), self.parts, strict=True)
        ]

    def shape(self, point: np.ndarray) -> Shape:
        return self.differentiable(point)[0]

    def differentiable(self, point: np.ndarray) -> tuple[Shape, Callable[[Shape], np.ndarray]]:
        """The shape, and the function that turns a gradient in the shape into one in the coordinates."""
        mean, log_sd, links, stabilities = self._split(self._transposed @ point)
        mixing, back_to_links = _correlation_root(links)
        root, back_to_stabilities = _correlation_root(stabilities)
        across = root @ root.mT
        # By phase and parameter, then the parameter that is mixed in, then the other phase.
        spread = mixing[..., None] * across.transpose(1, 0, 2)[:, None]
        correlation = np.einsum("pakq,qbk->paqb", spread, mixing)
        np.einsum("papa->pa", correlation)[:] += RIDGE

        def back(slope: Shape) -> np.ndarray:
            in_mixing = 2 * np.einsum("paqb,pakq->qbk", slope.correlation, spread)
            in_across = np.einsum(
                "pak,pakq->kpq", mixing, np.einsum("paqb,qbk->pakq", slope.correlation, mixing)
            )
            parts = [
                slope.mean,
                slope.log_sd,
                back_to_links(in_mixing),
                back_to_stabilities(2 * in_across @ root),
            ]
            return self.loadings @ np.concatenate([part.ravel() for part in parts])

        return Shape(mean, log_sd, correlation), back

    def rough_precision(self, reliability: np.ndarray, sd: np.ndarray) -> np.ndarray:
        """Each coordinate's, to scale the search. The arguments are by person, phase and parameter."""
        squares = self.design.between.T**2
        on_mean, on_sd = (
            np.tensordot(squares, reliability / sd**2, 1),
            np.tensordot(squares, 2 * reliability**2, 1),
        )
        on_links = np.einsum("ipa,ipb->pab", reliability, reliability)
        on_stabilities = np.einsum("ipk,iqk->kpq", reliability, reliability)
        flat = np.concatenate([part.ravel() for part in (on_mean, on_sd, on_links, on_stabilities)])
        return 1 + self.loadings.power(2) @ flat


def _correlation_root(upper: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], np.ndarray]]:
    """F with F F' a correlation matrix: exp(S / 2), with rows of length 1, and the way back for a gradient.

    Any symmetric S will do, the order of the variables does not matter, and for two of them S holds Fisher's z.
    """
    values, vectors = np.linalg.eigh((upper + upper.mT) / 2)
    raw = (vectors * np.exp(values)[:, None]) @ vectors.mT
    length = np.linalg.norm(raw, axis=-1, keepdims=True)
    root = raw / length

    def back(slope: np.ndarray) -> np.ndarray:
        in_raw = (slope - root * (slope * root).sum(axis=-1, keepdims=True)) / length
        gap = values[:, :, None] - values[:, None]
        divided = np.exp(values)[:, None] * np.divide(
            np.expm1(gap), gap, out=np.ones_like(gap), where=gap != 0
        )
        in_matrix = vectors @ (vectors.mT @ in_raw @ vectors * divided) @ vectors.mT
        return (in_matrix + in_matrix.mT) / 2

    return root, back
