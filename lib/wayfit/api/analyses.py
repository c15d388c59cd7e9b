"""What can be asked of a dataset and its fits."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

import pandas as pd

from wayfit.api.dataset import Dataset, expect_dataset, labelled
from wayfit.api.fits import Rival, expect_fits, fitted_study, method_of, rivals_by_name, study_of
from wayfit.api.results import Results
from wayfit.audit.agents import copy_of_everyone
from wayfit.audit.audited import AuditedStudy
from wayfit.audit.catalogue import CHECKS
from wayfit.audit.check import Check
from wayfit.audit.tasks import Tables, run_tasks
from wayfit.config.audit import Audit
from wayfit.config.load import check_section
from wayfit.config.schema import Config
from wayfit.config.statistics import Statistics
from wayfit.errors import InputError
from wayfit.fitting.fitted import declare_models
from wayfit.fitting.selection import select_td_model, td_model_of
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS, model_name
from wayfit.models.paper import Paper
from wayfit.population import sentences as population_sentences
from wayfit.population.analysis import population_tables
from wayfit.population.entry import entries_by_name
from wayfit.population.evidence import weigh_model
from wayfit.population.findings import concluded
from wayfit.stats.rivals import comparison_table, participant_scores
from wayfit.stats.tables import statistics_tables
from wayfit.stats.trials import measure_walks
from wayfit.study.quality import quality_table
from wayfit.study.study import Study
from wayfit.tables.results import is_simulated
from wayfit.words import paper
from wayfit.words.notes import with_notes
from wayfit.words.passage import Passage
from wayfit.words.sentences import SEPARATE_FITS

_POPULATIONS: WeakKeyDictionary[Dataset, dict[str, Tables]] = WeakKeyDictionary()
Keys = Mapping[str, Any] | None


def compare(fits: pd.DataFrame) -> pd.DataFrame:
    """The workflow's stats/models.csv: each model's BIC, wins, pseudo-R² and ω in each phase, by separate fits."""
    fits = expect_fits(fits)
    return labelled(comparison_table(fits, participant_scores(fits)), is_simulated(fits))


def analyse(dataset: Dataset, fits: pd.DataFrame, statistics: Keys = None) -> Results:
    """The paper's tests and findings, and those on learning, groups and covariates, by their names in stats/."""
    study, fits = study_of(dataset, fits), expect_fits(fits)
    config, (behaviour, trials) = _config(dataset, statistics), measure_walks(study)
    tables = with_notes(statistics_tables(fits, behaviour, trials, dataset.participants, config.statistics))
    selection = select_td_model(fits)
    tables |= {
        "behaviour": behaviour,
        "selection": selection.assign(selected=selection["model"] == td_model_of(fits)),
    }
    passages = paper.passages({f"stats/{name}.csv": table for name, table in tables.items()}, config)
    return Results("stats", tables, [*passages, Passage("method", SEPARATE_FITS)], simulated=study.simulated)


def fit_population(
    dataset: Dataset,
    extra_models: Sequence[Rival] | None = None,
    *,
    statistics: Keys = None,
    method: Keys = None,
) -> Results:
    """One model of everyone's walks: the tables of population/. It needs no separate fits.

    The paper's five and the `extra_models` are compared, and `statistics.population_models` are estimated in full.
    """
    study, config = expect_dataset(dataset).study, _config(dataset, statistics)
    config = config.model_copy(update={"method": method_of(dataset, method)})
    rivals = rivals_by_name(config.extra_models if extra_models is None else extra_models)
    entries = entries_by_name(config) | rivals

    def declared(names: Sequence[str]) -> list[Model]:
        return declare_models(
            [entries[model_name(name)] for name in names], study, config.method, "td_lambda"
        )

    estimated = [
        _estimate(dataset, study, model, config) for model in declared(config.statistics.population_models)
    ]
    tables = {name: pd.concat([each[name] for each in estimated], ignore_index=True) for name in estimated[0]}
    evidence = [
        weigh_model(study, model, config.method, config.seed) for model in declared([*PAPER_MODELS, *rivals])
    ]
    tables = concluded(tables | {"evidence": pd.concat(evidence, ignore_index=True)}, config.statistics)
    passages = population_sentences.passages(
        {f"population/{name}.csv": table for name, table in tables.items()}
    )
    return Results("population", tables, passages, simulated=study.simulated)


def run_check(
    name: str,
    dataset: Dataset,
    fits: pd.DataFrame,
    *,
    effort: float | None = None,
    statistics: Keys = None,
    method: Keys = None,
) -> Results:
    """One of the audit's checks. `effort` is as `audit.effort`, and `method` is for fits that were read from a file."""
    checks = {check.name: check for check in CHECKS}
    if name not in checks:
        raise InputError(f"There is no check {name!r}. Valid: {', '.join(checks)}.")
    check, config = checks[name], _config(dataset, statistics, effort)
    fitted = fitted_study(dataset, fits, method)

    def tables_of(check: Check) -> Tables:
        population = None
        if "population" in check.needs:
            settings = config.model_copy(update={"method": fitted.method})
            population = _estimate(dataset, fitted.study, Paper(fitted.method).hybrid, settings)["scores"]
        audited = AuditedStudy(
            fitted,
            config.seed,
            config.audit.effort,
            config.simulation,
            data=config.data,
            population=population,
            statistics=config.statistics,
            participants=dataset.participants,
        )
        pieces = run_tasks(import_module(check.module("simulate")).tasks(audited))
        tables = import_module(check.module("tables")).tables(pieces, audited)
        tables |= {table: pieces[table] for table in check.exports}
        return {name: labelled(table, name in check.of_agents) for name, table in tables.items()}

    own = tables_of(check)
    quoted = [tables_of(other) for other in CHECKS if set(other.tables) & set(check.quotes)]
    read = {f"audit/{name}.csv": table for tables in (own, *quoted) for name, table in tables.items()}
    return Results("audit", own, check.passages(read, config), simulated=fitted.study.simulated)


def rewalk(
    dataset: Dataset, fits: pd.DataFrame, model: str = "hybrid", *, seed: int = 1, method: Keys = None
) -> Dataset:
    """Simulated agents who walk the participants' own trials, each with that participant's name and fit."""
    fitted = fitted_study(dataset, fits, method)
    if model not in fitted.models:
        raise InputError(f"`model` is {model!r}, but the fits are of: {', '.join(fitted.models)}.")
    audited = AuditedStudy(fitted, seed, simulation=dataset.config.simulation)
    walks = copy_of_everyone(audited, fitted.models[model], "rewalk")
    truth = fitted.fits_of(model)[["participant", "phase", *fitted.models[model].bounds]]
    # Neither the config's population nor its raw tracks describe these agents.
    data = dataset.config.data and dataset.config.data.model_copy(update={"arena": None})
    config = dataset.config.model_copy(update={"method": fitted.method, "simulation": None, "data": data})
    quality, truth = (
        labelled(table, simulated=True) for table in (quality_table(walks), truth.reset_index(drop=True))
    )
    return Dataset(walks, config, quality, dataset.participants, truth, dict(dataset.rivals))


def _estimate(dataset: Dataset, study: Study, model: Model, config: Config) -> Tables:
    """The hybrid's tables are kept, since two of the checks need them too."""
    options: dict[str, Any] = {"seed": config.seed, "smallest_link": config.audit.link_for_power}
    given = (study, model, config.method, dataset.participants, config.statistics)
    if model.name != "hybrid":
        return population_tables(*given, **options)
    key = repr((config.method, config.statistics, options, study.participants, dataset.participants.to_csv()))
    if key not in (kept := _POPULATIONS.setdefault(dataset, {})):
        kept[key] = population_tables(*given, **options)
    return kept[key]


def _config(dataset: Dataset, statistics: Keys, effort: float | None = None) -> Config:
    """The dataset's, with what a call has changed."""
    changes: dict[str, Any] = {}
    if statistics is not None:
        changes["statistics"] = check_section(Statistics, statistics, "`statistics`")
    if effort is not None:
        changes["audit"] = check_section(
            Audit, dataset.config.audit.model_dump() | {"effort": effort}, "`effort`"
        )
    return dataset.config.model_copy(update=changes)
