"""The distribution of the fitted r(ω, θ) at a true correlation, from the refitted cohorts.

Agents are independent, so taking each participant's stand-in from a cohort picked at random makes another
cohort of the same size and design. Picking between two links makes a cohort with a link between them.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wayfit.audit.estimates.population import LINKED
from wayfit.stats.guarded import JITTER

RECOMBINED = 4000
VALUES_AT_ONCE = 200_000
ALMOST_ONE = 1 - 1e-9


class Recombiner:
    """For these phases and these participants."""

    def __init__(self, refits: pd.DataFrame, phases: Sequence[str], participants: Sequence[str]) -> None:
        cohorts = refits[["link", "cohort"]].drop_duplicates().sort_values(["link", "cohort"])
        self.links, self._first, self.counts = np.unique(
            cohorts["link"], return_index=True, return_counts=True
        )
        rows = refits[refits["phase"].isin(phases) & refits["participant"].isin(participants)]
        self.values = np.full((len(phases), len(LINKED), len(cohorts), len(participants)), np.nan)
        """By phase, ω or θ, cohort in the order of the links, and participant."""
        phase, cohort, who = (
            pd.Index(names).get_indexer(rows[column])
            for column, names in {
                "phase": phases,
                "cohort": cohorts["cohort"],
                "participant": participants,
            }.items()
        )
        self.values[phase, :, cohort, who] = rows[list(LINKED)].to_numpy(float)

    def correlations(self, link: float, random: np.random.Generator) -> np.ndarray:
        """By phase and recombined cohort, and NaN where ω or θ does not vary."""
        shares = np.array([np.interp(link, self.links, unit) for unit in np.eye(len(self.links))])
        chances, n = np.repeat(shares / self.counts, self.counts), self.values.shape[-1]
        flat = self.values.reshape(*self.values.shape[:2], -1)
        # Drawing from a long table of cohorts is much quicker than a weighted draw for every stand-in.
        table = np.searchsorted(np.cumsum(chances), (np.arange(100_000) + 0.5) / 100_000) * n
        parts = []
        for some in np.array_split(np.arange(RECOMBINED), -(-RECOMBINED * n // VALUES_AT_ONCE)):
            picked = table[random.integers(len(table), size=(len(some), n))] + np.arange(n)
            parts.append([_correlate(*np.take(phase, picked, axis=1)) for phase in flat])
        z = fisher_z(np.hstack(parts))
        # A finite pool has too little spread, and an uncertain centre. At 200 cohorts this adds 0.5%.
        widening = np.sqrt((1 + np.sum(shares**2 / self.counts)) / (1 - np.sum(shares / self.counts)))
        centre = np.ma.masked_invalid(z).mean(axis=1, keepdims=True).filled(np.nan)
        return np.tanh(centre + widening * (z - centre))


def fisher_z(r: np.ndarray) -> np.ndarray:
    return np.arctanh(np.clip(r, -ALMOST_ONE, ALMOST_ONE))


def _correlate(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Pearson's r in each row, without the agents who had no choice to fit."""
    missing = np.isnan(x)
    n = np.maximum(x.shape[1] - missing.sum(axis=1), 1)
    for values in (x, y):
        values[missing] = 0
        values -= (values.sum(axis=1) / n)[:, None]
        values[missing] = 0
    xx, yy, xy = (np.einsum("ij,ij->i", *pair) for pair in [(x, x), (y, y), (x, y)])
    return xy / np.sqrt(np.where(np.minimum(xx, yy) > JITTER**2, xx * yy, np.nan))
