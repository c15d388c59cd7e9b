"""Excessive distance for each participant and phase."""

from wayfit.models.behaviour import measure_behaviour
from wayfit.running.job import running

with running(snakemake) as job:
    job.save(behaviour=measure_behaviour(job.study()))
