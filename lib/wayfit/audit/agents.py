"""Simulated agents in the participants' places: the same maze, starts, goals and numbers of trials."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.fitting.selection import gather_fits
from wayfit.fitting.study import fit_models
from wayfit.models.model import Model
from wayfit.population.agents import draw_agents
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
    truth: pd.DataFrame
    """Each agent's parameters, by participant and phase."""
    source: str
    """Where they come from: "population" or "fits"."""

    def walk(
        self, changes: Mapping[str, np.ndarray] | None = None, allowance: np.ndarray | None = None
    ) -> Study:
        """The agents' own walks. `changes` gives some parameters a value for each trial of `people`.

        `allowance` has the most moves for each trial of all of the agents, in place of the study's one limit.
        """
        design, audited = self._design(), self.audited
        values = parameters_by_trial(self.truth, design, self.model)
        values |= {name: np.tile(value, len(self.cohorts)) for name, value in (changes or {}).items()}
        seeds = [generator(audited.seed, self.purpose, name).integers(2**32) for name in design.participants]
        most_moves = audited.move_limit if allowance is None else allowance
        return simulate_walks(design, self.model, values, audited.fitted.method, np.array(seeds), most_moves)

    def refit(self, walks: Study, rivals: Sequence[Model] = ()) -> pd.DataFrame:
        """The agents' own model fitted to the walks, exactly as to the participants. Or else each of the `rivals`.

        Rivals are only ranked, so they go without the closer look where values blow up, at a tenth of the cost.
        """
        method = self.audited.fitted.method
        fits = fit_models(walks, method, rivals or [self.model], thorough=not rivals)
        return gather_fits([fits], method.bic_n, walks.phases)

    def _design(self) -> Study:
        tiled = self.people.take_trials(np.tile(np.arange(len(self.people.trials)), len(self.cohorts)))
        names = pd.Index(_agent_names(self.people.participants, self.cohorts), dtype=str)
        codes = np.repeat(np.arange(len(names)), np.tile(np.diff(self.people.first_trial), len(self.cohorts)))
        return replace(tiled, trials=tiled.trials.assign(participant=pd.Categorical.from_codes(codes, names)))


def cast_agents(
    audited: AuditedStudy,
    model: Model,
    purpose: str,
    usual: int,
    *,
    people: Study | None = None,
    fits: pd.DataFrame | None = None,
    from_population: bool = False,
) -> list[Agents]:
    """About `usual` agents at an effort of 1, in batches: whole copies of the participants, or a sample of them.

    `people` and `fits` take the place of that sample and of the model's fits, which are the agents' parameters.
    With `from_population`, parameters are drawn from the population instead, if the study has one.
    """
    people = people or audited.sample(audited.count_agents(usual))
    fits = audited.fitted.fits_of(model.name) if fits is None else fits
    cast: list[Agents] = []
    for some, cohorts in _batches(people, range(audited.count_cohorts(usual))):
        own = fits.loc[fits["participant"].isin(some.participants), ["participant", "phase", *model.bounds]]
        truth = own.iloc[np.tile(np.arange(len(own)), len(cohorts))].reset_index(drop=True)
        truth["participant"] = pd.array(_agent_names(own["participant"].tolist(), cohorts), dtype=str)
        drawn = None
        if from_population and audited.population is not None:
            random = generator(audited.seed, purpose, "truth", len(cast))
            drawn = draw_agents(audited.population, model, truth, random)
        truth, source = (truth, "fits") if drawn is None else (drawn, "population")
        cast.append(Agents(audited, model, purpose, some, cohorts, truth, source))
    return cast


def copy_of_everyone(audited: AuditedStudy, model: Model, purpose: str) -> Study:
    """The whole study, walked by one agent in each participant's place, under that participant's name."""
    study, fits = audited.study, audited.fitted.fits_of(model.name)
    truth = fits.assign(participant=_agent_names(fits["participant"].tolist(), range(1)))
    walks = Agents(audited, model, purpose, study, range(1), truth, "fits").walk()
    return replace(walks, trials=walks.trials.assign(participant=study.trials["participant"]))


def parameters_by_trial(parameters: pd.DataFrame, study: Study, model: Model) -> dict[str, np.ndarray]:
    """A participant without any row has no scored choice, so any value within the bounds will do."""
    return {
        name: np.nan_to_num(values, nan=float(np.clip(0.5, *model.bounds[name])))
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


def _batches(people: Study, cohorts: range) -> list[tuple[Study, range]]:
    """Small enough to hold, and large enough to be worth starting."""
    batches = []
    for some in people.batches(max(VISITS_PER_BATCH // len(cohorts), 1)) if people.participants else ():
        at_once = math.ceil(2 * VISITS_PER_BATCH / len(some.visits))
        batches += [(some, cohorts[first : first + at_once]) for first in range(0, len(cohorts), at_once)]
    return batches


def _agent_names(participants: Sequence[str], cohorts: range) -> list[str]:
    return [f"{cohort}/{name}" for cohort in cohorts for name in participants]
