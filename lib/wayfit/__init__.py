"""Reinforcement-learning models of room-by-room navigation.

The names below are imported on first use, as Snakemake and every job import this package.
"""

lazy from wayfit.api.analyses import analyse, compare, fit_population, rewalk, run_check
lazy from wayfit.api.dataset import Dataset, from_config, read_study, simulate
lazy from wayfit.api.fits import fit
lazy from wayfit.api.plots import plot
lazy from wayfit.api.results import Results
lazy from wayfit.errors import InputError
lazy from wayfit.models.model import Feature, Model
lazy from wayfit.models.paper import Paper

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


def __getattr__(name: str) -> object:
    raise AttributeError(f"wayfit has no `{name}`. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
