"""A study with its fits and all that made them: what every later stage starts from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from wayfit.config.method import Method
from wayfit.fitting.selection import gather_fits, td_model_of
from wayfit.models.names import PAPER_MODELS
from wayfit.study.store import load_study
from wayfit.study.study import Study
from wayfit.tables.results import read_result
lazy from wayfit.models.catalogue import find_model  # a job that only reads the fits does not load numba
lazy from wayfit.models.model import Model
lazy from wayfit.models.paper import Paper

# A built-in model's name, the path of a model file, or a function that gives a named and checked model.
type ModelEntry = str | Callable[[Paper], Model]


@dataclass(frozen=True, eq=False)
class FittedStudy:
    study: Study
    method: Method
    fits: pd.DataFrame
    """As in fits.csv."""
    extra_models: Sequence[ModelEntry] = ()

    @property
    def td_model(self) -> str:
        """The selected TD model."""
        return td_model_of(self.fits)

    @cached_property
    def models(self) -> dict[str, Model]:
        """Every fitted model by name, each after those that it nests."""
        declared = declare_models((*PAPER_MODELS, *self.extra_models), self.study, self.method, self.td_model)
        have_fits = set(self.fits["model"].unique())
        return {model.name: model for model in declared if model.name in have_fits}

    def fits_of(self, model: str, among: Study | None = None) -> pd.DataFrame:
        """One model's fits to everyone, or to the participants of a part of the study."""
        fits = self.fits[self.fits["model"] == model]
        return fits if among is None else fits[fits["participant"].isin(among.participants)]


def declare_models(entries: Iterable[ModelEntry], study: Study, method: Method, td_model: str) -> list[Model]:
    return [
        find_model(entry, method, td_model, study.maze)
        if isinstance(entry, str)
        else entry(Paper(method, td_model)).for_maze(study.maze)
        for entry in entries
    ]


def load_fitted_study(
    study: str, fits: Iterable[str], method: Method, extra_models: Sequence[str] = ()
) -> FittedStudy:
    """From the workflow's files. `fits` are whole tables of fits, or their shards."""
    walks, settings = load_study(study), Method.model_validate(method)
    gathered = gather_fits(map(read_result, fits), settings.bic_n, walks.phases)
    return FittedStudy(walks, settings, gathered, extra_models)
