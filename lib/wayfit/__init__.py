"""Reinforcement-learning models of room-by-room navigation.

The names below are imported on first use, as Snakemake and every job import this package.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayfit.api import Dataset, analyse, compare, fit, from_config, plot, read_study, simulate
    from wayfit.errors import InputError
    from wayfit.models.model import Feature, Model
    from wayfit.models.paper import Paper

__all__ = [
    "Dataset",
    "Feature",
    "InputError",
    "Model",
    "Paper",
    "analyse",
    "compare",
    "fit",
    "from_config",
    "plot",
    "read_study",
    "simulate",
]
_HOMES = {"InputError": "errors", "Feature": "models.model", "Model": "models.model", "Paper": "models.paper"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"wayfit has no `{name}`. It has: {', '.join(__all__)}.")
    return getattr(importlib.import_module(f"wayfit.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
