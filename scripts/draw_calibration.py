"""The observed r(ω, θ) against that of simulated cohorts."""

from wayfit.audit.figures.estimates import calibration_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    save_figure(calibration_figure(**tables, simulated=is_simulated(tables["correlation"])), snakemake.output)
