"""What opens the report: for each study, which model wins and what a reader must know to use that."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from wayfit.audit.prediction.comparison_tables import DECISIVE
from wayfit.report.findings import SURVIVES, Judged
from wayfit.report.numbers import number, percent
from wayfit.report.results import Results
from wayfit.stats.comparison import TIE
from wayfit.stats.published import REPRODUCED
from wayfit.stats.wording import counted, listed, model_label

MOST_PHASES = 6


@dataclass(frozen=True)
class Card:
    label: str
    headline: str
    detail: str


@dataclass(frozen=True)
class Answer:
    study: str
    anchor: str
    simulated: bool
    cards: list[Card]
    points: list[str]


def navigation_answer(results: Results, findings: list[Judged]) -> Answer:
    phases = list(results.tables["stats/models.csv"].groupby("phase", sort=False))
    cards = [
        _phase_card(str(phase), models, alone=len(phases) == 1) for phase, models in phases[:MOST_PHASES]
    ]
    tested = [finding for finding in findings if finding.audit]
    reproduced = sum(finding.verdict == REPRODUCED for finding in tested)
    surviving = sum(finding.audit == SURVIVES for finding in tested)
    untested = len(findings) - len(tested)
    detail = f"Of those, {surviving} survive{'s' if surviving == 1 else ''} the audit." if reproduced else ""
    detail += f" This study cannot test the other {untested} of the {len(findings)}." if untested else ""
    cards.append(Card("Published findings", f"{reproduced} of {len(tested)} reproduced", detail.strip()))
    points = [*_cautions(results), f"The correlation of ω and θ. {said(results, 'correlation')}"]
    if len(phases) > MOST_PHASES:
        points.insert(
            0, f"The table of all fitted models has the other {counted(len(phases) - MOST_PHASES, 'phase')}."
        )
    return Answer("Navigation", "results", results.is_simulated("fits.csv"), cards, points)


def companion_answer(results: Results, study: str) -> Answer:
    source = f"{study}/comparison.csv"
    cards = [Card("Lowest summed BIC", *_winner(results.tables[source]))]
    if study == "relearning":
        verdicts = results.tables["relearning/verdicts.csv"]
        held = verdicts["held"] == verdicts["comparisons"]
        detail = f"Of those that hold, {verdicts['follows_from_assumptions'][held].sum()} follow from its assumptions."
        detail += "".join(f" “{row.claim}” {row.verdict}." for row in verdicts[~held].itertuples())
        cards.append(
            Card("The circuit, in simulated animals", f"{held.sum()} of {len(held)} claims hold", detail)
        )
    return Answer(study.capitalize(), study, results.is_simulated(source), cards, [])


def said(results: Results, part: str) -> str:
    """The audit's own sentences on one of its parts."""
    sources = ("audit/estimates_sentences.csv", "audit/checks_sentences.csv")
    (row,) = (row for source in sources for row in results.rows(source, part=part))
    return row["sentence"]


def _winner(models: pd.DataFrame) -> tuple[str, str]:
    ranked = models.sort_values("delta_bic", kind="stable")
    is_best = ranked["delta_bic"] <= TIE * ranked["n"]
    best, others = ranked.iloc[0], ranked[~is_best]
    names = " and ".join(map(model_label, ranked.loc[is_best, "model"]))
    if is_best.sum() > 1:
        return names, f"They tie, over {counted(best['n'], 'participant')}."
    verdict = "" if best["protected_exceedance"] >= DECISIVE else ", so not clearly the most frequent model"
    return names, (
        f"Ahead of {model_label(others['model'].iloc[0])} by {number(others['delta_bic'].iloc[0], 1)}, and best for "
        f"{percent(best['share_best'])} of {counted(best['n'], 'participant')}. "
        f"Protected exceedance {number(best['protected_exceedance'])}{verdict}."
    )


def _phase_card(phase: str, models: pd.DataFrame, *, alone: bool) -> Card:
    headline, detail = _winner(models)
    if models.loc[models["delta_bic"].idxmin(), "rival"]:
        detail += (
            f" It is a rival: the best of the paper's five is {model_label(models['paper_best'].iloc[0])}."
        )
    return Card("Lowest summed BIC" if alone else f"Lowest summed BIC in {phase}", headline, detail)


def _cautions(results: Results) -> Iterator[str]:
    def shares(rows: list[dict], count: str) -> str:
        return listed((f"{row[count]:,} of {row['n']:,} in {row['phase']}" for row in rows), MOST_PHASES)

    theta, omega = (
        results.rows("stats/parameters.csv", model="hybrid", parameter=name) for name in ("theta", "omega")
    )
    if bound := [row for row in theta if row["n_at_bound"] > row["n"] / 2]:
        where = shares(bound, "n_at_bound")
        yield f"Most hybrid fits sit on θ's bound ({where}), so θ is a limit there, not an estimate."
    if vague := [row for row in omega if row["n_unidentified"]]:
        yield f"Some hybrid fits do not identify ω ({shares(vague, 'n_unidentified')}). They stay in the tests."
