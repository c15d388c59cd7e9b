"""What the population model found, in words."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from wayfit.audit.prediction.check import failed_phases
from wayfit.population import verdicts
from wayfit.population.verdicts import FOUND, MAIN, WITHHELD
from wayfit.words.labels import model_label, parameter_symbol
from wayfit.words.numbers import Row, counted, interval, joined, number, p_text, text
from wayfit.words.passage import Passage
from wayfit.words.sentences import SIMULATED_DATA, tables_in

Tables = Mapping[str, pd.DataFrame]
# How the hybrid and the navigator each measure the pull of the map.
MAP = {"hybrid": "map_weight", "navigator": "map"}
MOST_SENTENCES, MOST_NAMED = 24, 3
METHODS = (
    "Conclusions came from one hierarchical model of everyone's choices, in which each parameter had a normal "
    "distribution on the probit scale (or, for a strategy's weight, on its own), with a mean that depended on phase, "
    "group and covariates, under weakly informative priors. Participants' own parameters were integrated out, and the "
    "population's were sampled by Hamiltonian Monte Carlo. Intervals and p values are those of a normal "
    "approximation to each posterior, with Holm's correction over the parameters and comparisons of each factor."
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
        found += [_effects(str(topic), rows, models) for topic, rows in effects.groupby("topic", sort=False)]
        found += [_correlations(_ordered(tables["correlations"], models, "parameter_a"), models[0])]
        found += [_reliability(_ordered(tables["reliability"], models, "parameter"), models[0])]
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


def _the(model: str) -> str:
    return f"the {model}" if model in MAP else f"the model {model_label(model)}"


def _name(parameter: str) -> str:
    symbol = parameter_symbol(parameter)
    named = {
        "map": "the map's weight",
        "map_weight": f"the map's weight {symbol}",
        "learned_weight": f"the learned values' weight {symbol}",
    }
    return named.get(parameter, f"the {symbol}" if symbol.startswith("weight of") else symbol)


def _few(names: Sequence[str]) -> str:
    extra = len(names) - MOST_NAMED
    return joined([*names[:MOST_NAMED], counted(extra, "other")] if extra > 1 else names)


def _numbers(row: Row, symbol: str) -> str:
    digits = int(np.clip(1 - np.floor(np.log10(row["ci_high"] - row["ci_low"])), 2, 8))
    parts = [
        f"{symbol} = {number(row['estimate'], digits)}",
        f"95% CI {interval(row['ci_low'], row['ci_high'], digits)}",
    ]
    parts += [] if pd.isna(row.get("p")) else [p_text(row["p"])]
    parts += (
        [f"corrected {p_text(row['p_holm'])}"] if row.get("p_holm", 0) > max(row.get("p", 0), 0.001) else []
    )
    return ", ".join(parts)


def _comparison(comparison: pd.DataFrame) -> Passage:
    widest = comparison[comparison["family"] == comparison["family"].iloc[-1]]
    by_phase = dict(list(widest.groupby("phase", sort=False)))
    overall = by_phase.pop("") if "" in by_phase else by_phase.popitem()[1]
    outcome = list(overall["verdict"])
    said = [_winner(overall, "Over the whole study")]
    differing = {phase: rows for phase, rows in by_phase.items() if list(rows["verdict"]) != outcome}
    said += ["The same held in each phase."] if by_phase and not differing else []
    said += [_winner(rows, f"In {phase}") for phase, rows in differing.items()]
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
        richer = _few(list(labels[tied]))
        return f"{where}, {winner} was the simplest model that fitted: {richer} did not reliably do better."
    second = rows.iloc[1]
    lead = f"{number(-second['difference'], 1)}, 95% CI {interval(-second['ci_high'], -second['ci_low'], 1)}"
    return f"{where}, {winner} explained the choices best (log evidence above {labels.iloc[1]}: {lead})."


def _convergence(diagnostics: pd.DataFrame, outranked: bool) -> Passage:
    said, failed = [], []
    for row in diagnostics.to_dict("records"):
        label = _the(row["model"])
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


def _effects(topic: str, effects: pd.DataFrame, models: Sequence[str]) -> Passage:
    """The overall effects of the leading model and how the other's map agrees, then whatever else was found."""
    overall, found = effects["kind"] == "overall", effects["verdict"].isin(FOUND)
    leading = effects[effects["model"] == models[0]]
    answers = [
        _answer(str(factor), rows)
        for factor, rows in leading[leading["kind"] == "overall"].groupby("factor", sort=False)
    ]
    crossed = leading[leading["verdict"].isin(FOUND) & (leading["kind"] == "interaction")]
    for factor, rows in crossed.groupby("factor", sort=False):
        answers.append(
            f"{_capital(str(factor))} interact in {_few([*map(_name, rows['parameter'].unique())])}.".replace(
                " × ", " and "
            )
        )
    few = overall & (
        effects.groupby(["model", "parameter", "factor", "kind"])["kind"].transform("size") <= MOST_NAMED
    )
    is_main = few & effects["parameter"].isin(MAIN[:2]) & (effects["model"] == models[0])
    rest = effects[~is_main & (few | found)]
    rest = rest.iloc[np.lexsort([~found[rest.index], ~overall[rest.index], rest["model"] != models[0]])]
    said = [*map(_effect, effects[is_main].to_dict("records")), *_agreement(effects[overall])]
    said += map(_effect, rest.head(MOST_SENTENCES).to_dict("records"))
    return Passage(topic, " ".join(answers), said)


def _answer(factor: str, rows: pd.DataFrame) -> str:
    label, is_slope = _the(rows["model"].iloc[0]), not text(rows["a"].iloc[0])
    found = rows[rows["verdict"].isin(FOUND)]
    if found.empty:
        absent = rows["verdict"].isin([verdicts.NO_DIFFERENCE, verdicts.NO_LINK])
        question = f"go with {factor}" if is_slope else f"differ by {factor}"
        if absent.all():
            return f"{_capital(label)}'s parameters do not {question} by any amount that matters."
        return f"The study cannot tell whether {label}'s parameters {question}."
    if not is_slope and rows.groupby("parameter").size().max() > 1:
        return f"Under {label}, {_few([*map(_name, found['parameter'].unique())])} differed by {factor}."
    ways = [
        f"{_few([*map(_name, part['parameter'])])} {'was' if len(part) == 1 else 'were'} {'higher' if up else 'lower'}"
        for up, part in found.groupby(found["estimate"] > 0, sort=False)
    ]
    a, b = rows[["a", "b"]].iloc[0]
    where = f"With higher {factor}" if is_slope else f"In {a} compared with {b}"
    return f"{where}, {', and '.join(ways)} (under {label})."


def _effect(row: Row) -> str:
    name, a, b, found = _name(row["parameter"]), text(row["a"]), text(row["b"]), row["verdict"] in FOUND
    start = f"Under {_the(row['model'])}" + (f", within {row['within']}" if row["kind"] == "within" else "")
    if not a:
        question, symbol = f"{name} goes with {row['factor']}", "slope"
        claim, denial = (
            f"{name} {'rose' if row['estimate'] > 0 else 'fell'} with {row['factor']}",
            f"{name} did not go with {row['factor']}",
        )
    elif row["kind"] == "interaction":
        gap, symbol = f"the difference in {name} between {a} and {b}", f"interaction, {row['within']}"
        question, claim = (
            f"{gap} depends on {row['within_factor']}",
            f"{gap} depended on {row['within_factor']}",
        )
        denial = f"{gap} did not depend on {row['within_factor']}"
    else:
        question, symbol = (
            f"{name} differs between {a} and {b}",
            f"means {number(row['mean_a'])} and {number(row['mean_b'])}; difference",
        )
        claim, denial = (
            f"{name} was {row['verdict']} in {a} than in {b}",
            f"{name} did not differ between {a} and {b}",
        )
    if text(row["note"]):
        return f"{start}, there is no verdict on whether {question}: {row['note']}."
    if row["verdict"] == verdicts.CANNOT_TELL:
        claim = f"the study cannot tell whether {question}"
    elif not found:
        claim = f"{denial} by as much as {row['smallest']:.2g}"
    return f"{start}, {claim} ({_numbers(row, symbol)})."


def _agreement(overall: pd.DataFrame) -> Iterator[str]:
    """Whether the hybrid and the navigator say the same of the map's weight."""
    sides = [
        overall[(overall["model"] == model) & (overall["parameter"] == name)] for model, name in MAP.items()
    ]
    both = sides[0].merge(sides[1], on=["factor", "a", "b"])
    names = "The hybrid and the navigator"
    for factor, rows in both.groupby("factor", sort=False):
        pair = rows[["verdict_x", "verdict_y"]]
        decided, differ = ~pair.isin([verdicts.CANNOT_TELL, WITHHELD]), rows["verdict_x"] != rows["verdict_y"]
        about = f"how the map's weight varies with {factor}"
        if (differ & decided.all(axis=1)).any():
            yield f"{names} disagree about {about}."
        elif differ.any():
            yield f"{names} do not conflict about {about}, but not all that one finds is confirmed by the other."
        else:
            yield (
                f"{names} agree about {about}."
                if decided.any(axis=None)
                else f"Neither the hybrid nor the navigator can tell {about}."
            )


def _correlations(correlations: pd.DataFrame, leading: str) -> Passage:
    kinds = correlations["kind"].map({"link": 0, "link difference": 1, "distance": 2, "stability": 3})
    rows = correlations.iloc[np.lexsort([kinds, correlations["model"] != leading])]
    links = rows[(rows["model"] == leading) & (rows["kind"] == "link")]
    answer = ""
    if len(links):
        pair = f"{_name(links['parameter_a'].iloc[0])} and {_name(links['parameter_b'].iloc[0])}"
        ways = [
            f"{way}ly in {_few(list(part['phase_a']))}"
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
    a, b, p, q = _name(row["parameter_a"]), _name(row["parameter_b"]), row["phase_a"], row["phase_b"]
    start, way = f"Under {_the(row['model'])}", row["verdict"]
    if row["kind"] == "distance":
        return (
            f"{start}, the true correlation of {a} with {b} in {p} was {_numbers(row, 'r')}, where the model itself "
            f"implies {number(row['implied'])}. Both come from the same choices, so this does not validate {a}."
        )
    subject = {
        "link": f"the true link between {a} and {b} in {p}",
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
    return f"{start}, {claim} ({_numbers(row, 'difference' if is_difference else 'r')})."


def _reliability(reliability: pd.DataFrame, leading: str) -> Passage:
    said = []
    for (model, name), rows in reliability.groupby(["model", "parameter"], sort=False):
        ends = rows.sort_values("estimate").iloc[[0, -1]].drop_duplicates("phase").to_dict("records")
        values = " to ".join(f"{number(row['estimate'])} in {row['phase']}" for row in ends)
        said += (
            [
                f"One person's estimate of {_name(name)} under {_the(str(model))} has a reliability of {values}."
            ]
            if name in MAIN
            else []
        )
    return Passage("reliability", said[0] if said and reliability["model"].iloc[0] == leading else "", said)


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
