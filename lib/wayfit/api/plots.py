"""The workflow's figures."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from wayfit.api.analyses import Keys, analyse, fit_population, run_check
from wayfit.api.dataset import Dataset, expect_dataset, labelled
from wayfit.api.fits import expect_fits, fitted_study
from wayfit.api.results import Results
from wayfit.audit.catalogue import CHECKS
from wayfit.errors import InputError
from wayfit.figures.draw import draw_figure
from wayfit.figures.entry import STUDY, FigureEntry
from wayfit.figures.registry import SETS
from wayfit.fitting.value_maps import value_maps

FIGURES = {entry.name: entry for each in SETS if each.section == "data" for entry in each.entries}


def plot(
    name: str,
    dataset: Dataset,
    fits: pd.DataFrame | Results | None = None,
    *,
    statistics: Keys = None,
    method: Keys = None,
) -> Figure:
    """One of the workflow's figures. From the fits, it runs the analysis behind it. From its results, it only draws.

    `statistics` is as for `analyse`, and `method` is for fits that were read from a file.
    """
    if name not in FIGURES:
        raise InputError(f"There is no figure {name!r}. Valid: {', '.join(FIGURES)}.")
    entry, study = FIGURES[name], expect_dataset(dataset).study
    inputs: dict[str, Any] = {STUDY: study}
    if isinstance(fits, Results):
        inputs |= _by_path(fits)
    elif entry.tables:
        inputs |= _tables_behind(entry, dataset, fits, statistics, method)
    if missing := [table for table in entry.tables if table not in inputs]:
        if name in ("groups", "covariates"):
            raise InputError(
                f'Name the participants table\'s columns, as in `statistics={{"{name}": ["age"]}}`.'
            )
        raise InputError(
            f"The figure {name} needs {missing[0]}, which these results lack. Give `plot` the fits."
        )
    return draw_figure(entry, inputs, study.phases)


def _tables_behind(
    entry: FigureEntry, dataset: Dataset, fits: Any, statistics: Keys, method: Keys
) -> Mapping[str, pd.DataFrame]:
    for check in CHECKS:
        if entry in check.figures:
            return _by_path(run_check(check.name, dataset, fits, statistics=statistics, method=method))
    if entry.source.startswith("population/"):
        return _by_path(fit_population(dataset, statistics=statistics, method=method))
    if entry.name == "value_maps":
        fitted = fitted_study(dataset, fits, method)
        maps = value_maps(fitted.study, fitted.method, fitted.models["hybrid"], fitted.fits)
        return {"stats/value_maps": labelled(maps, fitted.study.simulated)}
    return _by_path(analyse(dataset, fits, statistics)) | {"fits": expect_fits(fits)}


def _by_path(results: Results) -> dict[str, pd.DataFrame]:
    return {f"{results.folder}/{name}": table for name, table in results.items()}
