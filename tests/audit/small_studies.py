"""Small simulated studies for the tests of the audit's checks."""

from importlib import import_module
from pathlib import Path

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.tasks import run_tasks
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.study import fit_chain
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

MAZE = read_maze(Data(grid={"rows": 4, "cols": 4}, goals={"apple": 4, "pear": 13}))


def design(participants, phases, **changes):
    means = {"alpha": (0.4, 0.15), "lambda": (0.5, 0.15), "theta": (7, 1.5), "omega": (0.55, 0.15)}
    return Simulation(
        participants=participants,
        max_moves=40,
        parameters={name: {"mean": mean, "sd": sd} for name, (mean, sd) in means.items()} | changes,
        phases=[{"name": name, "trials": trials} for name, trials in phases],
    )


def cohort(participants, phases, **changes):
    return simulate_cohort(*MAZE, design(participants, phases, **changes), Method(), 1).study


def audited(study, extra_models=(), effort=0.02, **method):
    return AuditedStudy(fit_chain(study, Method(**method), extra_models), effort=effort)


def results_of(check, case):
    """The check's tables, as the workflow would write them."""
    pieces = run_tasks(import_module(f"wayfit.audit.{check}.simulate").tasks(case))
    return import_module(f"wayfit.audit.{check}.tables").tables(pieces, case)


def tiny():
    folder = Path(__file__).parents[1] / "cases" / "tiny"
    return read_study(Data(steps=str(folder / "steps.csv"), doors=str(folder / "doors.csv"))).study
