"""Cohorts in which the true correlation of ω and θ is known, walked through the study and refitted."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd

from wayfit.audit.hierarchical import FEWEST_PARTICIPANTS
from wayfit.audit.population import LINKED, Population
from wayfit.audit.rewalk import rewalk, tile_study, tile_table, untile_table
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.models.model import Model
from wayfit.running.log import with_progress
from wayfit.running.seeds import generator
from wayfit.study.study import Study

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
    study: Study,
    model: Model,
    fits: pd.DataFrame,
    populations: Mapping[float | None, Population],
    method: Method,
    *,
    seed: int,
    max_moves: int,
    effort: float,
    shard: int = 0,
    shards: int = 1,
) -> pd.DataFrame:
    """One shard of the planned cohorts: link, cohort, participant, phase, and the fitted ω and θ."""
    links = plan_cohorts(fits, effort) if 0.0 in populations else []
    mine = range(shard, len(links), shards)
    at_once = max(VISITS_AT_ONCE // len(study.visits), 1)
    cells = fits[["participant", "phase"]].sort_values(["participant", "phase"])
    parts = []
    batches: list[Sequence[int]] = [mine[first : first + at_once] for first in range(0, len(mine), at_once)]
    for cohorts in with_progress(batches, "Refitting simulated cohorts"):
        truth = pd.concat(
            tile_table(populations[links[at]].draw(model, cells, generator(seed, "linked truth", at)), [at])
            for at in cohorts
        )
        for design in tile_study(study, cohorts).batches(2 * VISITS_AT_ONCE):
            walked = rewalk(design, model, truth, method, seed=seed, purpose="linked", max_moves=max_moves)
            parts.append(untile_table(fit_model(model, find_choices(walked, method))))
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    refits = pd.concat(parts, ignore_index=True)
    return refits.assign(link=[links[at] for at in refits["cohort"]])[COLUMNS]
