"""Small simulated studies for the tests of the audit's checks."""

from pathlib import Path

from wayfit.audit.fitted_study import FittedStudy
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.selection import select_td_model, selected_model
from wayfit.fitting.study import fit_study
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


def fitted(study, extra_models=(), effort=0.02):
    fits = fit_study(study, Method(), extra_models)
    return FittedStudy(
        study, fits, Method(), selected_model(select_td_model(fits)), extra_models, 1, effort, 40
    )


def tiny():
    folder = Path(__file__).parents[1] / "cases" / "tiny"
    return read_study(Data(steps=str(folder / "steps.csv"), doors=str(folder / "doors.csv"))).study
