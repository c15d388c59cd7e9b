"""Record what the results were made from."""

from wayfit.running.log import logged
from wayfit.verification.provenance import write_provenance

with logged(snakemake.log[0]):
    write_provenance(snakemake.params.run, snakemake.output[0])
