"""Simulate listeners from each observer, and fit them."""

from wayfit.companions.fits import beside_truth, cohort_like
from wayfit.config.observer import Observer
from wayfit.observer.fit import fit_listeners
from wayfit.observer.parameters import PARAMETERS
from wayfit.observer.simulate import respond_like, simulate_listeners
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    settings, seed = Observer(**snakemake.params.settings), snakemake.params.seed
    fits = read_result(snakemake.input.fits)
    low, high, least_sd = fits[["lowest_response", "highest_response", "least_sd"]].iloc[0]
    if settings.data:
        trials = read_result(snakemake.input.trials)
        trials, truth = cohort_like(trials, fits, PARAMETERS, respond_like, settings.recovery, seed)
    else:
        everyone = {"models": list(PARAMETERS), "participants": len(PARAMETERS) * settings.recovery}
        trials, truth = simulate_listeners(settings.simulation.model_copy(update=everyone), (low, high), seed)
    refits = fit_listeners(trials, (low, high), least_sd)
    write_result(beside_truth(refits, truth), snakemake.output[0], simulated=True)
