"""Figure 8: all fitted models."""

from wayfit.figures.all_models import all_models_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    figure = all_models_figure(**tables, simulated=is_simulated(tables["models"]))
    save_figure(figure, snakemake.output)
