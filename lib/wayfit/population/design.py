"""What the population's means may depend on: the phases, the groups and the covariates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.linalg import helmert

from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.fitting.choices import find_choices
from wayfit.stats.membership import groups_in, scores_in
from wayfit.study.study import Study

EVERYONE, GROUP, GROUP_PAIR, COVARIATE = range(4)


@dataclass(frozen=True, eq=False)
class Design:
    present: pd.DataFrame
    """By participant and phase: whether they made a scored choice there."""
    factors: pd.DataFrame
    """By phase: its level of each factor within a person. Without named factors, the one column is `phase`."""
    groups: pd.DataFrame
    """By participant: a categorical column for each way of grouping them."""
    covariates: pd.DataFrame
    """By participant."""
    left_out: Sequence[str] = ()
    """Those who lack a group or a covariate."""

    @property
    def people(self) -> pd.Index:
        return self.present.index

    @property
    def phases(self) -> pd.Index:
        return self.present.columns

    @cached_property
    def within(self) -> np.ndarray:
        """By phase and term: the overall mean, then contrasts that treat all phases alike."""
        return np.column_stack([np.ones(len(self.phases)), _contrasts(len(self.phases))])

    @cached_property
    def between(self) -> np.ndarray:
        """By participant and term."""
        return self.terms(self.groups, self.covariates)

    @cached_property
    def kinds(self) -> np.ndarray:
        """What each column of `between` stands for."""
        sizes = [len(column.cat.categories) - 1 for _, column in self.groups.items()]
        pairs = sum(a * b for a, b in combinations(sizes, 2))
        return np.repeat(
            [EVERYONE, GROUP, GROUP_PAIR, COVARIATE], [1, sum(sizes), pairs, self.covariates.shape[1]]
        )

    def terms(self, groups: pd.DataFrame, covariates: pd.DataFrame | None = None) -> np.ndarray:
        """Rows like those of `between`, for any groups. Without `covariates`, these are at their means."""
        main = [_contrasts(len(column.cat.categories))[column.cat.codes] for _, column in groups.items()]
        crossed = [(a[:, :, None] * b[:, None]).reshape(len(groups), -1) for a, b in combinations(main, 2)]
        scores = np.zeros((len(groups), self.covariates.shape[1]))
        if covariates is not None:
            scores = ((covariates - self.covariates.mean()) / self.covariates.std()).fillna(0).to_numpy(float)
        return np.column_stack([np.ones(len(groups)), *main, *crossed, scores])

    def only(self, phase: str) -> Design:
        """One phase, and those who have it."""
        has = self.present[phase]
        return replace(
            self,
            present=self.present.loc[has, [phase]],
            factors=self.factors.loc[[phase]],
            groups=self.groups[has],
            covariates=self.covariates[has],
        )


def _contrasts(n_levels: int) -> np.ndarray:
    return helmert(n_levels).T


def lay_out(study: Study, method: Method, participants: pd.DataFrame | None, settings: Statistics) -> Design:
    """`participants` is in long form."""
    cells, factors = pd.concat([find_choices(part, method).table for part in study.batches()]), study.factors
    everyone = pd.Index(pd.unique(cells["participant"]))
    groups, covariates = pd.DataFrame(index=everyone), pd.DataFrame(index=everyone)
    for column in settings.groups:
        labels = groups_in(participants, column, everyone)
        groups[column] = labels.astype(pd.CategoricalDtype(pd.unique(labels)))
    for column in settings.covariates:
        covariates[column] = scores_in(participants, column)
    complete = groups.notna().all(axis=1) & covariates.notna().all(axis=1)
    cells = cells[cells["participant"].isin(everyone[complete])]
    phases = factors.index[factors.index.isin(cells["phase"])]
    present = cells.pivot(index="participant", columns="phase", values="n_choices")
    return Design(
        present.reindex(index=everyone[complete], columns=phases).notna(),
        factors.loc[phases].astype(str)
        if factors.shape[1]
        else pd.DataFrame({"phase": phases}, index=phases),
        groups[complete].apply(lambda column: column.cat.remove_unused_categories()),
        covariates[complete],
        everyone[~complete].tolist(),
    )
