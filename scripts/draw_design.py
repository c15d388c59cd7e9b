"""Figure 1: the maze and the design."""

from wayfit.figures.design import design_figure
from wayfit.figures.style import save_figure
from wayfit.running.log import logged
from wayfit.study.store import load_study

with logged(snakemake.log[0]):
    save_figure(design_figure(load_study(snakemake.input.study)), snakemake.output)
