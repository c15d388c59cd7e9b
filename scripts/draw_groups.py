"""Figure 9: groups."""

from wayfit.figures.groups import groups_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    figure = groups_figure(**tables, simulated=is_simulated(tables["means"]))
    save_figure(figure, snakemake.output)
