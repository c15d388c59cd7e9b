"""What the population model found, as text."""

from wayfit.population.sentences import summary_text
from wayfit.running.job import running

with running(snakemake) as job:
    results = {f"population/{name}.csv": table for name, table in job.tables().items()}
    job.save(summary=summary_text(results, simulated=job.simulated))
