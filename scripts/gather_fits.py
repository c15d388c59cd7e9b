"""Join the shards' fits, and add BIC."""

from wayfit.fitting.selection import gather_fits
from wayfit.running.job import running

with running(snakemake) as job:
    parts = job.parts("fits") + job.parts("rivals")
    job.save(fits=gather_fits(parts, job.params.bic_n, job.study().phases))
