"""The paper's tests and a verdict on each of its findings, the learning curves, and the tests on groups."""

from wayfit.running.job import running
from wayfit.stats.tables import statistics_tables
from wayfit.words.notes import with_notes

with running(snakemake) as job:
    job.save(**with_notes(statistics_tables(**job.tables(), settings=job.params.settings)))
