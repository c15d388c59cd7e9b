"""A typical participant's model-free and model-based value of every door."""

from wayfit.fitting.selection import selected_model
from wayfit.fitting.value_maps import value_maps
from wayfit.models.paper import Paper
from wayfit.running.job import running

with running(snakemake) as job:
    hybrid = Paper(job.params.method, selected_model(job.table("selection"))).hybrid
    job.save(maps=value_maps(job.study(), job.params.method, hybrid, job.table("fits")))
