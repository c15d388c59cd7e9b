"""Run the relearning circuit, its lesions and its rivals on the three tasks."""

from wayfit.relearning.experiment import run_experiment
from wayfit.running.job import running

with running(snakemake) as job:
    settings, job.simulated = job.params.settings, True
    animals, signals = run_experiment(settings.circuit, settings.reset, settings.experiment, job.params.seed)
    job.save(animals=animals, signals=signals)
