"""The evidence for one model's population in each phase."""

from wayfit.models.catalogue import find_model
from wayfit.population.evidence import weigh_model
from wayfit.running.job import running

with running(snakemake) as job:
    study, method = job.study(), job.params.method
    model = find_model(job.params.model, method, maze=study.maze)
    job.save(evidence=weigh_model(study, model, method, job.params.seed))
