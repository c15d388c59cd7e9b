"""What the planned studies found, as shares and means over them."""

from collections.abc import Iterator
from itertools import combinations, product

import pandas as pd

from wayfit.audit.recovery.tables import recovery_table
from wayfit.audit.robustness.tables import separate_fits_note
from wayfit.audit.shares import share_interval
from wayfit.audit.tasks import Pieces, Tables
from wayfit.config.statistics import Statistics
from wayfit.planning.population_power import population_power
from wayfit.planning.sizes import evenly_chosen
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.findings import verdicts_table
from wayfit.stats.guarded import Row
from wayfit.stats.published import NOT_APPLICABLE, REPRODUCED
from wayfit.stats.welch import welch_test

SIZE = ["trial_multiple", "trials", "participants"]
_RECOVERY = ["r", "bias", "rmse", "share_at_bound"]


def planning_tables(pieces: Pieces, sizes: list[int], settings: Statistics) -> Tables:
    """From what `planning_tasks` gave. `sizes` are the numbers of participants."""
    blocks = pd.concat({table["trial_multiple"].iloc[0]: table for table in pieces.each("blocks")}.values())
    in_phase = blocks.groupby(["trial_multiple", "phase"], as_index=False).sum()
    in_all = blocks.groupby("trial_multiple", as_index=False)["trials"].sum()

    findings = pd.concat(_findings(pieces, sorted(sizes), settings)).merge(in_all)
    findings = findings[findings["verdict"] != NOT_APPLICABLE]
    power = _shares(findings.assign(found=findings["verdict"] == REPRODUCED), ["finding", *SIZE])

    groups = pd.DataFrame(_group_tests(pieces, sorted(sizes))).merge(in_phase)
    keys = ["phase", "parameter", "group_a", "group_b", *SIZE]
    differences = groups.groupby(keys, sort=False, as_index=False)[
        ["true_difference", "fitted_difference"]
    ].mean()

    cells = ["phase", "parameter", "trial_multiple", "trials"]
    recovered = [
        recovery_table(study.assign(truth="config")).assign(trial_multiple=study["trial_multiple"].iloc[0])
        for study in pieces.each("recovered")
    ]
    recovery = (
        pd.concat(recovered).merge(in_phase) if recovered else pd.DataFrame(columns=[*cells, *_RECOVERY])
    )
    return {
        "population_power": population_power(pieces["population"].merge(in_all), pieces["members"]),
        "power": power.assign(note=separate_fits_note(power["finding"])),
        "group_power": differences.merge(_shares(groups.assign(found=groups["p"] < SIGNIFICANCE), keys)),
        "recovery": recovery.groupby(cells, sort=False, as_index=False)[_RECOVERY].mean(),
    }


def _findings(pieces: Pieces, sizes: list[int], settings: Statistics) -> Iterator[pd.DataFrame]:
    for fits, behaviour in zip(pieces.each("fits"), pieces.each("behaviour"), strict=True):
        for size in sizes:
            people = evenly_chosen(list(fits["participant"].unique()), size)
            their_fits, theirs = (table[table["participant"].isin(people)] for table in (fits, behaviour))
            judged = verdicts_table(their_fits, theirs, settings)
            yield judged.assign(participants=size, trial_multiple=fits["trial_multiple"].iloc[0])


def _group_tests(pieces: Pieces, sizes: list[int]) -> Iterator[Row]:
    for members, size in product(pieces.each("members"), sizes):
        some = members[
            members["participant"].isin(evenly_chosen(list(members["participant"].unique()), size))
        ]
        pairs = combinations(members["group"].unique(), 2)
        for (phase, part), parameter, pair in product(
            some.groupby("phase", sort=False), ("omega", "theta"), pairs
        ):
            a, b = (part[part["group"] == name] for name in pair)
            test = welch_test(b[parameter].to_numpy(), a[parameter].to_numpy())
            yield {
                "phase": phase,
                "parameter": parameter,
                "group_a": pair[0],
                "group_b": pair[1],
                "trial_multiple": members["trial_multiple"].iloc[0],
                "participants": size,
                "true_difference": b[f"{parameter} true"].mean() - a[f"{parameter} true"].mean(),
                "fitted_difference": test["difference"],
                "p": test["p"],
            }


def _shares(studies: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    table = studies.groupby(keys, sort=False)["found"].agg(n_studies="size", n_found="sum").reset_index()
    low, high = share_interval(table["n_found"], table["n_studies"])
    return table.assign(power=table["n_found"] / table["n_studies"], ci_low=low, ci_high=high)
