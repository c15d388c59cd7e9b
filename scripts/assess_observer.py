"""Compare the observers, and check their fits against the data."""

from wayfit.companions.files import read_tables, write_tables
from wayfit.observer.summary import assess_observer
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated

with logged(snakemake.log[0]):
    inputs = read_tables(snakemake.input)
    tables, summary = assess_observer(**inputs)
    write_tables(tables, snakemake.output.of_data, simulated=is_simulated(inputs["fits"]))
    write_tables(tables, snakemake.output.of_simulations, simulated=True)
    write_text(summary, snakemake.output.summary)
