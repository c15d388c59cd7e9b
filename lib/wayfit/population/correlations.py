"""Correlations of true values among people of the same group and covariates: links, and stability."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from wayfit.population.estimates import spread_of, summarise, summarise_correlation, verdict
from wayfit.population.hierarchy import MOST_PHASES_IN_PAIRS
from wayfit.population.sampling import Posterior
from wayfit.population.verdicts import (
    FEWEST_PEOPLE,
    NOT_CONVERGED,
    OF_DIFFERENCE,
    OF_LINK,
    REPLAYED,
    TOO_FEW,
)


def _correlation(posterior: Posterior, a: tuple[str, int], b: tuple[str, int]) -> np.ndarray:
    """By draw, at the centre of the groups and covariates."""
    centre = np.eye(len(posterior.hierarchy.design.kinds))[:1]
    covariance = spread_of(posterior, centre, [a, b])[1][:, 0]
    return covariance[:, 0, 1] / np.sqrt(covariance[:, 0, 0] * covariance[:, 1, 1])


def correlations_table(posterior: Posterior, smallest: float) -> pd.DataFrame:
    """`smallest` is the least correlation that matters. Many phases have one stability, with no phase named."""
    scores, design = posterior.hierarchy.scores, posterior.hierarchy.design
    phases, present = design.phases, design.present.to_numpy()
    pairs, rows = list(combinations(range(len(phases)), 2)), []

    def add(kind: str, a: str, b: str, p: int, q: int, found: dict[str, Any]) -> None:
        n = (
            present[:, [p, q]].all(axis=1).sum()
            if kind == "stability"
            else present[:, [p, q]].sum(axis=0).min()
        )
        rows.append(
            {
                "kind": kind,
                "parameter_a": a,
                "parameter_b": b,
                "phase_a": phases[p],
                "phase_b": phases[q],
                "n": n,
            }
            | found
        )

    if scores.main_pair:
        a, b = scores.main_pair
        links = [_correlation(posterior, (a, p), (b, p)) for p in range(len(phases))]
        for p, draws in enumerate(links):
            add("link", a, b, p, p, summarise_correlation(posterior, draws))
        for p, q in pairs:
            add("link difference", a, b, p, q, summarise(posterior, links[p] - links[q]))
    for name in scores.quantities:
        if len(phases) <= MOST_PHASES_IN_PAIRS:
            for p, q in pairs:
                add(
                    "stability",
                    name,
                    name,
                    p,
                    q,
                    summarise_correlation(posterior, _correlation(posterior, (name, p), (name, q))),
                )
        else:
            draws = np.mean(
                [_correlation(posterior, (name, p), (name, p + 1)) for p in range(len(phases) - 1)], axis=0
            )
            pooled = {"phase_a": "", "phase_b": "", "n": (present.sum(axis=1) > 1).sum()}
            add("stability", name, name, 0, 1, summarise_correlation(posterior, draws) | pooled)
    for row in rows:
        row["smallest"] = smallest
        row["note"] = TOO_FEW if row["n"] < FEWEST_PEOPLE else "" if posterior.converged else NOT_CONVERGED
        # A replay gives earlier phases the later one's learning parameters, which makes them look stable.
        if posterior.density.replays and row["parameter_a"] in scores.model.learning_bounds:
            row["note"] = row["note"] or REPLAYED
        row["p"] = np.nan if row["note"] else row["p"]
        row["verdict"] = verdict(
            row, row["p"], OF_DIFFERENCE if row["kind"] == "link difference" else OF_LINK
        )
    return pd.DataFrame(rows)
