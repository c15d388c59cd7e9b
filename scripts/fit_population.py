"""Estimate one model's population."""

from wayfit.models.catalogue import find_model
from wayfit.population.analysis import population_tables
from wayfit.running.job import running

with running(snakemake) as job:
    study, given = job.study(), job.params
    model = find_model(given.model, given.method, maze=study.maze)
    options = {"seed": given.seed, "smallest_link": given.smallest_link}
    job.save(
        **population_tables(study, model, given.method, job.table("participants"), given.settings, **options)
    )
