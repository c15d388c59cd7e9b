"""Cohorts in which the true correlation of ω and θ is known, walked through the study and refitted."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from wayfit.audit.estimates.hierarchical import FEWEST_PARTICIPANTS
from wayfit.audit.estimates.population import LINKED, Population
from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.rewalk import tile_study, tile_table, untile_table
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.running.log import with_progress
from wayfit.running.seeds import generator

LINKS = (-0.8, -0.4, 0.0, 0.4, 0.8)
NULL_COHORTS = 200
# At each other link. A large study needs fewer cohorts to give as many agents.
LINKED_COHORTS, FEWEST_LINKED_COHORTS, LINKED_AGENTS = 50, 10, 6000
FEWEST_COHORTS = 3
VISITS_AT_ONCE = 400_000
COLUMNS = ["link", "cohort", "participant", "phase", *LINKED]


def plan_cohorts(fits: pd.DataFrame, effort: float) -> list[float]:
    """The link of each cohort. There are none if no phase can be tested."""
    largest = fits["phase"].value_counts().max()
    if largest < FEWEST_PARTICIPANTS:
        return []
    linked = min(max(LINKED_AGENTS / largest, FEWEST_LINKED_COHORTS), LINKED_COHORTS)
    counts = {link: math.ceil(effort * (linked if link else NULL_COHORTS)) for link in LINKS}
    return [link for link, count in counts.items() for _ in range(max(count, FEWEST_COHORTS))]


def refit_cohorts(
    fitted: FittedStudy, populations: Mapping[float | None, Population], shard: int = 0, shards: int = 1
) -> pd.DataFrame:
    """One shard of the planned cohorts: link, cohort, participant, phase, and the fitted ω and θ."""
    study, model, seed = fitted.study, fitted.models["hybrid"], fitted.seed
    fits = fitted.fits_of("hybrid", study)
    links = plan_cohorts(fits, fitted.effort) if 0.0 in populations else []
    mine = range(shard, len(links), shards)
    at_once = max(VISITS_AT_ONCE // len(study.visits), 1)
    parts = []
    batches: list[Sequence[int]] = [mine[first : first + at_once] for first in range(0, len(mine), at_once)]
    for cohorts in with_progress(batches, "Refitting simulated cohorts"):
        truth = pd.concat(
            tile_table(populations[links[at]].draw(model, fits, generator(seed, "linked truth", at)), [at])
            for at in cohorts
        )
        for design in tile_study(study, cohorts).batches(2 * VISITS_AT_ONCE):
            walked = fitted.walk(design, model, truth, "linked")
            parts.append(untile_table(fit_model(model, find_choices(walked, fitted.method))))
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    refits = pd.concat(parts, ignore_index=True)
    return refits.assign(link=[links[at] for at in refits["cohort"]])[COLUMNS]
