"""Read the user's groups and covariates."""

from wayfit.running.job import running
from wayfit.study.participants import read_participants

with running(snakemake) as job:
    job.save(participants=read_participants(job.params.data))
