"""Figure 2: model-free and model-based values."""

from wayfit.figures.style import save_figure
from wayfit.figures.value_maps import value_maps_figure
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import read_result

with logged(snakemake.log[0]):
    study, values = load_study(snakemake.input.study), read_result(snakemake.input.value_maps)
    save_figure(value_maps_figure(study, values), snakemake.output)
