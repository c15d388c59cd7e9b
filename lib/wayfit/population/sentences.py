"""What the population model found, in words."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from wayfit.audit.prediction.check import failed_phases
from wayfit.population import verdicts
from wayfit.population.effect_sentences import effects_passage
from wayfit.population.verdicts import FOUND, MAIN, WITHHELD
from wayfit.population.wording import (
    MOST_NAMED,
    MOST_SENTENCES,
    first_few,
    in_phase,
    the_model,
    the_quantity,
    with_interval,
)
from wayfit.words.labels import model_label
from wayfit.words.numbers import Row, counted, interval, joined, number, text
from wayfit.words.passage import Passage
from wayfit.words.sentences import SIMULATED_DATA, tables_in

Tables = Mapping[str, pd.DataFrame]
METHODS = (
    "Conclusions came from one hierarchical model of everyone's choices, in which each parameter had a normal "
    "distribution on the probit scale (or, for a strategy's weight, on its own), with a mean that depended on phase, "
    "group and covariates, under weakly informative priors. Participants' own parameters were integrated out, and the "
    "population's were sampled by Hamiltonian Monte Carlo. Intervals and p values are those of a normal "
    "approximation to each posterior, with Holm's correction over the parameters and comparisons of each factor. "
    "Here the hybrid was always built on TD(λ)."
)
PART_OF_PULL = (
    "This weight is one part of the goal's pull, and can be negative where a beeline or the map's pull near the goal "
    "explains the same choices."
)


def passages(results: Tables, config: object = None) -> list[Passage]:
    """`results` are by path. Where the audit's predictive checks are among them, they say which model leads."""
    tables = tables_in("population", results)
    diagnostics = tables["diagnostics"]
    models = list(diagnostics.loc[diagnostics["converged"], "model"])
    misses = failed_phases(results["audit/predictive.csv"]) if "audit/predictive.csv" in results else []
    if outranked := bool(misses) and {"hybrid", "navigator"} <= set(models):
        models.sort(key=lambda model: model == "hybrid")
    found = [_comparison(tables["comparison"]), _convergence(diagnostics, outranked)]
    if models:
        effects = _ordered(tables["effects"], models, "parameter")
        found += [
            effects_passage(str(topic), rows, models) for topic, rows in effects.groupby("topic", sort=False)
        ]
        found += [Passage("phases", "", list(_means(_ordered(tables["means"], models, "parameter"))))]
        found += [_correlations(_ordered(tables["correlations"], models, "parameter_a"), models[0])]
        found += [_reliability(_ordered(tables["reliability"], models, "parameter"))]
    return found


def summary_text(results: Tables, *, simulated: bool) -> str:
    lines = [f"The population model. {SIMULATED_DATA if simulated else ''}".strip()]
    lines += [f"- {sentence}" for passage in passages(results) for sentence in passage.sentences[:3]]
    return "".join(textwrap.fill(line, 110, subsequent_indent="  ") + "\n" for line in lines)


def _ordered(table: pd.DataFrame, models: Sequence[str], column: str) -> pd.DataFrame:
    """The leading model first, and within it the parameters that the study is about."""
    table = table[table["model"].isin(models)]
    places = [
        table[column].map(lambda name: (*MAIN, name).index(name)),
        table["model"].map(list(models).index),
    ]
    return table.iloc[np.lexsort(places)]


def _comparison(comparison: pd.DataFrame) -> Passage:
    widest = comparison[comparison["family"] == comparison["family"].iloc[-1]]
    by_phase = dict(list(widest.groupby("phase", sort=False)))
    overall = by_phase.pop("") if "" in by_phase else by_phase.popitem()[1]
    outcome = list(overall["verdict"])
    said = [_winner(overall, "Over the whole study")]
    differing = {phase: rows for phase, rows in by_phase.items() if list(rows["verdict"]) != outcome}
    said += ["The same held in each phase."] if by_phase and not differing else []
    said += [_winner(rows, f"In phase {phase}") for phase, rows in differing.items()]
    for family, among in (("hybrid", "the paper's five models"), ("td", "the TD models")):
        rows = comparison[
            (comparison["family"] == family) & (comparison["phase"] == overall["phase"].iloc[0])
        ]
        said += [_winner(rows, f"Among {among}")] if family != widest["family"].iloc[0] else []
    winners = list(overall.loc[overall["best"], "model"])
    answer = "The study cannot tell which model explains the choices best."
    if winners:
        agree = [
            phase for phase, rows in by_phase.items() if list(rows.loc[rows["best"], "model"]) == winners
        ]
        where = "in every phase" if by_phase and len(agree) == len(by_phase) else "over the whole study"
        claim = (
            "explains the choices best"
            if verdicts.BEST in set(overall["verdict"])
            else "is the simplest that fits"
        )
        answer = f"Of {counted(len(overall), 'model')}, {model_label(winners[0])} {claim} {where}."
    methods = (
        "Models were compared by the marginal likelihood of everyone's choices under each model's population in each "
        "phase, approximated variationally. A model counted as worse if it trailed by more than 3 log units and "
        "significantly across participants, and a tie went to the simpler model."
    )
    return Passage("models", answer, said, methods)


def _winner(rows: pd.DataFrame, where: str) -> str:
    rows = rows.sort_values("log_evidence", ascending=False)
    if (rows["verdict"] == WITHHELD).any():
        reason = verdicts.TOO_FEW if rows["n"].iloc[0] < verdicts.FEWEST_PEOPLE else verdicts.NOT_CONVERGED
        return f"{where}, no model is named: {reason}."
    labels = rows["model"].map(model_label)
    if not rows["best"].any():
        return f"{where}, the study cannot tell between {joined(labels[rows['verdict'] != verdicts.WORSE])}."
    [winner] = labels[rows["best"]]
    if (tied := rows["verdict"] == verdicts.NO_BETTER).any():
        richer = first_few(list(labels[tied]))
        return f"{where}, {winner} was the simplest model that fitted: {richer} did not reliably do better."
    second = rows.iloc[1]
    lead = f"{number(-second['difference'], 1)}, 95% CI {interval(-second['ci_high'], -second['ci_low'], 1)}"
    return f"{where}, {winner} explained the choices best (log evidence above {labels.iloc[1]}: {lead})."


def _convergence(diagnostics: pd.DataFrame, outranked: bool) -> Passage:
    said, failed = [], []
    for row in diagnostics.to_dict("records"):
        label = the_model(row["model"])
        if row["converged"]:
            size = f"{counted(row['n'], 'participant')}, highest R-hat {number(row['r_hat'])}"
            said.append(f"The population of {label} converged ({size}).")
        else:
            failed.append(f"The population of {label} gives no verdict: {row['note']}.")
    if left_out := text(diagnostics["left_out"].iloc[0]):
        said.append(f"Left out of it for lack of a group or covariate: {left_out}.")
    lead = ["The hybrid's own walks miss the participants', so the navigator's answers lead."]
    first = failed + (lead if outranked else [])
    return Passage("convergence", " ".join(first) or "The population model converged.", first + said, METHODS)


def _correlations(correlations: pd.DataFrame, leading: str) -> Passage:
    kinds = correlations["kind"].map({"link": 0, "link difference": 1, "distance": 2, "stability": 3})
    rows = correlations.iloc[np.lexsort([kinds, correlations["model"] != leading])]
    links = rows[(rows["model"] == leading) & (rows["kind"] == "link")]
    answer = ""
    if len(links):
        pair = (
            f"{the_quantity(links['parameter_a'].iloc[0])} and {the_quantity(links['parameter_b'].iloc[0])}"
        )
        ways = [
            f"{way}ly{in_phase(first_few(list(part['phase_a'])))}"
            for way, part in links.groupby("verdict")
            if way in FOUND
        ]
        answer = f"People's true values of {pair} are linked {joined(ways)}." if ways else ""
    tested = rows[
        rows["verdict"].isin(FOUND)
        | (rows.groupby(["model", "kind", "parameter_a"])["kind"].transform("size") <= MOST_NAMED)
    ]
    tested = tested[(tested["kind"] != "stability") | tested["parameter_a"].isin(MAIN)]
    return Passage("links", answer, [*map(_correlation, tested.head(MOST_SENTENCES).to_dict("records"))])


def _correlation(row: Row) -> str:
    a, b, p, q = (
        the_quantity(row["parameter_a"]),
        the_quantity(row["parameter_b"]),
        row["phase_a"],
        row["phase_b"],
    )
    start, way = f"Under {the_model(row['model'])}", row["verdict"]
    if row["kind"] == "distance":
        return (
            f"{start}, the true correlation of {a} with {b}{in_phase(p)} was {with_interval(row, 'r')}, "
            f"where the model itself implies {number(row['implied'])}. "
            f"Both come from the same choices, so this does not validate {a}."
        )
    subject = {
        "link": f"the true link between {a} and {b}{in_phase(p)}",
        "link difference": f"the true link between {a} and {b}",
        "stability": f"the correlation of {a} between {f'{p} and {q}' if text(p) else 'phases'}",
    }[row["kind"]]
    is_difference = row["kind"] == "link difference"
    question = f"{subject} differs {f'between {p} and {q}' if is_difference else 'from zero'}"
    if text(row["note"]):
        return f"{start}, there is no verdict on whether {question}: {row['note']}."
    claim = f"the study cannot tell whether {question}"
    if way in FOUND:
        claim = f"{subject} was {way}" + (f" in {p} than in {q}" if is_difference else "")
    elif way != verdicts.CANNOT_TELL:
        small = f"differed between {p} and {q} by less" if is_difference else "was weaker"
        claim = f"{subject} {small} than {row['smallest']:.2g}"
    return f"{start}, {claim} ({with_interval(row, 'difference' if is_difference else 'r')})."


def _means(means: pd.DataFrame) -> Iterator[str]:
    main = means[(means["column"].map(text) == "") & means["parameter"].isin(MAIN)]
    for (model, name), rows in main.groupby(["model", "parameter"], sort=False):
        values = [
            f"{number(row['estimate'])} {interval(row['ci_low'], row['ci_high'])}{in_phase(row['phase'])}"
            for row in rows.to_dict("records")
        ]
        mean = f"Under {the_model(str(model))}, the mean of {the_quantity(str(name))} was {joined(values)}."
        is_part = name == "map" and (main.loc[main["model"] == model, "parameter"] == "goal_pull").any()
        yield f"{mean} {PART_OF_PULL}" if is_part else mean


def _reliability(reliability: pd.DataFrame) -> Passage:
    said, main = [], reliability[reliability["parameter"].isin(MAIN)]
    for (model, name), rows in main.groupby(["model", "parameter"], sort=False):
        ends = rows.sort_values("estimate").iloc[[0, -1]].drop_duplicates("phase").to_dict("records")
        values = " to ".join(f"{number(row['estimate'])}{in_phase(row['phase'])}" for row in ends)
        if len(ends) > 1 and len({number(row["estimate"]) for row in ends}) == 1:
            values = f"{number(ends[0]['estimate'])} in every phase"
        whose = f"One person's estimate of {the_quantity(str(name))} under {the_model(str(model))}"
        said.append(f"{whose} has a reliability of {values}.")
    return Passage("reliability", "".join(said[:1]), said)
