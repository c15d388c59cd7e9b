"""What the planned studies mean for the design."""

import textwrap

import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.planning.tables import SIZE
from wayfit.stats.criteria import POWER
from wayfit.stats.published import FINDINGS
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import counted, percent, r_text


def summarise_plans(tables: Tables) -> tuple[pd.DataFrame, str]:
    """The sentences, as a table and as a short text."""
    said = {
        "recovery": _recovery_sentence(tables["recovery"]),
        "power": _power_sentence(tables["power"]),
        "groups": _group_sentence(tables["group_power"]),
    }
    title = f"Planning, from {tables['power']['n_studies'].max():,} simulated studies of each size"
    lines = [textwrap.fill(f"- {sentence}", 110, subsequent_indent="  ") for sentence in said.values()]
    return pd.DataFrame({"part": list(said), "sentence": list(said.values())}), "\n".join([title, *lines, ""])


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
    counts = (effects["power"] >= POWER).groupby([effects[key] for key in SIZE]).sum().reset_index()
    ends = [
        f"{row.power} with {row.participants} participants and {counted(row.trials, 'trial')}"
        for row in counts.iloc[[0, -1]].drop_duplicates().itertuples()
    ]
    said = [
        f"Of {counted(effects['finding'].nunique(), 'published effect')}, those that appear in at least "
        f"{percent(POWER)} of studies number {', and '.join(ends)}."
    ]
    if absences.any():
        said.append("Findings of no difference are not counted, since less data makes them more likely.")
    if (power["note"] != "").any():
        said.append(
            "These are the paper's tests on separate fits, which fitting alone can pass: that is not power."
        )
    return " ".join(said)


def _group_sentence(group_power: pd.DataFrame) -> str:
    said = []
    on_omega = group_power[group_power["parameter"] == "omega"]
    for (phase, *pair), part in on_omega.groupby(["phase", "group_a", "group_b"], sort=False):
        enough = part[part["power"] >= POWER].sort_values(["participants", "trials"])
        best = enough.iloc[0] if len(enough) else part.loc[part["power"].idxmax()]
        power, people, trials = best[["power", "participants", "trials"]]
        size = f"{percent(power)} of studies with {people} participants in all and {counted(trials, 'trial')}"
        true = part["true_difference"].mean()
        truth = "" if pd.isna(true) else f" (truly {abs(true):.2f})"
        said.append(
            f"In phase {phase}, a difference in ω between the groups “{pair[0]}” and “{pair[1]}”{truth} is found in "
            + (size if len(enough) else f"at most {size}")
            + "."
        )
    return " ".join(said)
