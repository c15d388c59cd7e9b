"""Profile-likelihood intervals for one shard of the participants."""

from wayfit.audit.estimates.intervals import profile_intervals
from wayfit.audit.fitted_study import load_fitted_study
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    given = snakemake.input
    fitted = load_fitted_study(given.study, given.fits, given.selection, **snakemake.params.settings)
    study = load_study(given.study, int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards))
    intervals = profile_intervals(study, fitted.models["hybrid"], fitted.fits, fitted.method)
    write_result(intervals, snakemake.output.intervals, simulated=study.simulated)
