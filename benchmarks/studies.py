"""The studies that the benchmarks fit: simulated populations, ordinary and awkward, and the public data sets."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from wayfit.config.data import Data
from wayfit.config.load import load_config
from wayfit.config.method import Method
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze
from wayfit.study.study import Study

ROOT = Path(__file__).parents[1]
REAL_DATA = Path(os.getenv("WAYFIT_REAL_DATA", ROOT.parent / "shared" / "data"))
REAL_STUDIES = ("tartarus", "magellan", "hexmaze")
WATER_MAZE: dict[str, Any] = {
    "participant_from_file": "{phase}_*",
    "columns": {"participant": "id"},
    "fill": {"goal": "platform"},
    "phases": ["day1", "day2", "day3"],
    "arena": {"centre": [100.5, 107], "radius": 110, "cell_size": 20},
    "goals": {"platform": {"centre": [46.2, 113.6], "radius": 8}},
}

# Each parameter's mean and sd, where they differ from these.
WIDE = {"alpha": (0.5, 0.4), "lambda": (0.5, 0.4), "omega": (0.5, 0.4), "theta": (7, 5)}
POPULATIONS: dict[str, dict[str, tuple[float, float]]] = {
    "wide": {},
    "alpha near 0": {"alpha": (0.01, 0.02)},
    "alpha near 1": {"alpha": (0.98, 0.03)},
    "lambda near 1": {"lambda": (0.99, 0.02)},
    "omega near 0": {"omega": (0.0, 0.03)},
    "omega near 1": {"omega": (1.0, 0.03)},
    "near random": {"theta": (1.0, 0.2)},
}
CHANGED_BOUNDS = {
    "wider bounds": {"theta": (0.0, 50.0)},
    "narrower bounds": {"alpha": (0.1, 0.8), "lambda": (0.2, 0.9), "omega": (0.1, 0.9), "theta": (2.0, 8.0)},
}


def simulated(participants: int, seed: int, population: str | None = None, **changes: Any) -> Study:
    """The paper's design, walked by the default population or by one of POPULATIONS."""
    config = load_config([ROOT / "config.yaml"], {"simulation": {"participants": participants}})
    assert config.data and config.simulation
    simulation = config.simulation.model_dump()
    if population:
        normals = {
            name: {"mean": mean, "sd": sd} for name, (mean, sd) in (WIDE | POPULATIONS[population]).items()
        }
        simulation["parameters"] = normals
        for phase in simulation["phases"]:
            phase.update(parameters={}, omega_theta_correlation=0)
    settings = type(config.simulation)(**simulation | changes)
    return simulate_cohort(*read_maze(config.data), settings, Method(), seed).study


def real(name: str) -> Study:
    if name == "watermaze":
        return read_study(Data(steps=str(REAL_DATA / name / "tracks" / "*.csv"), **WATER_MAZE)).study
    tables = {table: REAL_DATA / name / f"{table}.csv" for table in ("steps", "doors", "goals", "rooms")}
    study = read_study(Data(**{table: str(path) for table, path in tables.items() if path.exists()})).study
    if name == "magellan":  # a room is named by its town's letter and its place among the 7 x 7 crossings
        row, column = np.divmod(study.maze.rooms.str[1:].astype(int) - 1, 7)
        return replace(
            study, maze=replace(study.maze, positions=np.column_stack([column, row]).astype(float))
        )
    return study
