"""From the config to the fitted learners, and to their recovery."""

from functools import partial

import pandas as pd

from wayfit.companions.fits import beside_truth, cohort_like
from wayfit.companions.quality import nothing_noticed
from wayfit.config.relearning import Relearning
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.parameters import PARAMETERS
from wayfit.relearning.simulate import play_like, simulate_choices
from wayfit.relearning.trials import read_choices, reward_unit


def fitted_tables(settings: Relearning, seed: int) -> dict[str, pd.DataFrame]:
    """trials, quality and fits, and the truth if the trials are simulated."""
    if settings.data:
        trials, quality = read_choices(settings.data, settings)
        tables, unit = {"quality": quality}, reward_unit(trials, settings)
    else:
        trials, truth = simulate_choices(settings.simulation, settings.reset, seed)
        tables, unit = {"quality": nothing_noticed(), "truth": truth}, 1
    return tables | {"trials": trials, "fits": fit_learners(trials, settings.reset).assign(reward_unit=unit)}


def recovery_fits(trials: pd.DataFrame, fits: pd.DataFrame, settings: Relearning, seed: int) -> pd.DataFrame:
    """The fits to participants who are simulated from each learner, beside their truth."""
    if settings.data:
        again = partial(play_like, task=settings.simulation, reset=settings.reset)
        trials, truth = cohort_like(trials, fits, PARAMETERS, again, settings.recovery, seed)
    else:
        everyone = {"models": list(PARAMETERS), "participants": len(PARAMETERS) * settings.recovery}
        task = settings.simulation.model_copy(update=everyone)
        trials, truth = simulate_choices(task, settings.reset, seed)
    return beside_truth(fit_learners(trials, settings.reset), truth)
