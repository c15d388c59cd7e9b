"""What every check starts from: the fitted study, and how much to simulate for it."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.fitting.fitted import FittedStudy, load_fitted_study
from wayfit.running.job import Job
from wayfit.running.seeds import generator
from wayfit.study.study import Study

# Participants with more visits than this get fewer simulations each, since each one costs more.
USUAL_VISITS = 1000
LEAST_SHARE, LONG_VISITS, FEWEST_AGENTS = 1 / 3, 5000, 3


@dataclass(frozen=True, eq=False)
class AuditedStudy:
    fitted: FittedStudy
    seed: int = 1
    effort: float = 1.0
    simulation: Simulation | None = None
    data: Data | None = None
    population: pd.DataFrame | None = None
    """The hybrid's scores. The workflow gives these two only to the tasks of a check that `needs` them."""
    statistics: Statistics = field(default_factory=Statistics)
    participants: pd.DataFrame | None = None
    """Groups and covariates, in long form. A check's tables get these two, and its tasks only if they need `groups`."""

    @property
    def study(self) -> Study:
        return self.fitted.study

    @cached_property
    def move_limit(self) -> int:
        """When an agent gives up a trial: at `simulation.max_moves`, or after the longest free trial observed."""
        if self.simulation:
            return self.simulation.max_moves
        return int(self.study.trials["n_visits"].to_numpy()[self.study.searches].max(initial=2)) - 1

    def count_agents(self, usual: int) -> int:
        """How many agents to simulate, where `usual` suits an effort of 1 and walks of the paper's length."""
        people = len(self.study.participants)
        length = len(self.study.visits) / people
        agents = usual * np.clip(USUAL_VISITS / length, LEAST_SHARE, 1)
        # A few very long walks would otherwise be simulated hundreds of times each.
        agents = min(agents, max(agents * LONG_VISITS / length, people, FEWEST_AGENTS))
        return math.ceil(agents * self.effort)

    def count_cohorts(self, usual: int) -> int:
        """How many agents take the place of each participant in the sample, for that many in all."""
        return math.ceil(self.count_agents(usual) / len(self._shuffled))

    def sample(self, most: int) -> Study:
        """A seeded sample of the participants who were fitted, or all of them if there are no more."""
        return self.study.select(np.isin(np.arange(len(self.study.participants)), self._shuffled[:most]))

    @cached_property
    def _shuffled(self) -> np.ndarray:
        fitted = pd.Index(self.study.participants).isin(self.fitted.fits["participant"].unique())
        return generator(self.seed, "audit sample").permutation(np.flatnonzero(fitted))


def load_audited_study(job: Job) -> AuditedStudy:
    """From whichever inputs and parameters the job's rule has."""
    params = job.params
    return AuditedStudy(
        load_fitted_study(job.input.study, job.input.fits, params.method, params.get("extra_models", ())),
        params.seed,
        params.effort,
        params.simulation,
        data=params.get("data"),
        population=job.table("population") if job.input.get("population") else None,
        statistics=params.statistics or Statistics(),
        participants=job.table("participants") if job.input.get("participants") else None,
    )
