"""The few lines that are printed at the end of a run."""

from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.stats.summary import summarise
from wayfit.tables.results import is_simulated, read_result

with logged(snakemake.log[0]):
    tables = {name: read_result(path) for name, path in snakemake.input.items()}
    write_text(summarise(tables, simulated=is_simulated(tables["fits"])), snakemake.output.summary)
