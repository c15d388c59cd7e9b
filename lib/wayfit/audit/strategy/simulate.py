"""The strategy analysis on the participants, and on agents in their places whose ω is known."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from wayfit.audit.agents import VISITS_PER_BATCH, Agents, cast_agents, parameters_by_trial, with_own_names
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.prediction.habits import repeated_starts
from wayfit.audit.strategy.omega import Steady, change_scores, fit_steady, omega_by_trial
from wayfit.audit.strategy.regressors import choice_regressors
from wayfit.audit.strategy.scenarios import CONSTANT, SCENARIOS, scenario_weights
from wayfit.audit.tasks import OBSERVED, Tables, Task
from wayfit.study.study import Study

# Of each kind: agents who are traced trial by trial, and further ones who only enter the tests.
TRACED_AGENTS, FURTHER_AGENTS = 110, 110
BIAS_AGENTS = (
    220  # further constant agents. They measure each participant's bias, so everyone has at least one
)
FEWEST_CONTROLLED = 30  # so many participants have agents of every kind, however low the effort
_CURVE = ["participant", "phase", "trial_in_phase", "omega"]


def tasks(audited: AuditedStudy) -> list[Task]:
    sample = audited.sample(max(audited.count_agents(TRACED_AGENTS), FEWEST_CONTROLLED)).participants
    return [
        partial(_track, audited, people, sample) for people in audited.study.batches(VISITS_PER_BATCH // 2)
    ]


def _track(audited: AuditedStudy, people: Study, sample: list[str]) -> Tables:
    fitted, hybrid = audited.fitted, audited.fitted.models["hybrid"]
    if (steady := fit_steady(people, hybrid, fitted.method)) is None:
        return {}
    scores, curves = [change_scores(steady).assign(cohort=0, scenario=OBSERVED)], []
    for scenario, is_traced, agents in _cast(audited, steady, sample):
        weights = _weights_by_trial(steady, agents, scenario)
        if refitted := fit_steady(agents.walk(weights), hybrid, fitted.method):
            scores.append(with_own_names(change_scores(refitted)).assign(scenario=scenario))
            if is_traced:
                truth = np.tile(weights["omega"], len(agents.cohorts))[refitted.evidence.trial]
                curves.append(omega_by_trial(refitted)[_CURVE].assign(true_omega=truth, scenario=scenario))
    return {
        "strategy": omega_by_trial(steady),
        "steady": steady.fits[["participant", "phase", *hybrid.bounds]],
        "scores": pd.concat(scores),
        "regressors": choice_regressors(hybrid, steady.choices, fitted.fits_of("hybrid", people)),
    } | ({"tracked": pd.concat(curves)} if curves else {})


def _cast(audited: AuditedStudy, steady: Steady, sample: list[str]) -> Iterator[tuple[str, bool, Agents]]:
    """Each batch of agents, with its scenario and whether it is traced."""
    everyone, hybrid = steady.choices.study, audited.fitted.models["hybrid"]
    sampled = everyone.select(pd.Index(everyone.participants).isin(sample))
    for scenario in SCENARIOS:
        further = (BIAS_AGENTS, everyone) if scenario == CONSTANT else (FURTHER_AGENTS, sampled)
        for is_traced, (usual, people) in {True: (TRACED_AGENTS, sampled), False: further}.items():
            purpose = f"strategy {scenario}, {'traced' if is_traced else 'further'}"
            for agents in cast_agents(audited, hybrid, purpose, usual, people=people, fits=steady.fits):
                yield scenario, is_traced, agents


def _weights_by_trial(steady: Steady, agents: Agents, scenario: str) -> dict[str, np.ndarray]:
    """ω and θ for each trial of the agents' participants: their steady fits, but for the scenario's change."""
    study, evidence = steady.choices.study, steady.evidence
    own = parameters_by_trial(steady.fits, study, agents.model)
    progress = np.full(len(study.trials), 0.5)
    progress[evidence.trial] = (evidence.place + 0.5) / steady.lengths[evidence.problem]
    weights = own | scenario_weights(scenario, own["omega"], own["theta"], progress, repeated_starts(study))
    theirs = study.trials["participant"].isin(agents.people.participants).to_numpy()
    return {name: weights[name][theirs] for name in ("omega", "theta")}
