"""The few lines that end a run. They only put the tables into words."""

import textwrap
from collections.abc import Iterator, Mapping

import pandas as pd

from wayfit.fitting.selection import selected_model
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.fitted import flagged, only_product_identified, phases_of
from wayfit.stats.published import NOT_APPLICABLE, NOT_REPRODUCED, REPRODUCED, UNDEFINED
from wayfit.stats.wording import NAIVE_CORRELATION, counted, listed, p_text, parameter_symbol

Tables = Mapping[str, pd.DataFrame]
_MOST_NAMES = 6
_TESTS = ("anova", "model_pairs", "phase_pairs", "correlations", "correlation_differences")


def summarise(tables: Tables, *, simulated: bool) -> str:
    """From the fits and the tables of stats/, each under its file's stem."""
    fits = tables["fits"]
    people = counted(fits["participant"].nunique(), "simulated participant" if simulated else "participant")
    phases = phases_of(fits)
    lines = [f"Navigation: {people}, {counted(len(phases), 'phase')} ({listed(phases, _MOST_NAMES)})."]
    for section in (_best_models, _findings, _parameters, _rivals, _groups, _gaps):
        lines += section(tables)
    if simulated:
        lines.append("Simulated data shows what the analysis can detect, not what people do.")
    indents = ["", *["  "] * (len(lines) - 1)]
    wrapped = (
        textwrap.fill(line, 110, initial_indent=indent, subsequent_indent="    ", break_on_hyphens=False)
        for line, indent in zip(lines, indents, strict=True)
    )
    return "\n".join(wrapped) + "\n"


def _in(tables: Tables, phase: str) -> str:
    return f" in {phase}" if tables["models"]["phase"].nunique() > 1 else ""


def _best_models(tables: Tables) -> Iterator[str]:
    best = tables["models"].drop_duplicates("phase")
    winners = listed((f"{row.paper_best}{_in(tables, row.phase)}" for row in best.itertuples()), _MOST_NAMES)
    selected = selected_model(tables["selection"])
    yield f"Selected TD model: {selected}. Lowest summed BIC of the paper's five: {winners}."


def _findings(tables: Tables) -> Iterator[str]:
    findings = tables["findings"]
    first, verdicts = findings.iloc[0], findings["verdict"]
    counts = [
        f"{(verdicts == verdict).sum()} {verdict}"
        for verdict in (REPRODUCED, NOT_REPRODUCED, UNDEFINED, NOT_APPLICABLE)
        if verdict == REPRODUCED or (verdicts == verdict).any()
    ]
    changed = (verdicts != findings["verdict_other"]).sum()
    yield (
        f"Of the {len(findings)} published findings: {', '.join(counts)}, with n in BIC as {first['bic_n']}. "
        f"With n as {first['bic_n_other']}, {(findings['verdict_other'] == REPRODUCED).sum()} reproduced "
        f"({counted(changed, 'verdict')} changed)."
    )
    failed = findings[verdicts == NOT_REPRODUCED]
    for row in failed.head(8).itertuples():
        naive = " (by a test that is not calibrated: see below)" if NAIVE_CORRELATION in str(row.note) else ""
        yield f"- {row.finding}: published {row.published}, observed {row.observed}{naive}"
    if len(failed) > 8:
        yield f"- and {len(failed) - 8} more in stats/findings.csv"
    if absences := ((verdicts == REPRODUCED) & findings["published"].str.contains("≈")).sum():
        yield f"Of those reproduced, {absences} found no difference, which too little data also gives."
    if (verdicts == NOT_APPLICABLE).any():
        yield "`statistics.fixed_phase` and `statistics.random_phase` say which phases play the paper's two."
    for row in findings[
        findings["p"].isna() & (findings["observed"] != findings["observed_other"])
    ].itertuples():
        if row.verdict != UNDEFINED:
            yield (
                f"With n as {row.bic_n_other}, {row.observed_other} would be selected. Those verdicts keep the "
                f"hybrid built on {row.observed}: set `method.bic_n: {row.bic_n_other}` to refit."
            )


def _parameters(tables: Tables) -> Iterator[str]:
    parameters = tables["parameters"].query("model == 'hybrid'")
    for name in ("omega", "theta"):
        rows = parameters[parameters["parameter"] == name].itertuples()
        means = listed((f"{row.mean:.2f}{_in(tables, row.phase)}" for row in rows), _MOST_NAMES)
        yield f"Hybrid's mean {parameter_symbol(name)}: {means}{_phase_test(tables, 'hybrid', name)}."
    rows = tables["correlations"].query("y == 'theta'").dropna(subset="r").itertuples()
    if correlations := listed((f"{row.r:+.2f}{_in(tables, row.phase)}" for row in rows), _MOST_NAMES):
        yield f"r(ω, θ): {correlations}. {NAIVE_CORRELATION}"
    hybrid = tables["fits"].query("model == 'hybrid'")
    on_bound = flagged(hybrid, "at_bound", ["theta"]).groupby(hybrid["phase"], sort=False).mean()
    if shares := [f"{share:.0%}{_in(tables, phase)}" for phase, share in on_bound[on_bound > 0.5].items()]:
        yield (
            f"Most hybrid fits sit on θ's bound ({listed(shares, _MOST_NAMES)}), so θ is a limit there, not an "
            "estimate. See `method.bounds`."
        )
    if unidentified := only_product_identified(hybrid).sum():
        yield f"In {unidentified:,} of {len(hybrid):,} hybrid fits only θω is identified, not θ or ω alone."


def _phase_test(tables: Tables, model: str, parameter: str) -> str:
    """The test between phases, where there is exactly one."""
    tests = tables["phase_pairs"].query("parameter == @parameter")
    own, hybrid = (tests[tests["model"] == name] for name in (model, "hybrid"))
    if len(own) != 1 or own["p"].isna().all():
        return ""
    test = own.iloc[0]
    words = [f"difference {p_text(test['p'])}"]
    if test["difference"] * hybrid["difference"].item() < 0:
        words.append("in the opposite direction to the hybrid's")
    if test["n_unidentified"]:
        words.append(f"with {test['n_unidentified']:,} of {test['n']:,} not identified")
    return f" ({', '.join(words)})"


def _rivals(tables: Tables) -> Iterator[str]:
    models = tables["models"]
    if not models["rival"].any():
        return
    winners = models[models["rival"] & (models["bic_change"] < 0) & (models["share_better"] > 0)]
    if winners.empty:
        yield "No rival model has a lower summed BIC than the best of the paper's five."
    for model, wins in winners.sort_values("bic_change").groupby("model", sort=False):
        gains = (
            f"{row.paper_best}{_in(tables, row.phase)} by {-row.bic_change:,.1f} BIC a person "
            f"(better for {row.share_better:.0%})"
            for row in wins.sort_index().itertuples()
        )
        rows = models[models["model"] == model].dropna(subset="omega").itertuples()
        means = listed((f"{row.omega:.2f}{_in(tables, row.phase)}" for row in rows), _MOST_NAMES)
        omega = (
            f"Under it mean ω is {means}{_phase_test(tables, model, 'omega')}." if means else "It has no ω."
        )
        yield f"The rival {model} beats {listed(gains, _MOST_NAMES)}. {omega}"


def _groups(tables: Tables) -> Iterator[str]:
    if "group_anova" in tables:
        for column, tests in tables["group_anova"].query("effect != 'phase'").groupby("column", sort=False):
            rows = tests[tests["p_holm"] < SIGNIFICANCE].itertuples()
            found = (
                f"{parameter_symbol(row.measure)} by {row.effect} ({p_text(row.p_holm)})" for row in rows
            )
            yield f"Groups in {column}, Holm-corrected: {listed(found) or _nothing_found(tests)}."
    if "covariates" in tables:
        for column, tests in tables["covariates"].groupby("column", sort=False):
            rows = tests[tests["p_holm"] < SIGNIFICANCE].itertuples()
            found = (
                f"{parameter_symbol(row.measure)}{_in(tables, row.phase)} (r = {row.r:+.2f})" for row in rows
            )
            yield f"Correlates of {column}, Holm-corrected: {listed(found, _MOST_NAMES) or _nothing_found(tests)}."
    if "unmatched" in tables and len(unmatched := tables["unmatched"]):
        names = listed(pd.unique(unmatched["participant"]), _MOST_NAMES)
        yield f"Left out of tests on groups or covariates: {names} (stats/unmatched.csv)."


def _nothing_found(tests: pd.DataFrame) -> str:
    return (
        "nothing significant" if tests["p"].notna().any() else f"no test, since {tests['undefined'].iloc[0]}"
    )


def _gaps(tables: Tables) -> Iterator[str]:
    if len(left_out := tables["left_out"]):
        yield f"Left out of some tests: {listed(pd.unique(left_out['participant']), _MOST_NAMES)} (stats/left_out.csv)."
    reasons = pd.concat([tables[name]["undefined"].dropna().astype(str) for name in _TESTS])
    reasons = reasons[reasons != ""].value_counts()
    if len(reasons):
        some = f", {reasons.iloc[0]} of them" if len(reasons) > 1 else ""
        yield (
            f"{counted(reasons.sum(), 'test')} cannot run{some} because {reasons.index[0]}. "
            "Each table's `undefined` column says why."
        )
