"""Simulate participants from each learner's fits, and fit them again."""

from wayfit.companions.fits import recover
from wayfit.config.relearning import Relearning
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.parameters import PARAMETERS
from wayfit.relearning.simulate import play_like
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    settings = Relearning(**snakemake.params.settings)
    refits = recover(
        read_result(snakemake.input.trials),
        read_result(snakemake.input.fits),
        PARAMETERS,
        lambda trials, fit, rng: play_like(trials, fit, settings.simulation, settings.reset, rng),
        lambda trials: fit_learners(trials, settings.reset),
        settings.recovery,
        snakemake.params.seed,
    )
    write_result(refits, snakemake.output[0], simulated=True)
