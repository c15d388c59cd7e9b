"""Choose the TD model that the hybrid is built on."""

from wayfit.fitting.selection import gather_fits, select_td_model
from wayfit.running.job import running

with running(snakemake) as job:
    job.save(selection=select_td_model(gather_fits(job.parts("fits"), job.params.bic_n)))
