"""Fit some models to one shard of the participants."""

from wayfit.fitting.fitted import declare_models
from wayfit.fitting.selection import selected_model
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import left_out_notice
from wayfit.running.job import running

with running(snakemake) as job:
    study, method, inputs = job.study(sharded=True), job.params.method, job.tables()
    selected = selected_model(inputs["selection"]) if inputs else "td_lambda"
    models = declare_models(job.params.models, study, method, selected)
    for notice in filter(None, (left_out_notice(entry, study.maze) for entry in job.params.models)):
        job.tell(notice)
    job.save(fits=fit_models(study, method, models, inputs.get("simpler")))
