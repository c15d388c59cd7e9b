"""The results in a paper's sentences. Each function gives paragraphs."""

from wayfit.report.answers import said
from wayfit.report.numbers import Row, f_test, is_missing, number, r_test, t_test
from wayfit.report.results import Results
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.wording import listed, model_label, p_text, parameter_symbol

MOST_TESTS = 8
"""Of one kind in the text. The tables have them all."""


def selection(results: Results) -> list[str]:
    rows = results.rows("stats/selection.csv")
    sums = listed(f"{model_label(row['model'])} {number(row['bic'], 1)}" for row in rows)
    chosen = next(model_label(row["model"]) for row in rows if row["selected"])
    return [
        f"{chosen} was selected as the model-free model, by BIC summed over participants and phases ({sums})."
    ]


def family(results: Results, name: str) -> list[str]:
    models = {"td": "the three TD models", "hybrid": "the model-free, model-based and hybrid models"}[name]
    paragraphs = []
    for anova in results.rows("stats/anova.csv", family=name):
        if is_missing(anova["p"]):
            lead = f"{models} have no ANOVA: {anova['undefined']}."
        else:
            lead = f"BIC {_whether(anova, 'differed', 'did not differ significantly')} among {models}, {f_test(anova)}."
        pairs = results.rows("stats/model_pairs.csv", family=name, phase=anova["phase"])
        paragraphs.append(" ".join([f"In {anova['phase']}, {lead}", *map(_model_pair, pairs)]))
    return _first(paragraphs)


def companion_pairs(results: Results, study: str) -> list[str]:
    return [" ".join(map(_model_pair, results.rows(f"{study}/paired_tests.csv")))]


def phases(results: Results) -> list[str]:
    sentences = []
    for row in results.rows("stats/phase_pairs.csv", model="hybrid"):
        subject = f"The hybrid's {parameter_symbol(row['parameter'])}"
        if is_missing(row["p"]):
            between = (
                f" between {row['phase_a']} and {row['phase_b']}" if row["phase_b"] else " between phases"
            )
            sentences.append(f"{subject} has no test{between}: {row['undefined']}.")
            continue
        a, b = (f"{row[f'phase_{side}']} (M = {number(row[f'mean_{side}'])})" for side in "ab")
        direction = "higher" if row["difference"] > 0 else "lower"
        claim = _whether(
            row, f"was {direction} in {a} than in {b}", f"did not differ significantly between {a} and {b}"
        )
        sentences.append(f"{subject} {claim}, {t_test(row)}.{_unidentified(row)}")
    return [" ".join(_first(sentences))]


def omega_and_theta(results: Results) -> list[str]:
    """In the audit's sentences, which never give the naive p alone."""
    return [said(results, "correlation"), said(results, "correlation_differences")]


def omega_and_distance(results: Results) -> list[str]:
    sentences = []
    for row in results.rows("stats/correlations.csv", y="excessive_distance"):
        if is_missing(row["p"]):
            sentences.append(f"In {row['phase']}, ω and excessive distance have no test: {row['undefined']}.")
            continue
        claim = _whether(
            row,
            f"correlated {'positively' if row['r'] > 0 else 'negatively'}",
            "did not correlate significantly",
        )
        sentences.append(
            f"In {row['phase']}, ω {claim} with excessive distance, {r_test(row)}.{_unidentified(row)}"
        )
    sizes = {
        row["n"]: row for row in results.rows("stats/sensitivity.csv") if not is_missing(row["smallest_r"])
    }
    sensitivity = [
        f"With n = {n:,}, the smallest r detectable with power {row['power']:g} is {number(row['smallest_r'])}."
        for n, row in sizes.items()
    ]
    return [" ".join([*_first(sentences), *sensitivity[:MOST_TESTS]])]


def groups(results: Results) -> list[str]:
    paragraphs = []
    for column in results.tables["stats/group_anova.csv"]["column"].unique():
        rows = [
            row for row in results.rows("stats/group_anova.csv", column=column) if row["effect"] != "phase"
        ]
        found = [
            f"{parameter_symbol(row['measure'])} by {row['effect']}, {f_test(row)}, corrected {p_text(row['p_holm'])}"
            for row in rows
            if row["p_holm"] < SIGNIFICANCE
        ]
        paragraphs.append(_corrected(f"For the groups in {column}", rows, found))
    return paragraphs


def covariates(results: Results) -> list[str]:
    paragraphs = []
    for column in results.tables["stats/covariates.csv"]["column"].unique():
        rows = results.rows("stats/covariates.csv", column=column)
        found = [
            f"{parameter_symbol(row['measure'])} in {row['phase']}, {r_test(row)}, corrected {p_text(row['p_holm'])}"
            for row in rows
            if row["p_holm"] < SIGNIFICANCE
        ]
        paragraphs.append(_corrected(f"For the correlations with {column}", rows, found))
    return paragraphs


def _corrected(subject: str, rows: list[dict], found: list[str]) -> str:
    if all(is_missing(row["p"]) for row in rows):
        return f"{subject} there is no test: {rows[0]['undefined']}."
    if not found:
        return f"{subject}, nothing was significant after Holm's correction."
    return f"{subject}, significant after Holm's correction: {'; '.join(found)}."


def _model_pair(row: Row) -> str:
    a, b = model_label(row["model_a"]), model_label(row["model_b"])
    if is_missing(row["p"]):
        return f"{a} and {b} have no test: {row['undefined']}."
    claim = f"{a} fitted {'better' if row['difference'] < 0 else 'worse'} than {b}"
    note = "" if is_missing(row.get("note")) else f" {row['note']}"
    return f"{_whether(row, claim, f'{a} and {b} did not differ significantly')}, {t_test(row)}.{note}"


def _whether(row: Row, significant: str, otherwise: str) -> str:
    return significant if row["p"] < SIGNIFICANCE else otherwise


def _unidentified(row: Row) -> str:
    if not row["n_unidentified"] > 0:
        return ""
    return f" For {row['n_unidentified']:,.0f} of these {row['n']:,.0f}, a fit identifies only θω."


def _first(texts: list[str]) -> list[str]:
    more = len(texts) - MOST_TESTS
    return texts[:MOST_TESTS] + ([f"The table below has {more:,} more."] if more > 0 else [])
