"""Simulate a cohort in the config's maze."""

from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.running.log import logged
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.export import study_tables
from wayfit.study.participants import in_long_form
from wayfit.study.quality import quality_table
from wayfit.study.read_maze import read_maze
from wayfit.study.store import save_study
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    params = snakemake.params
    maze, goals = read_maze(Data(**params.settings))
    cohort = simulate_cohort(
        maze,
        goals,
        Simulation(**params.simulation),
        Method(**params.method),
        params.seed,
        params.extra_models,
    )
    save_study(cohort.study, snakemake.output.study)
    tables = {
        **study_tables(cohort.study),
        "quality": quality_table(cohort.study),
        "participants": in_long_form(cohort.participants),
        "truth": cohort.truth,
    }
    for name, table in tables.items():
        write_result(table, snakemake.output[name], simulated=True)
