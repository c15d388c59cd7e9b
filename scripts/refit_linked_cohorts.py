"""One shard of the simulated cohorts behind the calibrated test."""

from wayfit.audit.correlation.linked_cohorts import refit_cohorts
from wayfit.audit.estimates.population import read_populations
from wayfit.audit.fitted_study import load_fitted_study
from wayfit.running.log import logged
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    given = snakemake.input
    fitted = load_fitted_study(given.study, given.fits, given.selection, **snakemake.params.settings)
    populations = read_populations(read_result(given.populations))
    refits = refit_cohorts(
        fitted, populations, int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    )
    write_result(refits, snakemake.output.refits, simulated=True)
