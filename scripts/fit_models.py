"""Fit some models to one shard of the participants."""

from wayfit.fitting.selection import selected_model
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.running.job import running

with running(snakemake) as job:
    method, inputs = job.params.method, job.tables()
    selected = selected_model(inputs["selection"]) if inputs else "td_lambda"
    models = [find_model(entry, method, selected) for entry in job.params.models]
    job.save(fits=fit_models(job.study(sharded=True), method, models, inputs.get("simpler")))
