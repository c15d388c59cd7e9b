"""Judge the circuit's five checks, and compare the learners."""

from wayfit.companions.files import read_tables, write_tables
from wayfit.relearning.summary import assess_relearning
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.tables.results import is_simulated

with logged(snakemake.log[0]):
    inputs = read_tables(snakemake.input)
    tables, summary = assess_relearning(**inputs)
    write_tables(tables, snakemake.output.of_data, simulated=is_simulated(inputs["fits"]))
    write_tables(tables, snakemake.output.of_simulations, simulated=True)
    write_text(summary, snakemake.output.summary)
