"""How directly people reached their goals, by phase and by trial."""

from wayfit.running.job import running
from wayfit.stats.trials import measure_walks

with running(snakemake) as job:
    behaviour, trials = measure_walks(job.study())
    job.save(behaviour=behaviour, trials=trials)
