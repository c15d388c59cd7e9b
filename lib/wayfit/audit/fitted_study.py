"""A study with its fits: what every check starts from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from wayfit.audit.rewalk import move_limit, rewalk
from wayfit.config.method import Method
from wayfit.fitting.selection import selected_model
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS
from wayfit.running.seeds import generator
from wayfit.study.store import load_study
from wayfit.study.study import Study
from wayfit.tables.results import read_result

# Participants with more visits than this get fewer simulations each, since each one costs more.
USUAL_VISITS = 1000
LEAST_SHARE, LONG_VISITS, FEWEST_AGENTS = 1 / 3, 5000, 3


@dataclass(frozen=True, eq=False)
class FittedStudy:
    study: Study
    fits: pd.DataFrame
    method: Method
    td_model: str
    """The selected TD model."""
    extra_models: Sequence[str] = ()
    seed: int = 1
    effort: float = 1.0
    max_moves: int | None = None
    """`simulation.max_moves`, if the study is simulated."""

    @cached_property
    def models(self) -> dict[str, Model]:
        """Every fitted model, each after those that it nests."""
        models = [
            find_model(entry, self.method, self.td_model) for entry in (*PAPER_MODELS, *self.extra_models)
        ]
        return {model.name: model for model in models}

    @cached_property
    def move_limit(self) -> int:
        return move_limit(self.study, self.max_moves)

    def fits_of(self, model: str, study: Study) -> pd.DataFrame:
        """One model's fits to the participants of this part of the study."""
        return self.fits[(self.fits["model"] == model) & self.fits["participant"].isin(study.participants)]

    def walk(self, study: Study, model: Model, parameters: pd.DataFrame, purpose: str) -> Study:
        return rewalk(
            study, model, parameters, self.method, seed=self.seed, purpose=purpose, max_moves=self.move_limit
        )

    def agents(self, usual: int) -> int:
        """How many agents to simulate, where `usual` suits an effort of 1 and walks of the paper's length."""
        people = len(self.study.participants)
        length = len(self.study.visits) / people
        agents = usual * np.clip(USUAL_VISITS / length, LEAST_SHARE, 1)
        # A few very long walks would otherwise be simulated hundreds of times each.
        agents = min(agents, max(agents * LONG_VISITS / length, people, FEWEST_AGENTS))
        return math.ceil(agents * self.effort)

    def copies(self, usual: int) -> int:
        """How many agents take each participant's place, for at least that many in all."""
        return math.ceil(self.agents(usual) / len(self.study.participants))

    def sample(self, most: int) -> Study:
        """A seeded sample of the participants who were fitted, or all of them if there are no more."""
        fitted = np.flatnonzero(pd.Index(self.study.participants).isin(self.fits["participant"]))
        chosen = np.zeros(len(self.study.participants), bool)
        chosen[generator(self.seed, "audit sample").permutation(fitted)[:most]] = True
        kept = np.repeat(chosen, np.diff(self.study.first_trial))
        return replace(
            self.study,
            trials=self.study.trials[kept].reset_index(drop=True),
            visits=self.study.visits[np.repeat(kept, self.study.trials["n_visits"])],
        )


def load_fitted_study(
    study: str, fits: Iterable[str], selection: str, method: dict[str, Any], **settings: Any
) -> FittedStudy:
    """From the workflow's files. `settings` are the remaining fields."""
    tables = [table for table in map(read_result, fits) if len(table)]
    td_model = selected_model(read_result(selection))
    return FittedStudy(
        load_study(study), pd.concat(tables, ignore_index=True), Method(**method), td_model, **settings
    )
