"""Record what the results were made from."""

from wayfit.running.job import running
from wayfit.verification.provenance import write_provenance

with running(snakemake) as job:
    write_provenance(job.params.run, job.output[0])
