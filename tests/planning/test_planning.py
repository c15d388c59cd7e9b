import pytest

from tests.audit.small_studies import MAZE, design
from wayfit.audit.tasks import run_tasks
from wayfit.config.method import Method
from wayfit.config.planning import Planning
from wayfit.config.statistics import Statistics
from wayfit.planning.sentences import summarise_plans
from wayfit.planning.simulate import Plan, planning_tasks
from wayfit.planning.tables import planning_tables


def test_planning_finds_a_large_group_difference_and_better_recovery_with_more_trials():
    planning = Planning(participants=[40], trial_multiples=[0.1, 1], group_difference={"omega": 0.35})
    plan = Plan(*MAZE, design(5, [("random", 60)]), planning, Method(), [], 1)
    tables = planning_tables(run_tasks(planning_tasks(plan, 1)), planning.participants, Statistics())
    groups = tables["group_power"].set_index(["parameter", "trials", "participants"])
    assert groups.loc[("omega", 60, 40), "power"] == 1
    assert groups.loc[("omega", 60, 40), "true_difference"] == pytest.approx(0.3, abs=0.1)
    found = (
        tables["population_power"]
        .query("parameter == 'omega' and factor == 'group'")
        .set_index(["trials", "participants"])
    )
    assert found.loc[(60, 40), ["power", "n_opposite"]].tolist() == [1, 0]
    assert found.loc[(60, 40), ["true_value", "estimate"]].tolist() == pytest.approx([-0.3, -0.3], abs=0.1)
    errors = tables["recovery"].query("parameter == 'omega'").set_index("trials")["rmse"]
    assert errors[60] < errors[6]
    assert "The population model finds ω, as configured less shifted" in summarise_plans(tables)[1]
