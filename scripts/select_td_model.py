"""Choose the TD model that the hybrid is built on."""

from wayfit.fitting.selection import gather_fits, select_td_model
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated, read_result, write_result

with logged(snakemake.log[0]):
    parts = [read_result(path) for path in snakemake.input.fits]
    selection = select_td_model(gather_fits(parts, snakemake.params.bic_n))
    write_result(selection, snakemake.output.selection, simulated=any(map(is_simulated, parts)))
