"""ω, θ and excessive distance by group, and against covariates."""

from wayfit.config.statistics import Statistics
from wayfit.running.log import logged
from wayfit.stats.groups import participant_tables
from wayfit.tables.results import is_simulated, read_result, write_result

with logged(snakemake.log[0]):
    inputs = {name: read_result(path) for name, path in snakemake.input.items()}
    for name, table in participant_tables(**inputs, settings=Statistics(**snakemake.params.settings)).items():
        write_result(table, snakemake.output[name], simulated=is_simulated(inputs["fits"]))
