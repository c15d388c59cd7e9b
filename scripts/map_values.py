"""A typical participant's model-free and model-based value of every door."""

import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.selection import selected_model
from wayfit.fitting.value_maps import value_maps
from wayfit.models.paper import Paper
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    study, method = load_study(snakemake.input.study), Method(**snakemake.params.method)
    hybrid = Paper(method, selected_model(read_result(snakemake.input.selection))).hybrid
    maps = value_maps(
        study, method, hybrid, pd.concat(map(read_result, snakemake.input.fits), ignore_index=True)
    )
    write_result(maps, snakemake.output.maps, simulated=study.simulated)
