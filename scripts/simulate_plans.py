"""One shard of the simulated studies for planning."""

from wayfit.audit.planning.studies import Plan, planning_tasks
from wayfit.audit.tasks import run_shard
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.planning import Planning
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.running.log import logged
from wayfit.study.read_maze import read_maze

with logged(snakemake.log[0]):
    params = snakemake.params
    plan = Plan(
        *read_maze(Data(**params.maze)),
        Simulation(**params.simulation),
        Planning(**params.planning),
        Method(**params.method),
        Statistics(**params.statistics),
        params.extra_models,
        params.seed,
    )
    shard, shards = int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    run_shard(planning_tasks(plan, params.studies), snakemake.output[0], shard, shards, "Simulating studies")
