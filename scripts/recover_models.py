"""One shard of the simulations for parameter recovery and model confusion."""

from wayfit.audit.estimates.population import read_populations
from wayfit.audit.fitted_study import load_fitted_study
from wayfit.audit.recovery.agents import recovery_tasks
from wayfit.audit.tasks import run_shard
from wayfit.running.log import logged
from wayfit.tables.results import read_result

with logged(snakemake.log[0]):
    files = snakemake.input
    fitted = load_fitted_study(files.study, files.fits, files.selection, **snakemake.params.settings)
    population = read_populations(read_result(files.populations)).get(None)
    shard, shards = int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    run_shard(recovery_tasks(fitted, population), snakemake.output[0], shard, shards, "Recovering models")
