"""Reinforcement-learning models of room-by-room navigation.

The names below are imported on first use, as Snakemake and every job import this package.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayfit.api.analyses import analyse, compare, fit_population, rewalk, run_check
    from wayfit.api.dataset import Dataset, from_config, read_study, simulate
    from wayfit.api.fits import fit
    from wayfit.api.plots import plot
    from wayfit.api.results import Results
    from wayfit.errors import InputError
    from wayfit.models.model import Feature, Model
    from wayfit.models.paper import Paper

__all__ = [
    "Dataset",
    "Feature",
    "InputError",
    "Model",
    "Paper",
    "Results",
    "analyse",
    "compare",
    "fit",
    "fit_population",
    "from_config",
    "plot",
    "read_study",
    "rewalk",
    "run_check",
    "simulate",
]
# From the quickest to import to the slowest.
_HOMES = ("errors", "models.model", "models.paper", "api.dataset", "api.fits", "api.analyses", "api.plots")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"wayfit has no `{name}`. It has: {', '.join(__all__)}.")
    homes = (importlib.import_module(f"wayfit.{home}") for home in _HOMES)
    return next(getattr(home, name) for home in homes if hasattr(home, name))


def __dir__() -> list[str]:
    return __all__
