"""Which strategies are used, and whether a map is one of them."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from wayfit.audit.evidence.verdicts import (
    CANNOT_TELL,
    NO_DIFFERENCE,
    NO_POSITIONS,
    NOT_NEEDED,
    NOT_TESTABLE,
    OPPOSITE,
    SMALLEST_GAIN,
    USED,
)
from wayfit.audit.prediction.sentences import without_only_phase
from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.words.labels import strategy_label
from wayfit.words.numbers import interval, joined, number, percent
from wayfit.words.passage import Passage

MOST_NAMED = 3  # phases or strategies, in the one-sentence answer
USING = {
    "map": "a map",
    "beeline": "a beeline",
    "turn_back": "moving forward",
    "heading": "keeping a heading",
    "edge": "keeping to the edge",
    "openness": "seeking open rooms",
    "sight": "seeing the goal next door",
}
REVERSED = {
    "habit": "avoided the doors taken before",
    "turn_back": "tended to turn back",
    "heading": "tended to change direction",
    "novelty": "preferred familiar rooms",
    "edge": "avoided the edge",
    "openness": "avoided open rooms",
    "sight": "passed by the goal next door more often than expected",
}
FINDINGS = {
    USED: "there was evidence of {}",
    CANNOT_TELL: "the evidence of {} was inconclusive",
    NOT_NEEDED: "{} added nothing to the other strategies",
    OPPOSITE: "{} predicted the choices only with a negative weight",
}
METHODS = (
    "Choices were modelled by a conditional logit on strategies, each in several forms, with each participant's "
    "weights shrunk towards their group's. The middle and the last third of each phase's trials were each predicted "
    "from the trials before, with and without each strategy. A strategy counted as used if its weight was clearly "
    "positive, and the NLL lost without it was at least 0.001 for each choice, with a 95% interval above zero."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    evidence = tables["strategy_evidence"].copy()
    for column in ("column", "group", "tested_with", "reason"):
        evidence[column] = evidence[column].astype(object).fillna("")
    evidence["name"] = [*map(_name, evidence["strategy"], evidence["tested_with"], strict=True)]
    everyone, in_groups = evidence[evidence["column"] == ""], evidence[evidence["column"] != ""]
    maps, values = (everyone[everyone["strategy"] == name] for name in ("map", "model_free"))
    others = everyone[~everyone["strategy"].isin(["map", "model_free"]) & (everyone["tested_with"] != "map")]
    sentences = [
        _on_strategy(maps),
        *([] if (values["tested_with"] == "map").all() else [_on_strategy(values)]),
        *_on_others(others),
        *_on_limits(everyone),
        *_on_groups(in_groups[in_groups["strategy"] == "map"]),
        *_on_ceiling(tables["strategy_ceiling"]),
    ]
    sentences = without_only_phase(sentences, evidence["phase"])
    return [Passage("evidence", _answer(maps, values, others), sentences, METHODS)]


def _answer(maps: pd.DataFrame, values: pd.DataFrame, others: pd.DataFrame) -> str:
    if (maps["verdict"] == NOT_TESTABLE).all():
        said = f"A map cannot be tested, as {_why_untested(maps.iloc[0])}"
    elif (used := maps["verdict"] == USED).any():
        name = min(maps.loc[used, "name"], key=len)
        alike = "" if name == USING["map"] else ", which this study cannot tell apart"
        if (others["reason"] == NO_POSITIONS).any():
            alike += ", or a beeline, which only the rooms' positions could rule out"
        said = f"The participants use {name}{_where(maps, used)}{alike}"
    elif (maps["verdict"] == CANNOT_TELL).any():
        said = "This study cannot tell whether the participants use a map"
    else:
        said = "There is no evidence that the participants use a map"
    also = pd.concat([values[values["tested_with"] != "map"], others])
    names = list(also[also["verdict"] == USED].sort_values("gain", ascending=False)["name"].unique())
    if names:
        said += f"; they rely on {joined(names[:MOST_NAMED])}{', among others' if names[MOST_NAMED:] else ''}"
    elif not (maps["verdict"] == USED).any() and (others["verdict"] != NOT_TESTABLE).any():
        said += "; no other strategy is needed by itself"
    if values["verdict"].isin([NOT_NEEDED, OPPOSITE]).all():
        said += ", and need no learned values" if names else "; they need no learned values"
    return f"{said}."


def _where(rows: pd.DataFrame, used: pd.Series) -> str:
    if used.all():
        return "" if len(rows) == 1 else " in every phase"
    if used.sum() > MOST_NAMED:
        return f" in {used.sum()} of {len(rows)} phases"
    return f" in phase{'s' if used.sum() > 1 else ''} {joined(rows.loc[used, 'phase'])}"


def _why_untested(row: pd.Series) -> str:
    if row["reason"] == NO_DIFFERENCE and row["strategy"] == "map":
        return "no held-out choice was made with a known goal and a door that led nearer to it"
    return "no door had a value yet" if row["reason"] == NO_DIFFERENCE else row["reason"]


def _on_strategy(rows: pd.DataFrame) -> str:
    """One sentence for all the phases."""
    clauses = []
    for (verdict, name, _), part in rows.groupby(["verdict", "name", "reason"], sort=False):
        if verdict == NOT_TESTABLE:
            where = joined(part["phase"])
            clauses.append(f"{name} could not be tested in phase {where}, as {_why_untested(part.iloc[0])}")
        else:
            where = joined(f"{row['phase']} ({_gain(row)})" for row in part.to_dict("records"))
            clauses.append(f"{FINDINGS[str(verdict)].format(name)} in phase {where}")
    return _sentence("; ".join(clauses))


def _gain(row: dict[Any, Any]) -> str:
    said = f"gain {number(row['gain'], 3)}, 95% CI {interval(row['ci_low'], row['ci_high'], 3)}"
    lacks_sign = row["verdict"] == CANNOT_TELL and row["ci_low"] > 0 and row["gain"] >= SMALLEST_GAIN
    return f"{said}, but no clearly positive weight" if lacks_sign else said


def _on_others(rows: pd.DataFrame) -> Iterator[str]:
    rows = rows.sort_values("gain", ascending=False, kind="stable").drop_duplicates(["phase", "name"])
    used, avoided = (rows[rows["verdict"] == verdict] for verdict in (USED, OPPOSITE))
    names = []
    for name, part in used.groupby("name", sort=False):
        gains = (
            f"{number(row['gain'], 3)} in phase {row['phase']}"
            for row in part.sort_index().to_dict("records")
        )
        names.append(f"{name} (gain {joined(gains)})")
    if names:
        yield f"The participants relied on {joined(names)}."
    elif (rows["verdict"] != NOT_TESTABLE).any():
        yield "No other strategy was needed by itself, though several may stand in for one another."
    for strategy, part in avoided.sort_index().groupby("strategy", sort=False):
        habit = REVERSED.get(str(strategy), f"went against {_name(str(strategy))}")
        yield f"With the other strategies allowed for, they {habit} in phase {joined(part['phase'])}."


def _on_limits(everyone: pd.DataFrame) -> Iterator[str]:
    for name in everyone.loc[everyone["tested_with"] != "", "name"].unique():
        both = name.replace(" or ", " and ")
        yield _sentence(f"{both} nearly always favoured the same door, and were tested together")
    if len(left_out := everyone.loc[everyone["reason"] == NO_POSITIONS, "name"].unique()):
        yield (
            f"The maze has no positions, so {joined(left_out)} were left out, and walking in the goal's direction "
            "would count as a map."
        )
    if (everyone["unit"] == "trials").any():
        yield "With fewer than five participants, a test is over trials, and speaks of these participants alone."


def _on_groups(maps: pd.DataFrame) -> Iterator[str]:
    for (column, group), rows in maps.groupby(["column", "group"], sort=False):
        used = rows["verdict"] == USED
        found = f"there was evidence of {min(rows['name'], key=len)}{_where(rows, used)}"
        yield f"Where {column} was {group}, {found if used.any() else 'no phase established a map'}."
    if len(maps):
        yield "Different verdicts do not show that groups differ: the population model tests that."


def _on_ceiling(ceiling: pd.DataFrame) -> Iterator[str]:
    shares = [
        f"{percent(row['share_explained'])} in phase {row['phase']} (held-out NLL {number(row['navigator'], 3)} "
        f"against {number(row['flexible'], 3)})"
        for row in ceiling.dropna(subset="share_explained").to_dict("records")
    ]
    if shares:
        yield f"Of the best gain over chance, its own or that of boosted trees, the navigator reached {joined(shares)}."


def _name(strategy: str, tested_with: str = "") -> str:
    """The same for both of a pair, with the map first."""
    pair = sorted({strategy, tested_with} - {""}, key=lambda name: (name != "map", name))
    return " or ".join(USING.get(name, strategy_label(name).lower()) for name in pair)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
