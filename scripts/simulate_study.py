"""Simulate a cohort in the config's maze."""

from wayfit.running.job import running
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.export import room_table, study_tables
from wayfit.study.participants import in_long_form
from wayfit.study.read_maze import read_maze
from wayfit.study.store import save_study

with running(snakemake) as job:
    params, job.simulated = job.params, True
    maze, goals = read_maze(params.data)
    cohort = simulate_cohort(
        maze,
        goals,
        params.simulation,
        params.method,
        params.seed,
        params.extra_models,
        goals_known=params.data.goals_known is not False,
    )
    save_study(cohort.study, job.output.study)
    job.save(**study_tables(cohort.study), rooms=room_table(maze))
    job.save(participants=in_long_form(cohort.participants), truth=cohort.truth)
