"""One shard of a check's simulations and refits."""

from importlib import import_module

from wayfit.audit.audited import load_audited_study
from wayfit.audit.tasks import run_shard
from wayfit.running.job import running

with running(snakemake) as job:
    tasks = import_module(job.params.module).tasks(load_audited_study(job))
    run_shard(tasks, job.output[0], job.shard, job.shards, snakemake.rule.replace("run_", "Checking "))
