"""Draw the observer study's figures."""

from wayfit.companions.figures import save_figures
from wayfit.companions.files import read_tables
from wayfit.observer.figures import observer_figures
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    save_figures(observer_figures(read_tables(snakemake.input)), snakemake.output)
