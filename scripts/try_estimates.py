"""One shard of the simulated cohorts that measure the estimates' errors and the intervals' coverage."""

from wayfit.audit.estimates.accuracy import try_estimates
from wayfit.audit.estimates.population import read_populations
from wayfit.audit.fitted_study import load_fitted_study
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    given = snakemake.input
    fitted = load_fitted_study(given.study, given.fits, given.selection, **snakemake.params.settings)
    population = read_populations(read_result(given.populations)).get(None)
    agents = try_estimates(
        fitted, population, int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    )
    write_result(agents, snakemake.output.agents, simulated=True)
