"""The population's differences and slopes, in words."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from wayfit.population import verdicts
from wayfit.population.verdicts import FIRST, FOUND, WITHHELD
from wayfit.population.wording import (
    MAP,
    MOST_NAMED,
    MOST_SENTENCES,
    capitalised,
    first_few,
    the_level,
    the_model,
    the_quantity,
    with_interval,
)
from wayfit.words.numbers import Row, number, text
from wayfit.words.passage import Passage


def effects_passage(topic: str, effects: pd.DataFrame, models: Sequence[str]) -> Passage:
    """The overall effects of the leading model and how the other's map agrees, then whatever else was found."""
    overall, found = effects["kind"] == "overall", effects["verdict"].isin(FOUND)
    leading = effects[effects["model"] == models[0]]
    answers = [
        _answer(str(factor), rows)
        for factor, rows in leading[leading["kind"] == "overall"].groupby("factor", sort=False)
    ]
    crossed = leading[leading["verdict"].isin(FOUND) & (leading["kind"] == "interaction")]
    for factor, rows in crossed.groupby("factor", sort=False):
        factors = capitalised(str(factor).replace(" × ", " and "))
        answers.append(
            f"{factors} interact in {first_few([*map(the_quantity, rows['parameter'].unique())])}."
        )
    few = overall & (
        effects.groupby(["model", "parameter", "factor", "kind"])["kind"].transform("size") <= MOST_NAMED
    )
    is_first = few & effects["parameter"].isin(FIRST) & (effects["model"] == models[0])
    first, rest = effects[is_first], effects[~is_first & (few | found)]
    rest = rest.iloc[np.lexsort([~found[rest.index], ~overall[rest.index], rest["model"] != models[0]])]
    # Only the first sentences are open in the report, and they must show what the answer claims.
    if not found[first.index].any() and (found & overall)[leading.index].any():
        first, rest = pd.concat([rest.head(1), first]), rest.iloc[1:]
    first = first.iloc[np.argsort(~found[first.index], kind="stable")]
    said = [*map(_effect, first.to_dict("records")), *_agreement(effects[overall])]
    said += map(_effect, rest.head(MOST_SENTENCES).to_dict("records"))
    return Passage(topic, " ".join(answers), said)


def _answer(factor: str, rows: pd.DataFrame) -> str:
    label, is_slope = the_model(rows["model"].iloc[0]), not text(rows["a"].iloc[0])
    found = rows[rows["verdict"].isin(FOUND)]
    if found.empty:
        absent = rows["verdict"].isin([verdicts.NO_DIFFERENCE, verdicts.NO_LINK])
        question = f"go with {factor}" if is_slope else f"differ by {factor}"
        if absent.all():
            return f"{capitalised(label)}'s parameters do not {question} by any amount that matters."
        return f"The study cannot tell whether {label}'s parameters {question}."
    if not is_slope and rows.groupby("parameter").size().max() > 1:
        return f"Under {label}, {first_few([*map(the_quantity, found['parameter'].unique())])} differed by {factor}."
    ways = [
        f"{first_few([*map(the_quantity, part['parameter'])])} "
        f"{'was' if len(part) == 1 else 'were'} {'higher' if up else 'lower'}"
        for up, part in found.groupby(found["estimate"] > 0, sort=False)
    ]
    a, b = rows[["a", "b"]].iloc[0]
    where = f"With higher {factor}" if is_slope else f"In {the_level(factor, a)} compared with {b}"
    return f"{where}, {', and '.join(ways)} (under {label})."


def _effect(row: Row) -> str:
    name, a, b, found = (
        the_quantity(row["parameter"]),
        text(row["a"]),
        text(row["b"]),
        row["verdict"] in FOUND,
    )
    start = f"Under {the_model(row['model'])}" + (
        f", within {row['within']}" if row["kind"] == "within" else ""
    )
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
            f"{name} was {row['verdict']} in {the_level(row['factor'], a)} than in {b}",
            f"{name} did not differ between {a} and {b}",
        )
    if text(row["note"]):
        return f"{start}, there is no verdict on whether {question}: {row['note']}."
    if row["verdict"] == verdicts.CANNOT_TELL:
        claim = f"the study cannot tell whether {question}"
    elif not found:
        claim = f"{denial} by as much as {row['smallest']:.2g}"
    return f"{start}, {claim} ({with_interval(row, symbol)})."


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
