"""One shard of the simulated studies for planning."""

from wayfit.audit.tasks import run_shard
from wayfit.planning.simulate import Plan, planning_tasks
from wayfit.running.job import running
from wayfit.study.read_maze import read_maze

with running(snakemake) as job:
    params = job.params
    plan = Plan(
        *read_maze(params.data),
        params.simulation,
        params.planning,
        params.method,
        params.extra_models,
        params.seed,
        params.data.goals_known is not False,
    )
    run_shard(
        planning_tasks(plan, params.studies), job.output[0], job.shard, job.shards, "Simulating studies"
    )
