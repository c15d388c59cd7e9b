"""Whole studies of a simulated design, with other numbers of trials and participants."""

from dataclasses import dataclass
from functools import partial
from itertools import product

import pandas as pd

from wayfit.audit.recovery.simulate import true_and_fitted
from wayfit.audit.tasks import Tables, Task
from wayfit.config.audit import Audit
from wayfit.config.method import Method
from wayfit.config.planning import Planning
from wayfit.config.simulation import Group, Simulation
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.fitting.study import fit_chain, fit_models
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.paper import Paper
from wayfit.planning.sizes import evenly_chosen, scaled
from wayfit.population.analysis import population_tables
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import Cohort, simulate_cohort
from wayfit.study.maze import Maze
from wayfit.study.participants import in_long_form

USUAL_DIFFERENCE = {"omega": 0.1}


@dataclass(frozen=True, eq=False)
class Plan:
    maze: Maze
    goals: pd.DataFrame
    simulation: Simulation
    planning: Planning
    method: Method
    extra_models: list[str]
    seed: int
    goals_known: bool = True


def planning_tasks(plan: Plan, studies: int) -> list[Task]:
    """One task for each simulated study at each number of trials."""
    cells = product(sorted(plan.planning.trial_multiples), range(studies))
    return [partial(_try_study, plan, multiple, number) for multiple, number in cells]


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
    """The largest study is simulated and fitted once, without and with groups. Each smaller one is a part of it."""
    simulation = scaled(plan.simulation, multiple, max(plan.planning.participants))
    cohort = _simulate(plan, simulation, "study", multiple, number)
    fitted = fit_chain(cohort.study, plan.method)
    hybrid, groups = fitted.models["hybrid"], compared_groups(simulation, plan.planning)
    try:
        grouped = _simulate(
            plan, simulation.model_copy(update={"groups": groups}), "groups", multiple, number
        )
    except InputError as error:
        raise InputError(
            f"{error} This is with `planning.group_difference` added, which you can change."
        ) from None
    assert grouped.participants is not None
    members = fit_models(grouped.study, plan.method, [hybrid]).merge(grouped.participants)
    tables = {
        "fits": fitted.fits,
        "behaviour": measure_behaviour(cohort.study),
        "members": members.merge(grouped.truth, on=["participant", "phase"], suffixes=("", " true")),
        "blocks": pd.DataFrame({"phase": block.name, "trials": block.trials} for block in simulation.phases),
    }
    tables["population"] = pd.concat(
        _population_tests(plan, grouped, size, number).assign(participants=size)
        for size in plan.planning.participants
    )
    if shared := [name for name in hybrid.free_parameters if cohort.truth[name].notna().all()]:
        tables["recovered"] = true_and_fitted(cohort.truth, fitted.fits_of("hybrid"), shared)
    return {name: table.assign(trial_multiple=multiple) for name, table in tables.items()}


def _population_tests(plan: Plan, cohort: Cohort, size: int, number: int) -> pd.DataFrame:
    """The verdicts that `snakemake population` would give for the hybrid, in a part of the cohort."""
    names = cohort.study.participants
    study = cohort.study.select(pd.Index(names).isin(evenly_chosen(names, size)))
    found = population_tables(
        study,
        Paper(plan.method).hybrid,
        plan.method,
        in_long_form(cohort.participants),
        Statistics(groups=["group"]),
        seed=plan.seed + number,
        smallest_link=Audit().link_for_power,
    )
    effects = found["effects"].query("kind == 'overall' or (kind == 'within' and factor == 'group')")
    links = found["correlations"].query("kind in ('link', 'link difference')")
    links = links.assign(parameter="omega_theta", factor="phase", a=links["phase_a"], b=links["phase_b"])
    tests = pd.concat([effects, links])
    return (
        tests[["kind", "parameter", "factor", "a", "b", "within"]]
        .astype(object)
        .fillna("")
        .astype(str)
        .assign(estimate=tests["estimate"].astype(float), verdict=tests["verdict"].astype(str))
    )


def _simulate(plan: Plan, simulation: Simulation, *purpose: str | float) -> Cohort:
    seed = int(generator(plan.seed, "planning", *map(str, purpose)).integers(2**62))
    return simulate_cohort(
        plan.maze, plan.goals, simulation, plan.method, seed, plan.extra_models, goals_known=plan.goals_known
    )
