"""Each participant's estimates, and how reliable one person's estimate is."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.population.estimates import summarise_correlation
from wayfit.population.hierarchy import Shape
from wayfit.population.marginal import Block
from wayfit.population.sampling import Posterior


class Individuals(NamedTuple):
    """Each participant's posterior in each phase. Every quantity under every draw would be too much to keep."""

    cells: pd.DataFrame
    """participant and phase."""
    means: np.ndarray
    sds: np.ndarray
    """By cell and quantity."""
    omega: np.ndarray
    """Its mean by draw of the population and cell, or no draw where the model has no ω."""
    sum_of_variances: np.ndarray
    sum_of_squares: np.ndarray
    """Of the cells' means. Both are by phase, draw and quantity."""
    sum_of_products: np.ndarray
    """Of the means with the design: by phase, draw, term and quantity."""


def find_individuals(posterior: Posterior) -> Individuals:
    density, design = posterior.density, posterior.hierarchy.design
    shapes = [Shape(*parts) for parts in zip(*posterior.shapes, strict=True)]
    names = list(posterior.hierarchy.scores.quantities)
    means, sds, omega, sums = [], [], [], [0.0, 0.0, 0.0]
    for block in density.blocks:
        mean, variance = np.array(list(_under_kept_clouds(block, shapes))).swapaxes(0, 1)
        means.append(np.tensordot(posterior.weights, mean, 1))
        sds.append(np.sqrt(variance.mean(axis=0) + mean.var(axis=0)))
        omega.append(mean[..., names.index("omega")].copy() if "omega" in names else mean[:0, :, 0].copy())
        in_phase = (block.phase == np.arange(len(design.phases))[:, None, None]).astype(float)[:, :, None]
        own = in_phase @ variance, in_phase @ mean**2, (in_phase * block.terms[block.person].T) @ mean
        sums = [total + part for total, part in zip(sums, own, strict=True)]
    variances, squares, products = map(np.asarray, sums)
    return Individuals(
        pd.concat([block.cells[["participant", "phase"]] for block in density.blocks], ignore_index=True),
        np.concatenate(means),
        np.concatenate(sds),
        np.concatenate(omega, axis=1),
        variances[:, :, 0],
        squares[:, :, 0],
        products,
    )


def _under_kept_clouds(block: Block, shapes: list[Shape]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The chains' clouds share the shapes out, so that their errors average."""
    ends = np.linspace(0, len(shapes), len(block.kept) + 1).astype(int)
    for kept, span in zip(block.kept, pairwise(ends), strict=True):
        block.cloud, block.factors = kept
        yield from _moments(block, shapes[slice(*span)])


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
    columns = [*names, *(f"{name}_sd" for name in names)]
    return individuals.cells.join(
        pd.DataFrame(np.hstack([individuals.means, individuals.sds]), columns=columns)
    )


def reliability_table(posterior: Posterior, individuals: Individuals) -> pd.DataFrame:
    """The share of the true variance within a group that the estimates capture: their squared r with the truth."""
    design, rows = posterior.hierarchy.design, []
    for at, phase in enumerate(design.phases):
        own = (individuals.cells["phase"] == phase).to_numpy()
        terms = design.between[design.people.get_indexer(individuals.cells["participant"][own])]
        freedom, products = len(terms) - np.linalg.matrix_rank(terms), individuals.sum_of_products[at]
        of_design = (products * (np.linalg.pinv(terms.T @ terms, 1e-10) @ products)).sum(axis=1)
        within = (individuals.sum_of_squares[at] - of_design).clip(0)
        for position, name in enumerate(posterior.hierarchy.scores.quantities if freedom > 1 else []):
            captured = within[:, position] / freedom
            share = captured / (captured + individuals.sum_of_variances[at, :, position] / len(terms))
            # A share is stretched to look like a correlation, so that its interval stays within 0 and 1.
            found = summarise_correlation(posterior, 2 * share - 1)
            limits = {column: (found[column] + 1) / 2 for column in ("estimate", "ci_low", "ci_high")}
            rows.append({"parameter": name, "phase": phase, "n": len(terms)} | limits)
    return pd.DataFrame(rows)
