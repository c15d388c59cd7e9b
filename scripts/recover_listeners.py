"""Simulate listeners from each observer's fits, and fit them again."""

from wayfit.companions.fits import recover
from wayfit.observer.fit import fit_listeners
from wayfit.observer.parameters import PARAMETERS
from wayfit.observer.simulate import respond_like
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    fits = read_result(snakemake.input.fits)
    low, high, least_sd = fits[["lowest_response", "highest_response", "least_sd"]].iloc[0]
    refits = recover(
        read_result(snakemake.input.trials),
        fits,
        PARAMETERS,
        respond_like,
        lambda trials: fit_listeners(trials, (low, high), least_sd),
        snakemake.params.listeners,
        snakemake.params.seed,
    )
    write_result(refits, snakemake.output[0], simulated=True)
