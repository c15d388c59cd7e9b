"""summary.txt: the paper's analysis in a few lines. They only put the tables into words."""

import textwrap
from collections.abc import Iterator, Mapping

import pandas as pd

from wayfit.fitting.selection import td_model_of
from wayfit.stats.fitted import FEWEST_CHOICES, at_chance, phases_of, too_few_choices
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, UNDEFINED
from wayfit.tables.results import is_simulated
from wayfit.words.behaviour import behaviour_answer
from wayfit.words.comparisons import lowest_bic
from wayfit.words.groups import covariate_verdict, group_verdict
from wayfit.words.labels import parameter_symbol
from wayfit.words.notes import other_selection
from wayfit.words.numbers import counted, joined, listed, number, p_text, percent
from wayfit.words.sentences import SEPARATE_FITS, SIMULATED_DATA

Tables = Mapping[str, pd.DataFrame]
_MOST_NAMES, _MOST_FINDINGS = 6, 8
_TESTS = ("anova", "model_pairs", "phase_pairs", "correlations", "correlation_differences")


def summarise(tables: Tables) -> str:
    """From the fits and the tables of stats/, each under its file's stem."""
    fits = tables["fits"]
    noun, phases = "simulated participant" if is_simulated(fits) else "participant", phases_of(fits)
    size = f"{counted(fits['participant'].nunique(), noun)}, {counted(len(phases), 'phase')}"
    sections = (_best_models, _findings, _parameters, _cautions, _rivals, _groups, _gaps)
    lines = [
        f"Navigation: {size} ({listed(phases, _MOST_NAMES)}).",
        f"  {behaviour_answer(tables)}",
        "By the paper's method, on a separate fit for each participant and phase:",
        *(f"  {line}" for section in sections for line in section(tables)),
        SEPARATE_FITS,
        *([SIMULATED_DATA] if is_simulated(fits) else []),
    ]
    return "".join(
        textwrap.fill(line, 110, subsequent_indent="    ", break_on_hyphens=False) + "\n" for line in lines
    )


def _by_phase(tables: Tables, texts: Mapping[str, str]) -> str:
    several = tables["models"]["phase"].nunique() > 1
    return listed((f"{text} in {phase}" if several else text for phase, text in texts.items()), _MOST_NAMES)


def _best_models(tables: Tables) -> Iterator[str]:
    by_phase = tables["models"].query("not rival").groupby("phase", sort=False)
    winners = {str(phase): " = ".join(lowest_bic(models)) for phase, models in by_phase}
    yield (
        f"Selected TD model: {td_model_of(tables['fits'])}. "
        f"Lowest summed BIC of the paper's five: {_by_phase(tables, winners)}."
    )


def _findings(tables: Tables) -> Iterator[str]:
    findings = tables["findings"].set_index("finding")
    selection, verdicts = findings.loc["Selected TD model"].to_dict(), findings["verdict"]
    if verdicts.drop("Selected TD model").eq(NOT_APPLICABLE).all():
        yield "The published findings need the paper's phases: see `statistics.fixed_phase` and `random_phase`."
        return
    counts = [
        f"{(verdicts == verdict).sum()} {verdict}"
        for verdict in (REPRODUCED, NOT_REPRODUCED, UNDEFINED, NOT_APPLICABLE)
        if verdict == REPRODUCED or (verdicts == verdict).any()
    ]
    yield (
        f"Of the {len(findings)} published findings: {listed(counts)}, with n in BIC as {selection['bic_n']}. "
        f"With n as {selection['bic_n_other']}, {(findings['verdict_other'] == REPRODUCED).sum()} reproduced "
        f"({counted((verdicts != findings['verdict_other']).sum(), 'verdict')} changed)."
    )
    failed = findings[verdicts == NOT_REPRODUCED]
    for row in failed.head(_MOST_FINDINGS).itertuples():
        yield f"- {row.Index}: published {row.published}, observed {row.observed}"
    if len(failed) > _MOST_FINDINGS:
        yield f"- and {len(failed) - _MOST_FINDINGS} more in stats/findings.csv"
    if absences := ((verdicts == REPRODUCED) & findings["published"].str.contains("≈")).sum():
        yield f"Of those reproduced, {absences} found no difference, which too little data also gives."
    if selection["observed"] != selection["observed_other"]:
        yield other_selection(selection)


def _parameters(tables: Tables) -> Iterator[str]:
    for name in ("omega", "theta"):
        if means := _means(tables, "hybrid", name):
            yield f"Hybrid's mean {parameter_symbol(name)}: {means}."
    correlations = tables["correlations"].query("y == 'theta'").set_index("phase")["r"].dropna()
    if len(correlations):
        yield f"r(ω, θ): {_by_phase(tables, correlations.map(number).to_dict())}."


def _means(tables: Tables, model: str, parameter: str) -> str:
    """With two phases, they are the means of those in the paired test, so that the two cannot disagree."""
    tests = tables["phase_pairs"].query("parameter == @parameter")
    own, hybrid = (tests[tests["model"] == name] for name in (model, "hybrid"))
    if len(own) != 1 or own["p"].isna().all():
        rows = tables["parameters"].query("model == @model and parameter == @parameter").to_dict("records")
        means = {
            row["phase"]: number(row["mean"]) if row["n_unidentified"] < row["n"] else "not identified"
            for row in rows
        }
        return _by_phase(tables, means)
    test = own.iloc[0]
    words = [f"n = {test['n']:,}", f"difference {p_text(test['p'])}"]
    if test["difference"] * hybrid["difference"].item() < 0:
        words.append("in the opposite direction to the hybrid's")
    if test["n_unidentified"]:
        words.append(f"with {test['n_unidentified']:,} not identified")
    means = {test[f"phase_{side}"]: number(test[f"mean_{side}"]) for side in "ab"}
    return f"{_by_phase(tables, means)} ({listed(words)})"


def _cautions(tables: Tables) -> Iterator[str]:
    hybrid = tables["fits"].query("model == 'hybrid'")
    theta = tables["parameters"].query("model == 'hybrid' and parameter == 'theta'").set_index("phase")
    on_bound = theta["n_at_bound"] / theta["n"]
    if shares := _by_phase(tables, on_bound[on_bound > 0.5].map(percent).to_dict()):
        yield f"Most hybrid fits sit on θ's bound ({shares}), so θ is a limit there. See `method.bounds`."
    omega = tables["parameters"].query("model == 'hybrid' and parameter == 'omega'")
    if unidentified := omega["n_unidentified"].sum():
        yield f"In {unidentified:,} of {len(hybrid):,} hybrid fits only θω is identified, not θ or ω alone."
    few = too_few_choices(hybrid)
    counts = {
        f"with fewer than {FEWEST_CHOICES} choices": few.sum(),
        "no better than chance": (at_chance(hybrid) & ~few).sum(),
    }
    if empty := joined(f"{counted(count, 'hybrid fit')} {why}" for why, count in counts.items() if count):
        yield f"Left out of the means and tests of ω and θ: {empty}."


def _rivals(tables: Tables) -> Iterator[str]:
    models = tables["models"]
    winners = models[models["rival"] & (models["bic_change"] < 0) & (models["share_better"] > 0)]
    if winners.empty and models["rival"].any():
        yield "No rival model has a lower summed BIC than the best of the paper's five."
    for model, wins in winners.sort_values("bic_change").groupby("model", sort=False):
        gains = {
            row["phase"]: f"{row['paper_best']} by {number(-row['bic_change'], 1)} BIC a person "
            f"(better for {percent(row['share_better'])})"
            for row in wins.sort_index().to_dict("records")
        }
        means = _means(tables, str(model), "omega")
        yield f"The rival {model} beats {_by_phase(tables, gains)}." + (
            means and f" Under it mean ω is {means}."
        )


def _groups(tables: Tables) -> Iterator[str]:
    for name, verdict in (("group_pairs", group_verdict), ("covariates", covariate_verdict)):
        if name in tables:
            yield from (verdict(tables, column) for column in tables[name]["column"].unique())


def _gaps(tables: Tables) -> Iterator[str]:
    for name, tests in (("unmatched", "tests on groups or covariates"), ("left_out", "some tests")):
        if name in tables and (people := listed(tables[name]["participant"].unique(), _MOST_NAMES)):
            yield f"Left out of {tests}: {people} (stats/{name}.csv)."
    reasons = pd.concat([tables[name]["undefined"].dropna().astype(str) for name in _TESTS])
    if len(counts := reasons[reasons != ""].value_counts()):
        some = f", {counts.iloc[0]} of them" if len(counts) > 1 else ""
        yield (
            f"{counted(counts.sum(), 'test')} cannot run{some} because {counts.index[0]}. "
            "Each table's `undefined` column says why."
        )
