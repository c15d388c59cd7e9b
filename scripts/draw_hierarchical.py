"""The errors of hierarchical estimates and of plain fits."""

from wayfit.audit.figures.estimates import hierarchical_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    save_figure(hierarchical_figure(**tables), snakemake.output)
