"""Figure 3: the TD family's BIC."""

from wayfit.figures.model_family import model_family_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    figure = model_family_figure("td", **tables, simulated=is_simulated(tables["fits"]))
    save_figure(figure, snakemake.output)
