"""A check's tables, from its shards."""

from importlib import import_module

from wayfit.audit.audited import load_audited_study
from wayfit.audit.tasks import read_shards
from wayfit.running.job import running

with running(snakemake) as job:
    audited, pieces = load_audited_study(job), read_shards(job.input.shards)
    tables = import_module(job.params.module).tables(pieces, audited)
    for name, path in job.output.items():
        job.simulated = audited.study.simulated or name in job.params.of_agents
        if name in tables:
            job.save(**{name: tables[name]})
        else:
            pieces.write(name, path, simulated=job.simulated)
