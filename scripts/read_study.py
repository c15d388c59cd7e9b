"""Read and check the user's walks and maze."""

from wayfit.running.job import running
from wayfit.study.export import study_tables
from wayfit.study.read import read_study
from wayfit.study.store import save_study

with running(snakemake) as job:
    reading = read_study(job.params.data)
    job.simulated = reading.study.simulated
    save_study(reading.study, job.output.study)
    job.save(**study_tables(reading.study), quality=reading.quality)
