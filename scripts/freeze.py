"""Keep this run's key numbers as the study's reference."""

from wayfit.running.job import running
from wayfit.verification.extract import read_key_numbers
from wayfit.verification.reference import Reference, free_path, write_reference

with running(snakemake) as job:
    path = free_path(job.params.run["config"]["name"])
    write_reference(
        Reference(run=job.params.run, numbers=read_key_numbers(job.results, job.params.tables)), path
    )
    job.tell(f"Froze the key numbers in {path}. Share it with the config and the data.")
