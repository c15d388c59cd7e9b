"""The strategy analysis on the participants, and on agents in their places whose ω is known."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd

from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.prediction.habits import repeated_starts
from wayfit.audit.rewalk import tile_study, untile_table
from wayfit.audit.strategy.omega import Steady, change_scores, fit_steady, omega_by_trial
from wayfit.audit.strategy.regressors import choice_regressors
from wayfit.audit.strategy.scenarios import CONSTANT, OBSERVED, SCENARIOS, scenario_weights
from wayfit.audit.tasks import Tables, Task
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.walk import simulate_walks
from wayfit.study.study import Study

# Each is raised, if need be, to one agent for each participant.
CONSTANT_AGENTS, OTHER_AGENTS, TRACKED_AGENTS = 1100, 550, 200
# A larger study's agents all enter the tests, but only about this many of each kind are traced trial by trial.
MOST_TRACKED = 1200
VISITS_PER_TASK = 30_000
VISITS_AT_ONCE = 120_000


def strategy_tasks(fitted: FittedStudy) -> list[Task]:
    every = math.ceil(len(fitted.study.participants) / MOST_TRACKED)
    return [
        partial(_track, fitted, part, 0 if number % every else fitted.copies(TRACKED_AGENTS))
        for number, part in enumerate(fitted.study.batches(VISITS_PER_TASK))
    ]


def simulate_scenario(
    fitted: FittedStudy, steady: Steady, scenario: str, copies: range
) -> tuple[Study, np.ndarray]:
    """Copies of each participant, with their steady fits but for the scenario's change. Also the true ω by trial."""
    study, model, evidence = steady.choices.study, fitted.models["hybrid"], steady.evidence
    # A participant without a fit has no scored choice, so any value will do.
    values = {
        name: np.nan_to_num(value, nan=0.5) for name, value in by_trial(steady.fits, study, model).items()
    }
    progress = np.full(len(study.trials), 0.5)
    progress[evidence.trial] = (evidence.place + 0.5) / steady.lengths[evidence.problem]
    values |= scenario_weights(scenario, values["omega"], values["theta"], progress, repeated_starts(study))
    values = {name: np.tile(value, len(copies)) for name, value in values.items()}
    agents = tile_study(study, copies)
    seeds = np.array(
        [generator(fitted.seed, "strategy", scenario, name).integers(2**32) for name in agents.participants]
    )
    return simulate_walks(agents, model, values, fitted.method, seeds, fitted.move_limit), values["omega"]


def _track(fitted: FittedStudy, part: Study, tracked: int) -> Tables:
    """The first `tracked` copies of each kind get an ω for each trial."""
    hybrid = fitted.models["hybrid"]
    if (steady := fit_steady(part, hybrid, fitted.method)) is None:
        return {}
    scores, curves = [change_scores(steady).assign(cohort=0, scenario=OBSERVED)], []
    at_once = max(VISITS_AT_ONCE // len(part.visits), 1)
    for scenario in SCENARIOS:
        copies = fitted.copies(CONSTANT_AGENTS if scenario == CONSTANT else OTHER_AGENTS)
        edges = sorted({*range(0, copies, at_once), tracked, copies})
        for first, last in pairwise(edges):
            walked, truth = simulate_scenario(fitted, steady, scenario, range(first, last))
            if (refitted := fit_steady(walked, hybrid, fitted.method, thorough=False)) is None:
                continue
            scores.append(untile_table(change_scores(refitted)).assign(scenario=scenario))
            if first < tracked:
                curve = omega_by_trial(refitted).assign(
                    true_omega=truth[refitted.evidence.trial], scenario=scenario
                )
                curves.append(
                    curve[["scenario", "participant", "phase", "trial_in_phase", "omega", "true_omega"]]
                )
    return {
        "strategy": omega_by_trial(steady),
        "steady": steady.fits[["participant", "phase", *hybrid.bounds]],
        "scores": pd.concat(scores),
        "regressors": choice_regressors(hybrid, steady.choices, fitted.fits_of("hybrid", part)),
    } | ({"tracked": pd.concat(curves)} if curves else {})
