"""Simulated agents in the participants' places: the same maze, starts, goals and numbers of trials."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.fitting.selection import gather_fits
from wayfit.fitting.study import fit_models
from wayfit.models.model import Model
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.walk import simulate_walks
from wayfit.study.study import Study

VISITS_PER_BATCH = 120_000


@dataclass(frozen=True, eq=False)
class Agents:
    """A batch of agents who follow one model: each of `people`, once in each cohort, named "cohort/name"."""

    audited: AuditedStudy
    model: Model
    purpose: str
    """An agent's choices depend on the seed, the purpose and its name, and not on who else is in the batch."""
    people: Study
    cohorts: range
    parameters: pd.DataFrame | None = None
    """By participant and phase. By default, each agent takes its participant's fit."""
    from_population: bool = False
    """Whether the parameters are drawn from the estimated population instead."""

    @cached_property
    def truth(self) -> pd.DataFrame:
        """Each agent's parameters, by participant and phase."""
        own = self.parameters
        own = self.audited.fitted.fits_of(self.model.name, self.people) if own is None else own
        truth = own.iloc[np.tile(np.arange(len(own)), len(self.cohorts))].reset_index(drop=True)
        truth["participant"] = pd.array(self._names(own["participant"].tolist()), dtype=str)
        if self.from_population:
            first = self._names(self.people.participants)[0]
            random = generator(self.audited.seed, self.purpose, "parameters", first)
            return self.audited.population.draw(self.model, truth, random)
        return truth[["participant", "phase", *self.model.bounds]]

    def walk(self, changes: Mapping[str, np.ndarray] | None = None) -> Study:
        """The agents' own walks. `changes` gives some parameters a value for each trial of `people`."""
        design, audited = self._design(), self.audited
        values = parameters_by_trial(self.truth, design, self.model)
        values |= {name: np.tile(value, len(self.cohorts)) for name, value in (changes or {}).items()}
        seeds = [generator(audited.seed, self.purpose, name).integers(2**32) for name in design.participants]
        return simulate_walks(
            design, self.model, values, audited.fitted.method, np.array(seeds), audited.move_limit
        )

    def refit(self, walks: Study, models: Sequence[Model] = ()) -> pd.DataFrame:
        """These models' fits to the walks, or else the agents' own model's, found as the participants' were."""
        method = self.audited.fitted.method
        return gather_fits([fit_models(walks, method, models or [self.model])], method.bic_n, walks.phases)

    def _design(self) -> Study:
        tiled = self.people.take_trials(np.tile(np.arange(len(self.people.trials)), len(self.cohorts)))
        names = pd.Index(self._names(self.people.participants), dtype=str)
        codes = np.repeat(np.arange(len(names)), np.tile(np.diff(self.people.first_trial), len(self.cohorts)))
        return replace(tiled, trials=tiled.trials.assign(participant=pd.Categorical.from_codes(codes, names)))

    def _names(self, participants: Sequence[str]) -> list[str]:
        return [f"{cohort}/{name}" for cohort in self.cohorts for name in participants]


def cast_agents(
    audited: AuditedStudy, model: Model, purpose: str, usual: int, *, from_population: bool = False
) -> list[Agents]:
    """About `usual` agents at an effort of 1, in batches: whole copies of the participants, or a sample of them."""
    wanted = audited.count_agents(usual)
    people = audited.sample(wanted)
    cohorts = range(math.ceil(wanted / len(people.participants)))
    return in_batches(Agents(audited, model, purpose, people, cohorts, from_population=from_population))


def in_batches(agents: Agents) -> list[Agents]:
    """The same agents, in batches that are small enough to hold and large enough to be worth starting."""
    batches = []
    for people in agents.people.batches(max(VISITS_PER_BATCH // len(agents.cohorts), 1)):
        at_once = math.ceil(2 * VISITS_PER_BATCH / len(people.visits))
        batches += [
            replace(agents, people=people, cohorts=agents.cohorts[first : first + at_once])
            for first in range(0, len(agents.cohorts), at_once)
        ]
    return batches


def parameters_by_trial(parameters: pd.DataFrame, study: Study, model: Model) -> dict[str, np.ndarray]:
    """A participant without any row has no scored choice, so the middle of the bounds will do."""
    return {
        name: np.nan_to_num(values, nan=float(np.mean(model.bounds[name])))
        for name, values in by_trial(parameters, study, model).items()
    }


def with_own_names(table: pd.DataFrame) -> pd.DataFrame:
    """A table about agents, with their participants' names and a `cohort` column."""
    which, names = pd.factorize(table["participant"])
    parts = [name.split("/", 1) for name in names.tolist()]
    return table.assign(
        participant=pd.array([name for _, name in parts], dtype=str).take(which),
        cohort=np.array([cohort for cohort, _ in parts], np.int64)[which],
    )
