"""The results in a few lines, and the main tables as one Excel workbook."""

from wayfit.running.job import running
from wayfit.tables.workbook import write_workbook
from wayfit.words.summary import summarise

with running(snakemake) as job:
    tables = job.tables()
    job.save(summary=summarise(tables))
    write_workbook(tables, job.output.workbook)
