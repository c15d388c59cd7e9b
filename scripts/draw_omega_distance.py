"""Figure 7: ω against excessive distance."""

from wayfit.figures.correlations import correlation_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    figure = correlation_figure("excessive_distance", **tables, simulated=is_simulated(tables["measures"]))
    save_figure(figure, snakemake.output)
