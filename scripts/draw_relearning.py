"""Draw the relearning study's figures."""

from wayfit.companions.figures import save_figures
from wayfit.companions.files import read_tables
from wayfit.relearning.figures import relearning_figures
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    save_figures(relearning_figures(read_tables(snakemake.input)), snakemake.output)
