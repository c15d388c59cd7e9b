"""Compare this run's key numbers with the reference, and fail if any differs."""

from wayfit.errors import InputError
from wayfit.running.log import logged, logger
from wayfit.tables.results import write_result
from wayfit.verification.compare import compare_numbers, describe_comparison
from wayfit.verification.extract import read_key_numbers
from wayfit.verification.reference import Reference, find_reference, read_reference

with logged(snakemake.log[0]):
    run = snakemake.params.run
    source = find_reference(run["config"]["name"])
    frozen = read_reference(source)
    fresh = Reference(run=run, numbers=read_key_numbers(snakemake.params.results, snakemake.params.tables))
    comparison = compare_numbers(frozen, fresh)
    write_result(comparison, snakemake.log.comparison, simulated=snakemake.params.simulated)
    account = describe_comparison(comparison, frozen, fresh, str(source))
    if not comparison["agrees"].all():
        raise InputError(account)
    logger.info("\n%s\n", account)
