"""From the config to the fitted observers, and to their recovery."""

import pandas as pd

from wayfit.companions.fits import beside_truth, cohort_like
from wayfit.companions.quality import nothing_noticed
from wayfit.config.observer import Observer
from wayfit.observer.fit import fit_listeners
from wayfit.observer.parameters import PARAMETERS
from wayfit.observer.simulate import respond_like, simulate_listeners, simulated_range
from wayfit.observer.trials import read_responses, response_scale


def fitted_tables(settings: Observer, seed: int) -> dict[str, pd.DataFrame]:
    """trials, quality and fits, and the truth if the trials are simulated."""
    limits = settings.response_range
    if settings.data:
        trials, quality = read_responses(settings.data, settings)
        tables = {"quality": quality}
    else:
        limits = limits or simulated_range(settings.simulation)
        trials, truth = simulate_listeners(settings.simulation, limits, seed)
        tables = {"quality": nothing_noticed(), "truth": truth}
    fits = fit_listeners(trials, *response_scale(trials["response"], limits))
    return tables | {"trials": trials, "fits": fits}


def recovery_fits(trials: pd.DataFrame, fits: pd.DataFrame, settings: Observer, seed: int) -> pd.DataFrame:
    """The fits to listeners who are simulated from each observer, beside their truth."""
    low, high, least_sd = fits[["lowest_response", "highest_response", "least_sd"]].iloc[0]
    if settings.data:
        trials, truth = cohort_like(trials, fits, PARAMETERS, respond_like, settings.recovery, seed)
    else:
        everyone = {"models": list(PARAMETERS), "participants": len(PARAMETERS) * settings.recovery}
        trials, truth = simulate_listeners(settings.simulation.model_copy(update=everyone), (low, high), seed)
    return beside_truth(fit_listeners(trials, (low, high), least_sd), truth)
