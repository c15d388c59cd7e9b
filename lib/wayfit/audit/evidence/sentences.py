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
    USED,
)
from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.words.labels import strategy_label
from wayfit.words.numbers import interval, joined, number, percent
from wayfit.words.passage import Passage

MOST_NAMED = 3  # phases in the one-sentence answer
IN_A_SENTENCE = {
    "map": "a map",
    "beeline": "a beeline",
    "edge": "keeping to the edge",
    "openness": "open rooms",
}
METHODS = (
    "Choices were modelled by a conditional logit on strategies, each in several forms, with each participant's "
    "weights shrunk towards their group's. It was fitted to the first two thirds of each phase's trials, with and "
    "without each strategy. A strategy counted as used if the 95% interval of the loss in predicting the last third "
    "lay above zero, the loss was at least 0.001 for each choice, and its weight was clearly positive."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    evidence = tables["strategy_evidence"].fillna(
        {"column": "", "group": "", "tested_with": "", "reason": ""}
    )
    everyone, in_groups = evidence[evidence["column"] == ""], evidence[evidence["column"] != ""]
    sentences = [
        *(_on_map(row) for row in everyone[everyone["strategy"] == "map"].to_dict("records")),
        *(_on_others(str(phase), part) for phase, part in everyone.groupby("phase", sort=False)),
        *_on_groups(in_groups[in_groups["strategy"] == "map"]),
        *_on_limits(everyone),
        *_on_ceiling(tables["strategy_ceiling"]),
    ]
    return [Passage("evidence", _answer(everyone), sentences, METHODS)]


def _answer(everyone: pd.DataFrame) -> str:
    maps, values = (everyone[everyone["strategy"] == name] for name in ("map", "model_free"))
    if (maps["verdict"] == NOT_TESTABLE).all():
        return f"The use of a map cannot be tested, as {_why_untested(maps['reason'].iloc[0])}."
    if (used := maps["verdict"] == USED).any():
        others = set(maps.loc[used, "tested_with"])
        said = f"The participants use a map{_where(maps, used)}"
        if "" not in others:
            said += f" (this study cannot tell it from {joined(map(_name, sorted(others)), 'or')})"
    elif (maps["verdict"] == CANNOT_TELL).any():
        said = "This study cannot tell whether the participants use a map"
    else:
        said = "There is no evidence that the participants use a map"
    if (used := (values["verdict"] == USED) & (values["tested_with"] != "map")).any():
        return f"{said}, and they use learned values{_where(values, used)}."
    if values["verdict"].isin([NOT_NEEDED, OPPOSITE]).all():
        return f"{said}, and they show no use of learned values."
    return f"{said}; learned values are not established."


def _where(rows: pd.DataFrame, used: pd.Series) -> str:
    if used.all():
        return "" if len(rows) == 1 else " in every phase"
    if used.sum() > MOST_NAMED:
        return f" in {used.sum()} of {len(rows)} phases"
    return f" in phase{'s' if used.sum() > 1 else ''} {joined(rows.loc[used, 'phase'])}"


def _why_untested(reason: str) -> str:
    if reason == NO_DIFFERENCE:
        return "no held-out choice was made with a known goal and a door that led nearer to it"
    return reason


def _on_map(row: dict[Any, Any]) -> str:
    if row["verdict"] == NOT_TESTABLE:
        return f"In phase {row['phase']}, the map could not be tested, as {_why_untested(row['reason'])}."
    finding = {
        USED: "there was evidence of {}",
        OPPOSITE: "{} predicted the choices only with a negative weight, which is no evidence of using one",
        NOT_NEEDED: "{} added nothing to the other strategies",
        CANNOT_TELL: "the evidence of {} was inconclusive",
    }[row["verdict"]].format(f"a map or {_name(row['tested_with'])}" if row["tested_with"] else "a map")
    scope = ", in a test over these few participants' trials" if row["unit"] == "trials" else ""
    return (
        f"In phase {row['phase']}, {finding} (weight {number(row['weight'])}; held-out gain "
        f"{number(row['gain'], 3)} for each choice, 95% CI {interval(row['ci_low'], row['ci_high'], 3)}{scope})."
    )


def _on_others(phase: str, rows: pd.DataFrame) -> str:
    rows = rows[(rows["strategy"] != "map") & (rows["tested_with"] != "map")]
    rows = rows.sort_values("gain", ascending=False, kind="stable")
    used, avoided = (rows[rows["verdict"] == verdict] for verdict in (USED, OPPOSITE))
    names = [
        f"{' or '.join(_name(name) for name in sorted({row['strategy'], row['tested_with']} - {''}))} "
        f"(gain {number(row['gain'], 3)})"
        for row in used.to_dict("records")
    ]
    said = f"used {joined(dict.fromkeys(names))}" if names else "showed no clear use of another strategy"
    if len(avoided):
        said += f"; the weight was negative for {joined(map(_name, avoided['strategy']))}"
    if not (rows["verdict"] != NOT_TESTABLE).any():
        return f"In phase {phase}, no other strategy could be tested."
    return f"In phase {phase}, the participants {said}."


def _on_groups(maps: pd.DataFrame) -> Iterator[str]:
    for (phase, column), rows in maps.groupby(["phase", "column"], sort=False):
        verdicts = [f"{row['group']}: {row['verdict']}" for row in rows.to_dict("records")]
        yield f"In phase {phase}, the verdicts on the map by {column} were {'; '.join(verdicts)}."
    if len(maps):
        yield "Different verdicts do not show that groups differ: the population model tests that."


def _on_limits(everyone: pd.DataFrame) -> Iterator[str]:
    together = everyone[everyone["tested_with"] != ""]
    for pair in dict.fromkeys(
        map(frozenset, zip(together["strategy"], together["tested_with"], strict=True))
    ):
        names = joined(map(_name, sorted(pair, reverse=True)))
        yield f"{names[0].upper()}{names[1:]} nearly always favoured the same door, so they were tested together."
    left_out = everyone.loc[everyone["reason"] == NO_POSITIONS, "strategy"].unique()
    if len(left_out):
        yield (
            f"The maze has no positions, so {joined(map(_name, left_out))} were left out, and walking in the "
            "goal's direction would count as a map."
        )


def _on_ceiling(ceiling: pd.DataFrame) -> Iterator[str]:
    for row in ceiling.dropna(subset="share_explained").to_dict("records"):
        scores = f"held-out NLL {number(row['flexible'], 3)} against {number(row['navigator'], 3)}"
        if row["left"] > 0:
            yield (
                f"In phase {row['phase']}, the navigator reached {percent(row['share_explained'])} of what boosted "
                f"trees gained over chance (their {scores})."
            )
        else:
            yield f"In phase {row['phase']}, boosted trees predicted no better than the navigator ({scores})."


def _name(strategy: str) -> str:
    return IN_A_SENTENCE.get(strategy, strategy_label(strategy).lower())
