"""The paper's tests, and a verdict on each of its findings."""

from wayfit.config.statistics import Statistics
from wayfit.fitting.selection import selected_model
from wayfit.running.log import logged
from wayfit.stats.paper import paper_tables
from wayfit.tables.results import is_simulated, read_result, write_result

with logged(snakemake.log[0]):
    fits, behaviour = read_result(snakemake.input.fits), read_result(snakemake.input.behaviour)
    td_model = selected_model(read_result(snakemake.input.selection))
    settings = Statistics(**snakemake.params.settings)
    for name, table in paper_tables(fits, behaviour, settings, snakemake.params.bic_n, td_model).items():
        write_result(table, snakemake.output[name], simulated=is_simulated(fits))
