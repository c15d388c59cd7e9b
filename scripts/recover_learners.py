"""Simulate participants from each learner, and fit them."""

from functools import partial

from wayfit.companions.fits import beside_truth, cohort_like
from wayfit.config.relearning import Relearning
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.parameters import PARAMETERS
from wayfit.relearning.simulate import play_like, simulate_choices
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    settings, seed = Relearning(**snakemake.params.settings), snakemake.params.seed
    if settings.data:
        trials, fits = read_result(snakemake.input.trials), read_result(snakemake.input.fits)
        again = partial(play_like, task=settings.simulation, reset=settings.reset)
        trials, truth = cohort_like(trials, fits, PARAMETERS, again, settings.recovery, seed)
    else:
        everyone = {"models": list(PARAMETERS), "participants": len(PARAMETERS) * settings.recovery}
        trials, truth = simulate_choices(
            settings.simulation.model_copy(update=everyone), settings.reset, seed
        )
    write_result(
        beside_truth(fit_learners(trials, settings.reset), truth), snakemake.output[0], simulated=True
    )
