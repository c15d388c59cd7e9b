"""One shard of the refits under other readings of the method, and of the fresh cohorts."""

import pandas as pd

from wayfit.audit.robustness.variants import robustness_tasks
from wayfit.audit.tasks import run_shard
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.running.log import logged
from wayfit.study.store import load_study
from wayfit.tables.results import read_result

with logged(snakemake.log[0]):
    params = snakemake.params
    tasks = robustness_tasks(
        load_study(snakemake.input.study),
        pd.concat([table for table in map(read_result, snakemake.input.fits) if len(table)]),
        Method(**params.method),
        Statistics(**params.statistics),
        params.simulation and Simulation(**params.simulation),
        **params.settings,
    )
    shard, shards = int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    run_shard(tasks, snakemake.output[0], shard, shards, "Testing robustness")
