"""The shards of the paper's five fits, as one table."""

from wayfit.running.job import running

with running(snakemake) as job:
    job.save(fits=job.table("fits"))
