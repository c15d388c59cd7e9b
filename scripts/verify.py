"""Compare this run's key numbers with the reference, and fail if any differs."""

from wayfit.errors import InputError
from wayfit.running.job import running
from wayfit.tables.results import write_result
from wayfit.verification.compare import compare_numbers, describe_comparison, real_differences
from wayfit.verification.extract import read_key_numbers
from wayfit.verification.reference import Reference, find_reference, read_reference

with running(snakemake) as job:
    source = find_reference(job.params.run["config"]["name"])
    frozen = read_reference(source)
    fresh = Reference(run=job.params.run, numbers=read_key_numbers(job.results, job.params.tables))
    comparison = compare_numbers(frozen, fresh)
    write_result(comparison, snakemake.log.comparison, simulated=job.params.simulated)
    account = describe_comparison(comparison, frozen, fresh, str(source))
    if len(real_differences(comparison)):
        raise InputError(account)
    job.tell(account)
