"""From the simulator through the fitter to the tests on groups."""

from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.fitting.study import fit_chain
from wayfit.models.behaviour import measure_behaviour
from wayfit.simulation.cohort import simulate_cohort
from wayfit.stats.groups import participant_tables
from wayfit.study.participants import in_long_form
from wayfit.study.read_maze import read_maze


def test_a_simulated_difference_in_omega_is_found():
    parameters = {"alpha": 0.5, "lambda": 0.6, "theta": 7, "omega": 0.7}
    simulation = Simulation(
        participants=40,
        parameters={name: {"mean": mean, "sd": 0.05} for name, mean in parameters.items()},
        phases=[{"name": "early", "trials": 30}, {"name": "late", "trials": 30}],
        groups={"young": {}, "old": {"shift": {"omega": -0.3}}},
    )
    maze, goals = read_maze(Data(grid={"rows": 5, "cols": 5}, goals={"a": "3", "b": "21"}))
    cohort = simulate_cohort(maze, goals, simulation, Method(), 1, [])
    fits, behaviour = fit_chain(cohort.study, Method()).fits, measure_behaviour(cohort.study)

    tables = participant_tables(
        fits, behaviour, in_long_form(cohort.participants), Statistics(groups=["group"])
    )

    assert tables["group_anova"].query("measure == 'omega' and effect == 'group'")["p_holm"].item() < 0.001
    means = tables["group_means"].query("measure == 'omega'").groupby("group")["mean"].mean()
    assert 0.2 < means["young"] - means["old"] < 0.4
