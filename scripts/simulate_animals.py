"""Run the relearning circuit, its lesions and its rivals on the three tasks."""

from wayfit.config.relearning import Relearning
from wayfit.relearning.experiment import run_experiment
from wayfit.running.log import logged
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    settings = Relearning(**snakemake.params.settings)
    animals, signals = run_experiment(
        settings.circuit, settings.reset, settings.experiment, snakemake.params.seed
    )
    write_result(animals, snakemake.output.animals, simulated=True)
    write_result(signals, snakemake.output.signals, simulated=True)
