"""Keep this run's key numbers as the study's reference."""

from wayfit.running.log import logged, logger
from wayfit.verification.extract import read_key_numbers
from wayfit.verification.reference import Reference, free_path, write_reference

with logged(snakemake.log[0]):
    run = snakemake.params.run
    path = free_path(run["config"]["name"])
    numbers = read_key_numbers(snakemake.params.results, snakemake.params.tables)
    write_reference(Reference(run=run, numbers=numbers), path)
    logger.info("\nFroze the key numbers in %s. Share it with the config and the data.\n", path)
