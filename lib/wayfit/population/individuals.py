"""Each participant's estimates, and how reliable one person's estimate is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.population.estimates import summarise_correlation
from wayfit.population.hierarchy import Shape
from wayfit.population.marginal import Block
from wayfit.population.sampling import Posterior

CLOUD_MULTIPLE = 8


class Individuals(NamedTuple):
    """Each participant's posterior in each phase, under each draw of the population."""

    cells: pd.DataFrame
    """participant and phase."""
    means: np.ndarray
    """By draw, cell and quantity."""
    variances: np.ndarray
    """Averaged over the draws."""
    phase_variances: np.ndarray
    """Averaged over each phase's cells instead: by draw, phase and quantity."""


def find_individuals(posterior: Posterior) -> Individuals:
    density, design = posterior.density, posterior.hierarchy.design
    density.redraw(posterior.points.mean(axis=0), CLOUD_MULTIPLE, memory=1)
    shapes = [Shape(*parts) for parts in zip(*posterior.shapes, strict=True)]
    means, variances, totals = [], [], []
    for block in density.blocks:
        mean, variance = np.array(list(_moments(block, shapes))).swapaxes(0, 1)
        means.append(mean.astype(np.float32))
        variances.append(variance.mean(axis=0))
        totals.append((block.phase == np.arange(len(design.phases))[:, None]) @ variance)
    return Individuals(
        pd.concat([block.cells[["participant", "phase"]] for block in density.blocks], ignore_index=True),
        np.concatenate(means, axis=1),
        np.concatenate(variances),
        np.sum(totals, axis=0) / design.present.sum().to_numpy()[:, None],
    )


def _moments(block: Block, shapes: list[Shape]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each shape, the mean and variance of each quantity in each cell."""
    if block.cloud is None:
        linear = np.array(block.scores.values(np.eye(block.scores.size)))
        for mean, covariance in (block.integrate(shape).posterior for shape in shapes):
            yield mean @ linear.T, (linear @ covariance * linear).sum(axis=-1)
        return
    values = np.stack(block.scores.values(block.cloud.scores()), axis=1)
    middle = values.mean(axis=-1)
    values = (values - middle[..., None]).astype(np.float32)
    powers = np.concatenate([values, values**2], axis=1)
    for shape in shapes:
        priors = block.integrate(shape).priors
        assert priors is not None
        weights = block.cloud.weights(priors)[0]
        mean, square = np.split(
            (powers @ weights[..., None])[..., 0] / weights.sum(axis=1)[:, None], 2, axis=1
        )
        yield mean + middle, np.maximum(square - mean**2, 0)


def participants_table(posterior: Posterior, individuals: Individuals) -> pd.DataFrame:
    """Posterior means and SDs, which are shrunk towards people of the same group and covariates."""
    names = list(posterior.hierarchy.scores.quantities)
    means = np.einsum("d,dcq->cq", posterior.weights, individuals.means)
    sds = np.sqrt(individuals.variances + individuals.means.var(axis=0))
    columns = [*names, *(f"{name}_sd" for name in names)]
    return individuals.cells.join(pd.DataFrame(np.hstack([means, sds]), columns=columns))


def reliability_table(posterior: Posterior, individuals: Individuals) -> pd.DataFrame:
    """The share of the true variance within a group that the estimates capture: their squared r with the truth."""
    design, rows = posterior.hierarchy.design, []
    for at, phase in enumerate(design.phases):
        own = (individuals.cells["phase"] == phase).to_numpy()
        terms = design.between[design.people.get_indexer(individuals.cells["participant"][own])]
        freedom, solver = len(terms) - np.linalg.matrix_rank(terms), np.linalg.pinv(terms)
        for position, name in enumerate(posterior.hierarchy.scores.quantities if freedom > 1 else []):
            means = individuals.means[:, own, position]
            captured = ((means - means @ solver.T @ terms.T) ** 2).sum(axis=1) / freedom
            share = captured / (captured + individuals.phase_variances[:, at, position])
            # A share is stretched to look like a correlation, so that its interval stays within 0 and 1.
            found = summarise_correlation(posterior, 2 * share - 1)
            limits = {column: (found[column] + 1) / 2 for column in ("estimate", "ci_low", "ci_high")}
            rows.append({"parameter": name, "phase": phase, "n": len(terms)} | limits)
    return pd.DataFrame(rows)
