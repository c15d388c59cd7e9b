"""The findings again: under each other reading of the method, and in fresh simulated cohorts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd

from wayfit.audit.robustness.survival import AS_CONFIGURED
from wayfit.audit.tasks import Tables, Task
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.fitting.selection import gather_fits, select_td_model, selected_model
from wayfit.fitting.study import fit_models, fit_study
from wayfit.models.behaviour import measure_behaviour
from wayfit.models.catalogue import find_model
from wayfit.models.names import PAPER_MODELS, TD_MODELS
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import simulate_cohort
from wayfit.stats.findings import verdicts_table
from wayfit.stats.fitted import flagged, only_product_identified
from wayfit.stats.guarded import correlation
from wayfit.study.study import Study

IDENTIFIED_ONLY = "without unidentified ω"
COHORTS, FEWEST_COHORTS, USUAL_PARTICIPANTS = 20, 10, 120
WIDE_THETA = 100.0
PARENTS = (*TD_MODELS, "model_based")
# The models besides the hybrid whose fits a key can change, where that is not all of them.
_CHANGES = {"bic_n": (), "map_theta": ("model_based",), "gamma": ("model_based",)}


@dataclass(frozen=True)
class Variant:
    name: str
    method: Method
    why_not: str = ""
    """Why it does not apply to this study, if it does not."""
    changes: Sequence[str] = PARENTS
    """The models to refit, besides the hybrid."""


def list_variants(study: Study, method: Method) -> list[Variant]:
    """Each differs from the config's method in one key."""
    options: dict[str, list[Any]] = {
        "bic_n": ["choices", "trials"],
        "carry": ["replay", "fitted", "reset"],
        "td1_traces": ["replacing", "accumulating"],
        "map_theta": [None, 0.0, 5.0],
        "td_discount": [1.0, 0.9],
        "gamma": [0.7, 0.8, 0.9, 0.95],
    }
    variants = [
        Variant(
            f"{key}: {'null' if value is None else value if isinstance(value, str) else f'{value:g}'}",
            method.model_copy(update={key: value}),
            _why_not_carry(study) if key == "carry" else "",
            _CHANGES.get(key, PARENTS),
        )
        for key, values in options.items()
        for value in values
        if value != getattr(method, key)
    ]
    lowest, highest = method.bounds.theta
    widest = max(WIDE_THETA, 2 * highest)
    bounds = method.bounds.model_copy(update={"theta": (lowest, widest)})
    return [*variants, Variant(f"θ up to {widest:g}", method.model_copy(update={"bounds": bounds}))]


def robustness_tasks(
    study: Study,
    fits: pd.DataFrame,
    method: Method,
    settings: Statistics,
    simulation: Simulation | None = None,
    *,
    extra_models: list[str] | None = None,
    seed: int = 1,
    effort: float = 1.0,
) -> list[Task]:
    """`fits` are the study's own. `extra_models` only serve to find the simulated model."""
    fits = gather_fits([fits[fits["model"].isin(PAPER_MODELS)]], method.bic_n, study.phases)
    behaviour = cache(partial(measure_behaviour, study))
    tasks: list[Task] = [lambda: _as_configured(fits, behaviour(), settings)]
    tasks += [partial(_vary, study, fits, behaviour, each, settings) for each in list_variants(study, method)]
    if simulation:
        usual = max(COHORTS * min(USUAL_PARTICIPANTS / simulation.participants, 1), FEWEST_COHORTS)
        tasks += [
            partial(_fresh_cohort, study, method, settings, simulation, extra_models or [], seed, number)
            for number in range(math.ceil(usual * effort))
        ]
    return tasks


def _why_not_carry(study: Study) -> str:
    blocks = study.trials.groupby(["participant", "phase"], observed=True, sort=False).ngroup()
    if (np.diff(blocks) < 0).any():
        return "the phases interleave"
    return "nobody has a second phase" if blocks.nunique() == len(study.participants) else ""


def _as_configured(fits: pd.DataFrame, behaviour: pd.DataFrame, settings: Statistics) -> Tables:
    td_model = selected_model(select_td_model(fits))
    tables = _judge(AS_CONFIGURED, fits, behaviour, settings, td_model)
    cells = fits["participant"] + "\n" + fits["phase"]
    kept = fits[~cells.isin(cells[(fits["model"] == "hybrid") & only_product_identified(fits)])]
    if len(kept) == len(fits):
        without = _not_applied(IDENTIFIED_ONLY, "every fit's ω is identified")
    elif emptied := sorted(set(fits["phase"]) - set(kept["phase"])):
        without = _not_applied(IDENTIFIED_ONLY, f"no fit's ω is identified in {emptied[0]}")
    else:
        without = _judge(IDENTIFIED_ONLY, kept, behaviour, settings, td_model)
    return {
        name: pd.concat([table, without[name]]) if name in without else table
        for name, table in tables.items()
    }


def _vary(
    study: Study,
    own: pd.DataFrame,
    behaviour: Callable[[], pd.DataFrame],
    variant: Variant,
    settings: Statistics,
) -> Tables:
    if variant.why_not:
        return _not_applied(variant.name, variant.why_not)
    fits = refit(study, own, variant)
    return _judge(variant.name, fits, behaviour(), settings, selected_model(select_td_model(fits)))


def refit(study: Study, own: pd.DataFrame, variant: Variant) -> pd.DataFrame:
    """What `fit_study` gives under the variant, with the study's `own` fits wherever they would be the same."""
    method = variant.method
    parts = [own[own["model"].isin(set(PARENTS) - set(variant.changes))]]
    if variant.changes:
        parts.append(fit_models(study, method, [find_model(name, method) for name in variant.changes]))
    parents = gather_fits(parts, method.bic_n)
    td_model, hybrid = selected_model(select_td_model(parents)), own[own["model"] == "hybrid"]
    if variant.changes or td_model != selected_model(select_td_model(own)):
        hybrid = fit_models(study, method, [find_model("hybrid", method, td_model)], parents)
    return gather_fits([parents, hybrid], method.bic_n, study.phases)


def _not_applied(name: str, reason: str) -> Tables:
    return {"variants": pd.DataFrame({"variant": [name], "applies": False, "reason": reason})}


def _judge(
    name: str, fits: pd.DataFrame, behaviour: pd.DataFrame, settings: Statistics, td_model: str
) -> Tables:
    rows = []
    for phase, part in fits.groupby("phase", sort=False):
        hybrid = part[part["model"] == "hybrid"]
        rows.append(
            {"variant": name, "phase": phase, "n": len(hybrid), "td_model": td_model}
            | {"best_model": part.groupby("model", sort=False)["bic"].sum().idxmin()}
            | {f"hybrid_{column}": hybrid[column].mean() for column in ("bic", "omega", "theta")}
            | {"share_theta_at_bound": flagged(hybrid, "at_bound", ["theta"]).mean()}
            | {"share_omega_unidentified": only_product_identified(hybrid).mean()}
            | {"r_omega_theta_naive": correlation(hybrid["omega"], hybrid["theta"])["r"]}
        )
    return {
        "variants": pd.DataFrame({"variant": [name], "applies": True, "reason": ""}),
        "verdicts": verdicts_table(fits, behaviour, settings, td_model).assign(variant=name),
        "estimates": pd.DataFrame(rows),
    }


def _fresh_cohort(
    study: Study,
    method: Method,
    settings: Statistics,
    simulation: Simulation,
    extra_models: list[str],
    seed: int,
    number: int,
) -> Tables:
    own_seed = int(generator(seed, "fresh cohort", number).integers(2**62))
    fresh = simulate_cohort(study.maze, study.goals, simulation, method, own_seed, extra_models).study
    findings = verdicts_table(fit_study(fresh, method), measure_behaviour(fresh), settings)
    return {"fresh": findings.assign(cohort=number)}
