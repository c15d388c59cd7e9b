"""Join the shards' fits, and add BIC."""

from wayfit.fitting.selection import gather_fits
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    study = load_study(snakemake.input.study)
    fits = gather_fits(map(read_result, snakemake.input.fits), snakemake.params.bic_n, study.phases)
    write_result(fits, snakemake.output.fits, simulated=study.simulated)
