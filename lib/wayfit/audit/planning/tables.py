"""What the planned studies found, as shares and means over them."""

import textwrap

import pandas as pd

from wayfit.audit.robustness.survival import naive_note, share_interval
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.published import FINDINGS, NOT_APPLICABLE, REPRODUCED
from wayfit.stats.wording import counted, parameter_symbol, r_text

_SIZE = ["trial_multiple", "trials", "participants"]
_RECOVERY = ["r", "bias", "rmse", "share_at_bound"]


def planning_tables(pieces: Pieces) -> Tables:
    """power, group_power, recovery and sentences, from what `planning_tasks` gave."""
    findings, groups = pieces["findings"], pieces["groups"]
    findings = findings[findings["verdict"] != NOT_APPLICABLE]
    power = _shares(findings.assign(found=findings["verdict"] == REPRODUCED), ["finding", *_SIZE])
    keys = ["phase", "parameter", "group_a", "group_b", *_SIZE]
    differences = groups.groupby(keys, sort=False, as_index=False)[
        ["true_difference", "fitted_difference"]
    ].mean()
    cells = ["phase", "parameter", "trial_multiple", "trials"]
    recovered = pieces.get("recovery", pd.DataFrame(columns=[*cells, *_RECOVERY]))
    tables = {
        "power": power.assign(note=naive_note(power["finding"])),
        "group_power": differences.merge(_shares(groups.assign(found=groups["p"] < SIGNIFICANCE), keys)),
        "recovery": recovered.groupby(cells, sort=False, as_index=False)[_RECOVERY].mean(),
    }
    said = {
        "recovery": _recovery_sentence(tables["recovery"]),
        "power": _power_sentence(tables["power"]),
        "groups": _group_sentence(tables["group_power"]),
    }
    return tables | {"sentences": pd.DataFrame({"part": list(said), "sentence": list(said.values())})}


def planning_text(tables: Tables) -> str:
    lines = [f"Planning, from {tables['power']['n_studies'].max():,} simulated studies of each size"]
    lines += [
        textwrap.fill(f"- {said}", 110, subsequent_indent="  ") for said in tables["sentences"]["sentence"]
    ]
    return "\n".join(lines) + "\n"


def _shares(studies: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    table = studies.groupby(keys, sort=False)["found"].agg(n_studies="size", n_found="sum").reset_index()
    low, high = share_interval(table["n_found"], table["n_studies"])
    return table.assign(power=table["n_found"] / table["n_studies"], ci_low=low, ci_high=high)


def _recovery_sentence(recovery: pd.DataFrame) -> str:
    said = [
        f"{parameter_symbol(str(name))} in phase {phase}, "
        + " to ".join(
            f"{r_text(row.r)} with {counted(row.trials, 'trial')}"
            for row in part.iloc[[0, -1]].drop_duplicates().itertuples()
        )
        for (phase, name), part in recovery[recovery["parameter"].isin(["omega", "theta"])].groupby(
            ["phase", "parameter"], sort=False
        )
    ]
    return f"Recovery: {'; '.join(said)}." if said else "The simulated model has no ω or θ to recover."


def _power_sentence(power: pd.DataFrame) -> str:
    # An absence of any difference is easiest to find in the smallest study, so it says nothing about power.
    absences = power["finding"].isin([finding.name for finding in FINDINGS if not finding.sign])
    effects = power[~absences]
    counts = (effects["power"] >= POWER).groupby([effects[key] for key in _SIZE]).sum().reset_index()
    ends = [
        f"{row.power} with {row.participants} participants and {counted(row.trials, 'trial')}"
        for row in counts.iloc[[0, -1]].drop_duplicates().itertuples()
    ]
    said = [
        f"Of {counted(effects['finding'].nunique(), 'published effect')}, those that appear in at least "
        f"{POWER:.0%} of studies number {', and '.join(ends)}."
    ]
    if absences.any():
        said.append("Findings of no difference are not counted, since less data makes them more likely.")
    if (power["note"] != "").any():
        said.append(
            "Findings on r(ω, θ) use the naive test, which fitting alone can pass: that is not power."
        )
    return " ".join(said)


def _group_sentence(group_power: pd.DataFrame) -> str:
    said = []
    on_omega = group_power[group_power["parameter"] == "omega"]
    for (phase, *pair), part in on_omega.groupby(["phase", "group_a", "group_b"], sort=False):
        enough = part[part["power"] >= POWER].sort_values(["participants", "trials"])
        best = enough.iloc[0] if len(enough) else part.loc[part["power"].idxmax()]
        power, people, trials = best[["power", "participants", "trials"]]
        size = f"{power:.0%} of studies with {people} participants in all and {counted(trials, 'trial')}"
        true = part["true_difference"].mean()
        truth = "" if pd.isna(true) else f" (truly {abs(true):.2f})"
        said.append(
            f"In phase {phase}, a difference in ω between the groups “{pair[0]}” and “{pair[1]}”{truth} is found in "
            + (size if len(enough) else f"at most {size}")
            + "."
        )
    return " ".join(said)
