"""The main tables as one Excel workbook."""

from wayfit.running.log import logged
from wayfit.tables.results import read_result
from wayfit.tables.workbook import write_workbook

with logged(snakemake.log[0]):
    write_workbook(
        {name: read_result(path) for name, path in snakemake.input.items()}, snakemake.output.workbook
    )
