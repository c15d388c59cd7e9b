"""Excessive distance for each participant and phase."""

from wayfit.models.behaviour import measure_behaviour
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    study = load_study(snakemake.input.study)
    write_result(measure_behaviour(study), snakemake.output.behaviour, simulated=study.simulated)
