"""The hybrid's population beside its separate fits."""

from wayfit.population.findings import hybrid_estimates, links_beside_fits
from wayfit.running.job import running

with running(snakemake) as job:
    job.save(
        correlation=links_beside_fits(job.table("fitted"), job.table("correlations")),
        hierarchical=hybrid_estimates(job.table("participants")),
    )
