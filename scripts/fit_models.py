"""Fit some models to one shard of the participants."""

import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.selection import selected_model
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import read_result, write_result

with logged(snakemake.log[0]):
    method = Method(**snakemake.params.method)
    study = load_study(
        snakemake.input.study, int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    )
    selected, simpler = "td_lambda", None
    if snakemake.input.get("selection"):
        selected = selected_model(read_result(snakemake.input.selection))
        parts = map(read_result, snakemake.input.simpler)
        simpler = pd.concat(part[part["participant"].isin(study.participants)] for part in parts)
    models = [find_model(entry, method, selected) for entry in snakemake.params.models]
    write_result(fit_models(study, method, models, simpler), snakemake.output.fits, simulated=study.simulated)
