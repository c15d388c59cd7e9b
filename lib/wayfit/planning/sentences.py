"""What the planned studies mean for the design."""

import textwrap

import pandas as pd

from wayfit.audit.tasks import Tables
from wayfit.planning.tables import SIZE
from wayfit.stats.criteria import POWER
from wayfit.stats.published import FINDINGS
from wayfit.words.labels import parameter_symbol
from wayfit.words.numbers import Row, counted, is_missing, number, percent, r_text, text


def summarise_plans(tables: Tables) -> tuple[pd.DataFrame, str]:
    """The sentences, as a table and as a short text."""
    said = [
        *(("population", sentence) for sentence in _population_sentences(tables["population_power"])),
        ("recovery", _recovery_sentence(tables["recovery"])),
        ("power", _power_sentence(tables["power"])),
        ("groups", _paper_group_sentence(tables["group_power"])),
    ]
    title = f"Planning, from {tables['power']['n_studies'].max():,} simulated studies of each size"
    lines = [textwrap.fill(f"- {sentence}", 110, subsequent_indent="  ") for _, sentence in said]
    return pd.DataFrame(said, columns=["part", "sentence"]), "\n".join([title, *lines, ""])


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


def _paper_group_sentence(group_power: pd.DataFrame) -> str:
    on_omega = group_power[group_power["parameter"] == "omega"]
    return " ".join(
        f"In phase {phase}, Welch's test on separate fits finds a difference in ω between the groups “{a}” and "
        f"“{b}” in {_enough(part)}."
        for (phase, a, b), part in on_omega.groupby(["phase", "group_a", "group_b"], sort=False)
    )


def main_questions(population_power: pd.DataFrame) -> pd.DataFrame:
    """The rows on ω, θ and their link, each with the `label` of its test."""
    rows = population_power[population_power["parameter"].isin(["omega", "theta", "omega_theta"])]
    return rows.assign(label=[_label(row) for row in rows.to_dict("records")])


def _label(test: Row) -> str:
    if test["kind"] == "link":
        what = f"the link of ω and θ in {test['a']}"
    else:
        subject = (
            "the link of ω and θ"
            if test["kind"] == "link difference"
            else parameter_symbol(test["parameter"])
        )
        what = f"{subject}, {test['a']} less {test['b']}" + (
            f", in {test['within']}" if text(test["within"]) else ""
        )
    return what if is_missing(test["true_value"]) else f"{what} (truly {number(test['true_value'])})"


def _population_sentences(population_power: pd.DataFrame) -> list[str]:
    tests = main_questions(population_power)
    # The groups' θ differ only if the config says so, and the table has that.
    tests = tests[
        (tests["kind"] != "within") & ((tests["factor"] == "phase") | (tests["parameter"] == "omega"))
    ]
    by_test = tests.groupby("label", sort=False)
    return [f"The population model finds {label} in {_enough(part)}." for label, part in by_test]


def _enough(sizes: pd.DataFrame) -> str:
    """The smallest study with good power, or else the best."""
    if not sizes["power"].any():
        return "no study of any size"
    good = sizes[sizes["power"] >= POWER].sort_values(["participants", "trials"])
    power, people, trials = (good if len(good) else sizes.nlargest(1, "power")).iloc[0][
        ["power", "participants", "trials"]
    ]
    size = f"{people} participants and {counted(trials, 'trial')}"
    return f"{'' if len(good) else 'at most '}{percent(power)} of studies with {size}"
