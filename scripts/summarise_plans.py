"""Join the planned studies into tables and sentences."""

from wayfit.audit.tasks import read_shards
from wayfit.planning.sentences import summarise_plans
from wayfit.planning.tables import planning_tables
from wayfit.running.job import running

with running(snakemake) as job:
    job.simulated = True
    tables = planning_tables(read_shards(job.input), job.params.sizes, job.params.roles)
    sentences, summary = summarise_plans(tables)
    job.save(**tables, sentences=sentences, summary=summary)
