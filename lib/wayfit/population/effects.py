"""Each quantity's mean in each phase and group, the differences between those, and the covariates' slopes."""

from collections.abc import Iterator, Mapping
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from wayfit.population.design import COVARIATE, Design
from wayfit.population.estimates import spread_of, summarise, verdict
from wayfit.population.sampling import Posterior
from wayfit.population.verdicts import (
    FIXED_LEARNING,
    MAIN,
    NOT_COMPARABLE,
    NOT_CONVERGED,
    OF_DIFFERENCE,
    OF_LINK,
)

FEWEST_IN_CELL = 2
# Unless the config says, an effect matters from half an SD between people, or a tenth of the range if that is less.
SHARE_OF_SD, SHARE_OF_RANGE = 0.5, 0.1


class Cells(NamedTuple):
    """Every combination of groups that someone has, in every phase."""

    terms: np.ndarray
    """A row of the design for each combination."""
    levels: list[tuple[str, pd.Categorical]]
    """Each factor's name, and its level in each cell. Those within a person come first."""
    n_within: int
    counts: np.ndarray


def _cells(design: Design) -> Cells:
    codes = np.column_stack(
        [np.zeros(len(design.people)), *(each.cat.codes for _, each in design.groups.items())]
    )
    _, first, combination = np.unique(codes, axis=0, return_index=True, return_inverse=True)
    groups, n_phases = design.groups.iloc[first], len(design.phases)
    levels = [
        (str(name), pd.Categorical(np.tile(column, len(first)), pd.unique(column)))
        for name, column in design.factors.items()
    ]
    levels += [(str(name), column.array.repeat(n_phases)) for name, column in groups.items()]
    return Cells(
        design.terms(groups),
        levels,
        design.factors.shape[1],
        design.present.groupby(combination).sum().to_numpy().ravel(),
    )


def _cell_means(posterior: Posterior, quantity: str, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the SD between people, by draw and cell."""
    by_phase = [
        spread_of(posterior, terms, [(quantity, at)]) for at in range(len(posterior.hierarchy.design.phases))
    ]
    mean, variance = (
        np.stack(part, axis=2).reshape(len(posterior.points), -1) for part in zip(*by_phase, strict=True)
    )
    return mean, np.sqrt(variance)


def _contrast(cells: Cells, signs: Mapping[int, Mapping[Any, float]]) -> np.ndarray:
    """Weights on the cells. `signs` weighs some factors' levels, and the other factors are averaged over.

    Only levels of the others in which every compared cell has people count. With none, all weights are 0.
    """
    weights, others = np.ones(len(cells.counts)), [np.zeros(len(cells.counts))]
    for factor, (_, levels) in enumerate(cells.levels):
        if factor in signs:
            weights *= [signs[factor].get(level, 0) for level in levels]
        else:
            others.append(levels.codes)
    stratum = np.unique(np.column_stack(others), axis=0, return_inverse=True)[1]
    filled = np.bincount(stratum, (weights != 0) & (cells.counts >= FEWEST_IN_CELL))
    whole = filled == np.prod([len(levels) for levels in signs.values()])
    return weights * whole[stratum] / max(whole.sum(), 1)


def _questions(cells: Cells) -> Iterator[tuple[dict[str, str], np.ndarray]]:
    """Each difference: overall, within each level of each other factor, and between two such levels."""
    names = [name for name, _ in cells.levels]
    levels = {
        at: list(column.categories)
        for at, (_, column) in enumerate(cells.levels)
        if len(column.categories) > 1
    }

    def pairs(factor: int, other: int) -> Iterator[tuple[Any, Any, dict[str, Any]]]:
        topic = "phases" if max(factor, other) < cells.n_within else "groups"
        about = {"topic": topic, "factor": names[factor], "across_phases": factor < cells.n_within}
        return ((a, b, about | {"a": a, "b": b}) for a, b in combinations(levels[factor], 2))

    for factor in levels:
        for a, b, about in pairs(factor, factor):
            yield about | {"kind": "overall"}, _contrast(cells, {factor: {a: 1, b: -1}})
    for factor, other in permutations(levels, 2):
        for a, b, about in pairs(factor, other):
            about["within_factor"] = names[other]
            for level in levels[other]:
                weights = _contrast(cells, {factor: {a: 1, b: -1}, other: {level: 1}})
                yield about | {"kind": "within", "within": level}, weights
            for c, d in combinations(levels[other] if factor < other else [], 2):
                weights = _contrast(cells, {factor: {a: 1, b: -1}, other: {c: 1, d: -1}})
                crossed = {"factor": f"{names[factor]} × {names[other]}", "within": f"{c} − {d}"}
                yield about | crossed | {"kind": "interaction"}, weights


def _slopes(
    posterior: Posterior, quantity: str, cells: Cells
) -> Iterator[tuple[dict[str, str], np.ndarray, float]]:
    """For one unit of each covariate, near its mean: overall and in each phase. The last is its SD."""
    design = posterior.hierarchy.design
    places = [({"kind": "overall"}, _contrast(cells, {}))]
    for factor, (name, levels) in enumerate(cells.levels[: cells.n_within]):
        for level in levels.categories if len(levels.categories) > 1 else []:
            about = {"kind": "within", "within": level, "within_factor": name}
            places.append((about, _contrast(cells, {factor: {level: 1}})))
    for term, (name, sd) in zip(
        np.flatnonzero(design.kinds == COVARIATE), design.covariates.std().items(), strict=True
    ):
        half = np.eye(len(design.kinds))[term] / 2
        above, below = (_cell_means(posterior, quantity, cells.terms + way)[0] for way in (half, -half))
        for about, weights in places:
            yield (
                about | {"topic": "covariates", "factor": str(name)},
                (above - below) @ weights / sd if sd > 0 else 0 * above[:, 0],
                sd,
            )


def effects_table(posterior: Posterior, smallest_effects: Mapping[str, float]) -> pd.DataFrame:
    """Holm's correction is over the pairs of one factor and kind, and over the main quantities or the others."""
    scores, cells = posterior.hierarchy.scores, _cells(posterior.hierarchy.design)
    questions, rows = list(_questions(cells)), []
    for quantity, behind in scores.quantities.items():
        means, sds = _cell_means(posterior, quantity, cells.terms)
        usual = min(
            SHARE_OF_SD * np.average(sds.mean(axis=0), weights=cells.counts),
            SHARE_OF_RANGE * np.ptp(scores.model.bounds[behind[0]]),
        )
        common: dict[str, Any] = {"parameter": quantity, "smallest": smallest_effects.get(quantity, usual)}
        centres = posterior.weights @ means
        for about, weights in questions:
            sides = {"mean_a": centres @ np.maximum(weights, 0), "mean_b": centres @ np.maximum(-weights, 0)}
            has_sides = about["kind"] != "interaction" and weights.any()
            rows.append(common | about | summarise(posterior, means @ weights) | (sides if has_sides else {}))
        for about, draws, sd in _slopes(posterior, quantity, cells):
            # From one SD below the covariate's mean to one above is like going from one group to another.
            smallest = {"smallest": common["smallest"] / (2 * sd) if sd > 0 else np.nan}
            rows.append(common | about | summarise(posterior, draws) | smallest)
    if not rows:
        return pd.DataFrame()
    table = pd.DataFrame(rows)
    testable = table["se"] > 0
    table.loc[~testable, ["estimate", "se", "ci_low", "ci_high"]] = np.nan
    table["note"] = np.where(testable, "" if posterior.converged else NOT_CONVERGED, NOT_COMPARABLE)
    if scores.model.is_penalised and "across_phases" in table:
        unfair = table["across_phases"].eq(True) & (table["parameter"] == "model_free")
        table.loc[unfair & testable, "note"] = FIXED_LEARNING
    table["p"] = table["p"].where(table["note"] == "")
    tested = table.dropna(subset="p").groupby(["factor", "kind", table["parameter"].isin(MAIN)])["p"]
    table["p_holm"] = tested.transform(lambda p: multipletests(p, method="holm")[1])
    table["verdict"] = [
        verdict(row, row["p_holm"], OF_LINK if pd.isna(row.get("a")) else OF_DIFFERENCE)
        for row in table.to_dict("records")
    ]
    return table


def means_table(posterior: Posterior) -> pd.DataFrame:
    """In each phase: over all groups, each counting equally, and in each group."""
    scores, design, rows = posterior.hierarchy.scores, posterior.hierarchy.design, []
    cells = _cells(design)
    whose: list[tuple[dict[str, str], dict[int, Any]]] = [({}, {})]
    for factor, (name, levels) in list(enumerate(cells.levels))[cells.n_within :]:
        whose += [({"column": name, "group": level}, {factor: {level: 1}}) for level in levels.categories]
    for quantity in scores.quantities:
        means, sds = _cell_means(posterior, quantity, cells.terms)
        for (about, signs), (phase, *levels) in product(whose, design.factors.itertuples(name=None)):
            weights = _contrast(cells, signs | {factor: {level: 1} for factor, level in enumerate(levels)})
            if weights.any():
                found = summarise(posterior, means @ weights)
                found |= {end: np.clip(found[end], *scores.bounds(quantity)) for end in ("ci_low", "ci_high")}
                found |= {"sd": posterior.weights @ sds @ weights, "n": cells.counts[weights > 0].sum()}
                rows.append({"parameter": quantity, "phase": phase} | about | found)
    return pd.DataFrame(rows)
