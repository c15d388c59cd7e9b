"""wayfit from Python. Each function calls what the workflow's scripts call, and so gives the same numbers."""

import io
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
import pandas as pd

from wayfit.config.load import check_section, load_config
from wayfit.config.method import Method
from wayfit.config.schema import Config
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.fitting.choices import find_choices
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.selection import KEYS, MEASURES, gather_fits, select_td_model, selected_model
from wayfit.fitting.study import fit_models, fit_study
from wayfit.fitting.value_maps import typical_participant, value_maps
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS, RIVALS, rival_files
from wayfit.models.own.checks import checked
from wayfit.models.own.load import declared_by
from wayfit.models.own.mistakes import Place
from wayfit.models.paper import Paper
from wayfit.simulation.cohort import simulate_cohort
from wayfit.stats.criteria import bic
from wayfit.study import read
from wayfit.study.export import study_tables
from wayfit.study.participants import in_long_form
from wayfit.study.quality import quality_table
from wayfit.study.read_maze import read_maze
from wayfit.study.study import Study
from wayfit.study.summary import summarise_study
from wayfit.tables.results import SIMULATED, SOURCE, is_simulated

# The statistics and the figures take seconds to import, so each function imports its own.
if TYPE_CHECKING:
    from matplotlib.figure import Figure

Rival = str | Path | Model | Callable[[Paper], Model]
FigureName = Literal[
    "walks",
    "design",
    "value_maps",
    "td_family",
    "hybrid_family",
    "parameters",
    "omega_theta",
    "omega_distance",
    "all_models",
    "groups",
    "covariates",
]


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

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """`steps`, `doors` and `goals` as analysed. `read_study(**tables)` reads them back."""
        return {
            name: _labelled(table, self.study.simulated) for name, table in study_tables(self.study).items()
        }

    def __repr__(self) -> str:
        return summarise_study(self.study, self.quality, self.participants).rstrip()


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


def fit(
    dataset: Dataset, extra_models: Sequence[Rival] | None = None, method: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """The workflow's fits.csv: the paper's five models and the rivals, for each participant and phase.

    A rival is a built-in name, the path of a model file, a function like a file's `declare`, or a named Model.
    `method` has keys of the config's `method`. Either argument replaces the dataset's own setting whole.
    """
    study, settings = _expect_dataset(dataset).study, _method(dataset, method)
    rivals = dataset.config.extra_models if extra_models is None else extra_models
    if isinstance(rivals, str) or not isinstance(rivals, Sequence):
        raise InputError('`extra_models` should be a list, such as ["successor", "mine.py"].')
    entries = [os.fspath(rival) for rival in rivals if isinstance(rival, str | Path)]
    objects = [rival for rival in rivals if not isinstance(rival, str | Path)]
    taken = [*PAPER_MODELS, *RIVALS, *rival_files(entries)]
    for rival in objects:
        taken.append(_unused_name(rival, taken))

    fits = fit_study(study, settings, entries)
    if objects:
        paper = Paper(settings, selected_model(select_td_model(fits)))
        models = [
            checked(rival, Place(f"the model {rival.name}", 0))
            if isinstance(rival, Model)
            else declared_by(rival.__name__, rival, paper)
            for rival in objects
        ]
        fits = gather_fits([fits, fit_models(study, settings, models, fits)], settings.bic_n, study.phases)
    return _labelled(fits, study.simulated)


def compare(fits: pd.DataFrame) -> pd.DataFrame:
    """The workflow's stats/models.csv: each model's BIC, wins, pseudo-R² and ω in each phase."""
    from wayfit.stats.rivals import comparison_table, participant_scores

    fits = _expect_fits(fits)
    return _labelled(comparison_table(fits, participant_scores(fits)), is_simulated(fits))


def analyse(
    dataset: Dataset, fits: pd.DataFrame, statistics: Mapping[str, Any] | None = None
) -> dict[str, pd.DataFrame]:
    """The paper's tests and findings, and those on groups and covariates, by their files' names in stats/."""
    from wayfit.stats.groups import participant_tables
    from wayfit.stats.paper import paper_tables

    study, fits = _expect_dataset(dataset).study, _expect_fits(fits)
    settings = dataset.config.statistics
    if statistics is not None:
        settings = check_section(Statistics, statistics, "`statistics`")
    _expect_same_people(study, fits)
    behaviour = measure_behaviour(study)
    behaviour = behaviour[behaviour["participant"].isin(fits["participant"])]
    by_choices = np.allclose(fits["bic"], bic(fits["nll"], fits["k"], fits["n_choices"]), rtol=1e-9)
    td_model = selected_model(select_td_model(fits))
    tables = paper_tables(fits, behaviour, settings, "choices" if by_choices else "trials", td_model)
    tables |= participant_tables(fits, behaviour, dataset.participants, settings)
    return {name: _labelled(table, study.simulated) for name, table in tables.items()}


def plot(
    name: FigureName,
    dataset: Dataset,
    fits: pd.DataFrame | None = None,
    *,
    statistics: Mapping[str, Any] | None = None,
    method: Mapping[str, Any] | None = None,
) -> "Figure":
    """One of the workflow's figures. All but "walks" and "design" need the fits.

    `statistics` is as for `analyse`. "value_maps" needs the `method` that `fit` was given.
    """
    if name not in get_args(FigureName):
        raise InputError(f"There is no figure {name!r}. Valid: {', '.join(get_args(FigureName))}.")
    _expect_dataset(dataset)
    if name == "value_maps":
        figure = _draw_value_maps(dataset.study, _expect_fits(fits), _method(dataset, method))
    else:
        figure = _draw(name, dataset, fits, statistics)
    # Without pyplot, a notebook does not know how to show a figure.
    figure._repr_png_ = partial(_as_png, figure)  # type: ignore[attr-defined]
    return figure


def _draw_value_maps(study: Study, fits: pd.DataFrame, method: Method) -> "Figure":
    from wayfit.figures.value_maps import value_maps_figure

    _expect_same_people(study, fits)
    hybrid = Paper(method, selected_model(select_td_model(fits))).hybrid
    position = study.participants.index(typical_participant(fits))
    choices = find_choices(study.part(position, position + 1), method)
    own = choices.table[["participant", "phase"]].merge(fits[fits["model"] == "hybrid"], how="left")
    # The fits do not say which method made them, and any other would give the wrong values.
    nll = Likelihood(hybrid, choices, own).nll({name: own[[name]].to_numpy() for name in hybrid.bounds})
    if not np.allclose(nll[:, 0], own["nll"], atol=1e-3):
        raise InputError(
            "These fits do not follow from this dataset and method. Give `plot` all that `fit` returned, "
            "and the `method` that `fit` was given."
        )
    return value_maps_figure(study, value_maps(study, method, hybrid, fits))


def _draw(
    name: str, dataset: Dataset, fits: pd.DataFrame | None, statistics: Mapping[str, Any] | None
) -> "Figure":
    from wayfit.figures import all_models, correlations, design, groups, maze_check, model_family, parameters
    from wayfit.stats.rivals import participant_scores

    if name in ("walks", "design"):
        return (maze_check.draw_check if name == "walks" else design.design_figure)(dataset.study)
    fits = _expect_fits(fits)
    simulated = dataset.study.simulated or is_simulated(fits)
    if name == "all_models":
        return all_models.all_models_figure(participant_scores(fits), compare(fits), simulated=simulated)
    tables = analyse(dataset, fits, statistics)
    if name == "groups" and "group_means" in tables:
        return groups.groups_figure(
            tables["tested_values"], tables["group_means"], tables["group_models"], simulated=simulated
        )
    if name == "covariates" and name in tables:
        return groups.covariates_figure(tables["tested_values"], tables[name], simulated=simulated)
    if name in ("groups", "covariates"):
        raise InputError(f'Name the participants table\'s columns, as in `statistics={{"{name}": ["age"]}}`.')
    if name.endswith("_family"):
        return model_family.model_family_figure(
            name.removesuffix("_family"),
            fits,
            compare(fits),
            tables["anova"],
            tables["model_pairs"],
            simulated=simulated,
        )
    if name == "parameters":
        return parameters.parameters_figure(
            tables["measures"], tables["parameters"], tables["phase_pairs"], simulated=simulated
        )
    y = "theta" if name == "omega_theta" else "excessive_distance"
    return correlations.correlation_figure(y, tables["measures"], tables["correlations"], simulated=simulated)


def _as_png(figure: "Figure") -> bytes:
    from wayfit.figures.style import styled

    with styled(), io.BytesIO() as file:
        figure.savefig(file, format="png", dpi=130)
        return file.getvalue()


def _config(function: str, **sections: Any) -> Config:
    return check_section(Config, {"name": "python", **sections}, f"the arguments of `{function}`")


def _method(dataset: Dataset, given: Mapping[str, Any] | None) -> Method:
    return dataset.config.method if given is None else check_section(Method, given, "`method`")


def _dataset(config: Config) -> Dataset:
    if config.data is None:
        raise InputError("This config has no navigation study: it needs `data`.")
    if config.simulation is None:
        reading = read.read_study(config.data)
        participants = in_long_form(None) if reading.participants is None else reading.participants
        return Dataset(
            reading.study, config, _labelled(reading.quality, reading.study.simulated), participants
        )
    maze, goals = read_maze(config.data)
    cohort = simulate_cohort(maze, goals, config.simulation, config.method, config.seed, config.extra_models)
    tables = (quality_table(cohort.study), in_long_form(cohort.participants), cohort.truth)
    quality, participants, truth = (_labelled(table, simulated=True) for table in tables)
    return Dataset(cohort.study, config, quality, participants, truth)


def _labelled(table: pd.DataFrame, simulated: bool) -> pd.DataFrame:
    return table.assign(**{SOURCE: SIMULATED}) if simulated else table


def _unused_name(rival: Any, taken: list[str]) -> str:
    if not isinstance(rival, Model | FunctionType):
        raise InputError(
            f"`extra_models` has a {type(rival).__name__}. Each entry should be a built-in model's name, the "
            "path of a .py file, a function that takes `paper` and returns a Model, or a Model."
        )
    name = rival.name if isinstance(rival, Model) else rival.__name__
    if name in taken or not (isinstance(name, str) and name.replace("-", "_").isidentifier()):
        raise InputError(
            f"A model in `extra_models` is called {name!r}, but needs a name of its own. A function gives its "
            'name to its model, and a Model takes one by `dataclasses.replace(model, name="mine")`.'
        )
    return name


def _expect_dataset(dataset: Any) -> Dataset:
    if not isinstance(dataset, Dataset):
        raise InputError(
            f"`dataset` is a {type(dataset).__name__}, but should come from `read_study`, `simulate` or `from_config`."
        )
    return dataset


def _expect_same_people(study: Study, fits: pd.DataFrame) -> None:
    if strangers := sorted(set(fits["participant"]) - set(study.participants), key=str):
        raise InputError(f"These fits are of another study: the dataset has no participant {strangers[0]!r}.")


def _expect_fits(fits: Any) -> pd.DataFrame:
    if not isinstance(fits, pd.DataFrame) or not {*KEYS, *MEASURES, "omega", "theta"} <= set(fits):
        raise InputError("`fits` should be the DataFrame that `fit` returns, with all of its columns.")
    if missing := [name for name in PAPER_MODELS if name not in set(fits["model"])]:
        raise InputError(f"`fits` lacks {', '.join(missing)}. Keep the rows of the paper's five models.")
    if fits.duplicated(KEYS).any():
        raise InputError(
            "`fits` has a model twice for one participant and phase. Rename or drop one of the two."
        )
    return fits.reset_index(drop=True)
