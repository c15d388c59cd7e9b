"""Recovery and power for a simulated design, with other numbers of trials and participants."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

import numpy as np
import pandas as pd

from wayfit.audit.recovery.agents import free_parameters, true_and_fitted
from wayfit.audit.recovery.tables import recovery_table
from wayfit.audit.tasks import Tables, Task
from wayfit.config.method import Method
from wayfit.config.planning import Planning
from wayfit.config.simulation import Group, Simulation
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.fitting.selection import select_td_model, selected_model
from wayfit.fitting.study import fit_models, fit_study
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.catalogue import find_model
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import Cohort, simulate_cohort
from wayfit.stats.findings import verdicts_table
from wayfit.stats.groups import welch_test
from wayfit.study.maze import Maze

USUAL_DIFFERENCE = {"omega": 0.1}


@dataclass(frozen=True, eq=False)
class Plan:
    maze: Maze
    goals: pd.DataFrame
    simulation: Simulation
    planning: Planning
    method: Method
    statistics: Statistics
    extra_models: list[str]
    seed: int


def planning_tasks(plan: Plan, studies: int) -> list[Task]:
    """One task for each simulated study at each number of trials."""
    cells = product(sorted(plan.planning.trial_multiples), range(studies))
    return [partial(_try_study, plan, multiple, number) for multiple, number in cells]


def scaled(simulation: Simulation, multiple: float, participants: int) -> Simulation:
    blocks = [
        block.model_copy(update={"trials": max(round(block.trials * multiple), 1)})
        for block in simulation.phases
    ]
    return simulation.model_copy(update={"phases": blocks, "participants": participants})


def compared_groups(simulation: Simulation, planning: Planning) -> dict[str, Group]:
    """The config's own groups, unless `planning.group_difference` is set or there are none."""
    if planning.group_difference is None and len(simulation.groups) > 1:
        return simulation.groups
    stated = {*simulation.parameters, *(name for block in simulation.phases for name in block.parameters)}
    shift = planning.group_difference
    if shift is None:
        shift = {name: size for name, size in USUAL_DIFFERENCE.items() if name in stated}
    return {"as configured": Group(), "shifted": Group(shift=shift)}


def _try_study(plan: Plan, multiple: float, number: int) -> Tables:
    """The largest study is simulated and fitted once, and each smaller one is a part of it."""
    simulation = scaled(plan.simulation, multiple, max(plan.planning.participants))
    cohort = _simulate(plan, simulation, "study", multiple, number)
    fits, behaviour = fit_study(cohort.study, plan.method), measure_behaviour(cohort.study)
    td_model = selected_model(select_td_model(fits))
    hybrid = find_model("hybrid", plan.method, td_model)

    findings = []
    for size in sorted(plan.planning.participants):
        people = _spread(cohort.study.participants, size)
        their_fits, their_behaviour = (
            table[table["participant"].isin(people)] for table in (fits, behaviour)
        )
        judged = verdicts_table(their_fits, their_behaviour, plan.statistics, td_model)
        findings.append(judged[["finding", "verdict"]].assign(participants=size))

    try:
        groups = compared_groups(simulation, plan.planning)
        grouped = _simulate(
            plan, simulation.model_copy(update={"groups": groups}), "groups", multiple, number
        )
    except InputError as error:
        raise InputError(
            f"{error} This is with `planning.group_difference` added, which you can change."
        ) from None
    tables = {
        "findings": pd.concat(findings),
        "groups": _test_groups(grouped, fit_models(grouped.study, plan.method, [hybrid]), plan.planning),
    }
    if shared := [name for name in free_parameters(hybrid) if cohort.truth[name].notna().all()]:
        recovered = true_and_fitted(cohort.truth, fits[fits["model"] == "hybrid"], shared)
        tables["recovery"] = recovery_table(recovered.assign(truth="config"))
    trials = pd.Series(
        [block.trials for block in simulation.phases], [block.name for block in simulation.phases]
    )
    for table in tables.values():
        table["trial_multiple"] = multiple
        table["trials"] = (
            table["phase"].map(trials.groupby(level=0).sum()) if "phase" in table else trials.sum()
        )
    return tables


def _simulate(plan: Plan, simulation: Simulation, *purpose: str | float) -> Cohort:
    seed = int(generator(plan.seed, "planning", *map(str, purpose)).integers(2**62))
    return simulate_cohort(plan.maze, plan.goals, simulation, plan.method, seed, plan.extra_models)


def _spread(names: list[str], size: int) -> list[str]:
    """Evenly through the list, which keeps the groups' shares: a group's agents are together."""
    return [names[at] for at in ((np.arange(size) + 0.5) * len(names) / size).astype(int)]


def _test_groups(cohort: Cohort, fits: pd.DataFrame, planning: Planning) -> pd.DataFrame:
    assert cohort.participants is not None
    members = fits.merge(cohort.truth, on=["participant", "phase"], suffixes=("", " true")).merge(
        cohort.participants
    )
    pairs, rows = list(combinations(pd.unique(cohort.participants["group"]), 2)), []
    for size in sorted(planning.participants):
        some = members[members["participant"].isin(_spread(cohort.study.participants, size))]
        for (phase, part), parameter, pair in product(
            some.groupby("phase", sort=False), ("omega", "theta"), pairs
        ):
            a, b = (part[part["group"] == name] for name in pair)
            test = welch_test(b[parameter].to_numpy(), a[parameter].to_numpy())
            rows.append(
                {
                    "phase": phase,
                    "parameter": parameter,
                    "group_a": pair[0],
                    "group_b": pair[1],
                    "participants": size,
                }
                | {"true_difference": b[f"{parameter} true"].mean() - a[f"{parameter} true"].mean()}
                | {"fitted_difference": test["difference"], "p": test["p"]}
            )
    return pd.DataFrame(rows)
