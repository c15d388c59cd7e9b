"""The paper's analysis in a manuscript's sentences.

They follow the paper in judging by the uncorrected p. None is an `answer`: those come from the population model.
"""

from collections.abc import Iterator, Mapping

import pandas as pd

from wayfit.config.schema import Config
from wayfit.stats.comparison import TIE
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.fitted import FEWEST_CHOICES
from wayfit.words.behaviour import behaviour_passage
from wayfit.words.comparisons import (
    compared,
    corrected,
    correlation_result,
    difference,
    model_pair,
    sphericity_corrected,
    unidentified,
)
from wayfit.words.groups import groups_passage
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import Row, is_missing, joined, number, p_text, t_test
from wayfit.words.passage import Passage
from wayfit.words.sentences import tables_in

Tables = Mapping[str, pd.DataFrame]
_FAMILIES = {"td": "the three TD models", "hybrid": "the model-free, model-based and hybrid models"}
_MODEL_METHODS = (
    "Following the paper's method, the separate fits' BIC was compared in each phase by repeated-measures ANOVA "
    "and uncorrected paired t-tests. ANOVAs are reported with the Greenhouse-Geisser correction, but the published "
    "findings were judged without it, as in the paper."
)
_PARAMETER_METHODS = (
    "The hybrid's separately fitted ω and θ were compared between phases by paired t-tests, and correlated by "
    "Pearson's r, whose difference between phases was tested by Steiger's z."
)
_UNINFORMATIVE = (
    f" Fits to fewer than {FEWEST_CHOICES} choices, or no better than chance, were left out of these."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    """`tables` are by their paths under results/<name>/."""
    stats = tables_in("stats", tables)

    def rows(name: str, query: str = "n >= 0") -> list[dict]:
        return stats[name].query(query).to_dict("records")

    left_out = (
        _UNINFORMATIVE if stats["parameters"].query("model == 'hybrid'")["n_uninformative"].any() else ""
    )
    links = [_correlation(row) for row in rows("correlations", "y == 'theta'")]
    distances = [_correlation(row) for row in rows("correlations", "y == 'excessive_distance'")]
    return [
        behaviour_passage(stats),
        Passage("td_family", "", [_selection(stats["selection"]), *_family(stats, "td")], _MODEL_METHODS),
        Passage("hybrid_family", "", list(_family(stats, "hybrid"))),
        Passage(
            "paper_parameters",
            "",
            [*map(_phases, rows("phase_pairs", "model == 'hybrid'"))],
            _PARAMETER_METHODS + left_out,
        ),
        Passage(
            "paper_links", "", [*links, *map(_links_differ, rows("correlation_differences", "phase_b != ''"))]
        ),
        Passage("paper_distance", "", [*distances, *_sensitivity(stats["sensitivity"])]),
        *([groups_passage(stats)] if config.statistics.groups or config.statistics.covariates else []),
    ]


def _selection(selection: pd.DataFrame) -> str:
    bics = selection.set_index("model")["bic"].rename(model_label)
    chosen = bics.index[selection["selected"]][0]
    sums = "; ".join(f"{model} {number(bic, 1)}" for model, bic in bics.items())
    tied = joined(bics.index[(bics - bics[chosen]).abs() <= TIE].drop(chosen))
    tie = f" It tied with {tied}, and was taken for coming first." if tied else ""
    return f"{chosen} was selected as the model-free model, by BIC summed over participants and phases ({sums}).{tie}"


def _family(stats: Tables, family: str) -> Iterator[str]:
    """One paragraph for each phase."""
    for anova in stats["anova"].query("family == @family").to_dict("records"):
        pairs = stats["model_pairs"].query("family == @family")
        sentences = [_anova(anova, _FAMILIES[family])]
        for pair in pairs[pairs["phase"] == anova["phase"]].to_dict("records"):
            if not is_missing(pair["p"]) or not is_missing(anova["p"]):
                sentences += [model_pair(pair), *([] if is_missing(pair["note"]) else [pair["note"]])]
        yield " ".join(sentences)


def _anova(row: Row, models: str) -> str:
    if is_missing(row["p"]):
        return f"In {row['phase']}, {models} have no ANOVA: {row['undefined']}."
    verb = "differed" if row["p_gg"] < SIGNIFICANCE else "did not differ significantly"
    return (
        f"In {row['phase']}, BIC {verb} among {models}, {sphericity_corrected(row)} (Greenhouse-Geisser "
        f"ε = {number(row['epsilon_gg'])}; uncorrected, as in the paper, {p_text(row['p'])}), "
        f"partial η² = {number(row['partial_eta2'])}."
    )


def _phases(row: Row) -> str:
    subject = f"The hybrid's separately fitted {parameter_symbol(row['parameter'])}"
    if is_missing(row["p"]):
        between = f"{row['phase_a']} and {row['phase_b']}" if row["phase_b"] else "phases"
        return f"{subject} has no test between {between}: {row['undefined']}."
    a, b = (f"{row[f'phase_{side}']} (M = {number(row[f'mean_{side}'])})" for side in "ab")
    claim = compared(a, b, row, row["p"] < SIGNIFICANCE)
    return f"{subject} {claim}, {difference(row)}, {t_test(row)}{corrected(row)}.{unidentified(row)}"


def _correlation(row: Row) -> str:
    return correlation_result(
        "the separately fitted ω", parameter_symbol(row["y"]), row, row["p"] < SIGNIFICANCE
    )


def _links_differ(row: Row) -> str:
    if is_missing(row["p"]):
        return f"r(ω, θ) has no test between {row['phase_a']} and {row['phase_b']}: {row['undefined']}."
    a, b = (f"{row[f'phase_{side}']} (r = {number(row[f'r_{side}'])})" for side in "ab")
    claim = compared(a, b, row, row["p"] < SIGNIFICANCE)
    return f"That correlation {claim}, {difference(row)}, z = {number(row['z'])}, {p_text(row['p'])}{corrected(row)}."


def _sensitivity(sensitivity: pd.DataFrame) -> list[str]:
    return [
        f"With n = {row['n']:,}, the smallest r detectable with power {row['power']:g} is {number(row['smallest_r'])}."
        for row in sensitivity.dropna(subset="smallest_r").drop_duplicates("n").to_dict("records")
    ]
