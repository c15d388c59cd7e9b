"""Each participant's profile-likelihood intervals."""

from wayfit.audit.figures.estimates import intervals_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    save_figure(intervals_figure(**tables, simulated=is_simulated(tables["intervals"])), snakemake.output)
