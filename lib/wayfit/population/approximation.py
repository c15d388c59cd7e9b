"""A population's posterior density, and the normal distribution that fits it best.

The fit gives the evidence for a model, and is where the sampler starts. The mode and its curvature would not do,
since short phases leave curved ridges. So the slope and the curvature are averaged over points that span the
posterior, which is Gaussian variational inference.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.contrasts import contrasts_of
from wayfit.models.model import Model
from wayfit.population.design import Design
from wayfit.population.hierarchy import Hierarchy, Shape
from wayfit.population.marginal import Block, Integral
from wayfit.population.scores import TOWARDS_GOAL, Scores
from wayfit.running.seeds import generator
from wayfit.study.study import Study

DRAWS_IN_CLOUD, FEW_PARAMETERS = 256, 6
MOST_CLIMBS, STEPS_OF_CLIMB, REACH_OF_CLIMB = 12, 15, 1.5
SMALL_STUDIES, USUAL_STUDY = (60, 20), 120
LEAST_SPREAD = 0.1
# In a narrow posterior, more makes the chains drift. Less makes what the phases carry swing from chain to chain.
LARGE_STUDYS_MEMORY = 0.5
MOST_ROUNDS, LONGEST_STEP = 6, 1.0


class Density:
    """The log posterior over a hierarchy's coordinates, but for a constant."""

    def __init__(self, study: Study, model: Model, method: Method, design: Design, seed: int) -> None:
        parts = study.select(np.isin(study.participants, design.people)).batches()
        method = method.model_copy(update={"carry": _carry(study, method, design)})
        scores = _scores(model, parts, method)
        self.hierarchy = Hierarchy(scores, design)
        self.blocks = [Block(part, scores, method, design) for part in parts]
        self.replays = method.carry == "replay"
        # The fewer the people, the wider the posterior that each one's clouds must cover.
        self.cloud_size = DRAWS_IN_CLOUD * 2 ** sum(len(design.people) < fewer for fewer in SMALL_STUDIES)
        self.largeness = max(len(design.people) / USUAL_STUDY, 1)
        self.random = generator(seed, "population", model.name)

    def __call__(self, point: np.ndarray) -> tuple[float, np.ndarray, list[Integral]]:
        """The height, the gradient, and each block's part in them."""
        shape, back = self.hierarchy.differentiable(point)
        integrals = [block.integrate(shape) for block in self.blocks]
        slope = Shape(*map(np.add.reduce, zip(*(integral.slope for integral in integrals), strict=True)))
        height = sum(integral.log_likelihood.sum() for integral in integrals) - point @ point / 2
        return height, back(slope) - point, integrals

    def note(self, integrals: Sequence[Integral]) -> None:
        """The next clouds will cover these."""
        for block, integral in zip(self.blocks, integrals, strict=True):
            block.note(integral)

    def redraw(
        self, near: np.ndarray, multiple: int, memory: float, *, if_moved: bool = False
    ) -> list[Integral]:
        """With clouds of this multiple of the least size.

        A plain logit needs none: its log likelihood is concave, and close to a quadratic.
        """
        scores = self.hierarchy.scores
        multiple *= 0 if scores.model.is_penalised else 1 if scores.size <= FEW_PARAMETERS else 4
        if self.largeness > 1:
            memory = min(memory, LARGE_STUDYS_MEMORY)
        if_moved &= self.largeness > 1  # only there are clouds dear
        for block in self.blocks:
            block.draw(self.cloud_size * multiple, memory, self.random, if_moved=if_moved)
        return self.settle(near)

    def settle(self, near: np.ndarray) -> list[Integral]:
        shape = self.hierarchy.shape(near)
        return [block.settle(shape) for block in self.blocks]


def _carry(study: Study, method: Method, design: Design) -> str:
    """People learned each phase with that phase's parameters. Replaying it with a later one's invents differences.

    A replay remains where the earlier phases have no estimates, or do not follow one another.
    """
    if method.carry == "reset":
        return "reset"
    cells = study.trials.groupby(["participant", "phase"], observed=True, sort=False).ngroup()
    return "fitted" if len(design.phases) > 1 and cells.is_monotonic_increasing else "replay"


def _scores(model: Model, parts: Sequence[Study], method: Method) -> Scores:
    """A strategy's unit is the weight that changes the log odds of one door against another by about 1.

    The goal's pull is the weight on `map` alone that comes nearest to all that pulls towards the goal.
    """
    if not model.is_penalised:
        return Scores(model)
    names = list(model.weight_bounds)
    contrasts = (contrasts_of(model.features, find_choices(part, method)).rows for part in parts)
    products = np.mean([rows.T @ rows / max(len(rows), 1) for rows in contrasts], axis=0)
    squares = pd.DataFrame(products[: len(names), : len(names)], names, names)
    units = dict(zip(names, 1 / np.maximum(np.sqrt(np.diag(squares)), LEAST_SPREAD), strict=True))
    pulling = [name for name in TOWARDS_GOAL if name in names]
    if "map" not in pulling or len(pulling) == 1 or not squares["map"]["map"]:
        return Scores(model, units)
    return Scores(model, units, {name: squares["map"][name] / squares["map"]["map"] for name in pulling})


class Approximation(NamedTuple):
    centre: np.ndarray
    axes: np.ndarray
    """The covariance is axes axes'."""
    log_evidence: float
    """The variational bound on the log probability of all choices, with every parameter integrated out."""
    log_likelihoods: pd.Series
    """Each participant's, at the centre."""
    shortfall: float
    """About how much more evidence a better fit would find."""


def approximate(density: Density) -> Approximation:
    size = density.hierarchy.size
    centre = np.zeros(size)
    if len(density.blocks) > 2:  # one block finds the way, and the others' first clouds go where it leads
        pilot = copy(density)
        pilot.blocks = density.blocks[:1]
        centre = _find_mode(pilot, centre)[0]
        density.note(density.settle(centre))
    centre, unit = _find_mode(density, centre)
    # Points at the typical distance whose mean is 0 and whose covariance is exactly the identity.
    half = np.sqrt(size) * np.linalg.qr(density.random.normal(size=(size, size))).Q
    directions, axes = np.concatenate([half, -half]), np.diag(unit)
    # The larger the study, the more of its posterior's SDs a given way is long.
    narrowness, highest = np.sqrt(density.largeness), -np.inf
    for done in range(round(MOST_ROUNDS * min(narrowness, 4))):
        at_centre = density.redraw(centre, 1, memory=0.3, if_moved=True)
        heights, slopes = np.empty(len(directions)), np.empty_like(directions)
        for number, direction in enumerate(directions):
            heights[number], slopes[number], integrals = density(centre + axes @ direction)
            density.note(integrals)
        log_evidence = heights.mean() + np.linalg.slogdet(axes).logabsdet + size / 2
        highest = max(highest, log_evidence)
        bend = -directions.T @ slopes @ axes / len(directions)
        values, vectors = np.linalg.eigh((bend + bend.T) / 2)
        # Whole steps can swing to and fro for ever.
        values = values if done < 2 else (1 + values) / 2
        # Widen by degrees, and never much beyond the prior.
        ways, lengths, turn = np.linalg.svd(axes @ (vectors / np.sqrt(np.maximum(values, 0.15))) @ vectors.T)
        before, axes = axes, ways * np.minimum(lengths, 1.1) @ turn
        step = slopes.mean(axis=0) @ axes
        share = 0.8 if done < 2 * narrowness else 0.5
        centre = centre + share * axes @ step / max(np.abs(step).max() / LONGEST_STEP / narrowness, 1)
        change = np.abs(np.log(np.linalg.svd(np.linalg.solve(before, axes), compute_uv=False)))
        if (shortfall := step @ step / 2 + change @ change) < 1 + size / 16:
            break
    else:  # a search that wanders may have left better fits behind
        shortfall = max(shortfall, highest - log_evidence)
    people = [name for block in density.blocks for name in block.people]
    log_likelihoods = pd.Series(np.concatenate([integral.log_likelihood for integral in at_centre]), people)
    return Approximation(centre, axes, log_evidence, log_likelihoods, shortfall)


def _find_mode(density: Density, centre: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Roughly, and with each coordinate's unit."""
    for _ in range(MOST_CLIMBS):
        centre, unit, gain = _climb(density, centre)
        if gain < len(centre) / 2:
            break
    return centre, unit


def _climb(density: Density, start: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """Towards the mode, as far as one set of clouds can be trusted: the point, each coordinate's unit, the gain."""
    hierarchy, design = density.hierarchy, density.hierarchy.design
    # Clouds in many dimensions cover too little for these long steps.
    integrals = density.redraw(start, int(hierarchy.scores.size <= FEW_PARAMETERS), memory=0, if_moved=True)
    sd = hierarchy.shape(start).of(design.between)[1]
    reliability = np.zeros_like(sd)
    for block, integral in zip(density.blocks, integrals, strict=True):
        cell = design.people.get_indexer(block.cells["participant"]), block.phase
        reliability[cell] = 1 - np.diagonal(integral.posterior.covariance, axis1=1, axis2=2) / sd[cell] ** 2
    unit = hierarchy.rough_precision(np.clip(reliability, 0, 1), sd) ** -0.5
    first_height = density(start)[0]

    def depth(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        height, slope, _ = density(unit * scaled)
        return first_height - height, -unit * slope

    limits = (start[:, None] + [-REACH_OF_CLIMB, REACH_OF_CLIMB]) / unit[:, None]
    options = {"maxfun": STEPS_OF_CLIMB, "gtol": 0.3}
    found = minimize(depth, start / unit, jac=True, method="L-BFGS-B", bounds=limits, options=options)
    density.note(density.settle(unit * found.x))
    return unit * found.x, unit, -found.fun
