"""A study in a notebook: read, simulated, or from a config."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd

from wayfit.config.load import check_section, load_config
from wayfit.config.schema import Config
from wayfit.errors import InputError
from wayfit.fitting.fitted import ModelEntry
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study import read
from wayfit.study.export import room_table, study_tables
from wayfit.study.participants import in_long_form
from wayfit.study.quality import quality_table
from wayfit.study.read_maze import read_maze
from wayfit.study.study import Study
from wayfit.study.summary import summarise_study
from wayfit.tables.results import SIMULATED, SOURCE


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A checked study, read or simulated. Printing it says what was read, and what was cut or left out."""

    study: Study
    config: Config
    """The settings that made it. Its `method`, `extra_models` and `statistics` are the later functions' defaults."""
    quality: pd.DataFrame
    """Each problem in the walks, and what was done about it."""
    participants: pd.DataFrame
    """Groups and covariates, in long form."""
    truth: pd.DataFrame | None = None
    """Simulated agents' parameters, by participant and phase."""
    rivals: dict[str, ModelEntry] = field(default_factory=dict)
    """Each rival that `fit` was last given under that name, so that later functions can run it again."""

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """`steps`, `doors`, `goals` and any `rooms`, as analysed. `read_study(**tables)` reads them back."""
        tables, maze = study_tables(self.study), self.study.maze
        tables |= {} if maze.positions is None else {"rooms": room_table(maze)}
        return {name: labelled(table, self.study.simulated) for name, table in tables.items()}

    def __repr__(self) -> str:
        return summarise_study(self.study, self.quality, self.participants).rstrip()

    def _repr_html_(self) -> str:
        trials = self.study.trials.assign(moves=self.study.trials["n_visits"] - 1)
        phases = trials.groupby("phase", observed=True).agg(
            participants=("participant", "nunique"), trials=("trial", "size"), moves=("moves", "sum")
        )
        summary = f"<pre style='white-space: pre-wrap'>{escape(repr(self))}</pre>"
        return summary + phases.reset_index().to_html(index=False)


def read_study(steps: str | Path | pd.DataFrame, **data: Any) -> Dataset:
    """Read and check walks. The keywords are the keys of the config's `data`, and a table may be a DataFrame."""
    return _dataset(_config("read_study", data={"steps": steps, **data}))


def simulate(
    data: Mapping[str, Any], *, seed: int = 1, method: Mapping[str, Any] | None = None, **simulation: Any
) -> Dataset:
    """Simulate agents in the maze that `data` describes. The keywords are the keys of the config's `simulation`."""
    if isinstance(simulation.get("model"), Path):
        simulation["model"] = os.fspath(simulation["model"])
    return _dataset(_config("simulate", data=data, simulation=simulation, seed=seed, method=method or {}))


def from_config(path: str | Path) -> Dataset:
    """Read or simulate the study of a config file. Its paths are relative to the working directory."""
    return _dataset(load_config([path]))


def _config(function: str, **sections: Any) -> Config:
    return check_section(Config, {"name": "python", **sections}, f"the arguments of `{function}`")


def _dataset(config: Config) -> Dataset:
    if config.data is None:
        raise InputError("This config has no navigation study: it needs `data`.")
    if config.simulation is None:
        reading = read.read_study(config.data)
        participants = in_long_form(None) if reading.participants is None else reading.participants
        return Dataset(
            reading.study, config, labelled(reading.quality, reading.study.simulated), participants
        )
    maze, goals = read_maze(config.data)
    settings = (config.simulation, config.method, config.seed, config.extra_models)
    cohort = simulate_cohort(maze, goals, *settings, goals_known=config.data.goals_known is not False)
    tables = (quality_table(cohort.study), in_long_form(cohort.participants), cohort.truth)
    quality, participants, truth = (labelled(table, simulated=True) for table in tables)
    return Dataset(cohort.study, config, quality, participants, truth)


def labelled(table: pd.DataFrame, simulated: bool) -> pd.DataFrame:
    return table.assign(**{SOURCE: SIMULATED}) if simulated else table


def expect_dataset(dataset: Any) -> Dataset:
    if not isinstance(dataset, Dataset):
        raise InputError(
            f"`dataset` is a {type(dataset).__name__}, but should come from `read_study`, `simulate` or `from_config`."
        )
    return dataset
