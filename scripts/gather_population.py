"""Join the models' tables, compare the models, and judge the published findings."""

from wayfit.population.findings import concluded
from wayfit.running.job import running

with running(snakemake) as job:
    job.save(**concluded(job.tables(), job.params.settings))
