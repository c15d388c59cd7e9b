"""From each person's losses to a test and a verdict for each strategy."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtr, stdtrit

from wayfit.stats.criteria import SIGNIFICANCE

USED, OPPOSITE = "used", "opposite"
NOT_NEEDED, CANNOT_TELL, NOT_TESTABLE = "not needed", "cannot tell", "not testable"
NO_POSITIONS = "the maze has no positions"
NO_DIFFERENCE = "it never tells the doors apart"
TOO_FEW = "too few choices are held out"

SMALLEST_GAIN = 0.001  # NLL for each choice: so little may be no more than another strategy's remainder
GAIN_THAT_MATTERS = 0.005
OVERFITTED = -0.01  # a strategy that harms prediction more than this had too few choices to be fitted
FEWEST_PEOPLE = 5  # with fewer, the test is over held-out trials, and speaks only of these participants
FEWEST_TRIALS = 5
# Two strategies are tested together if they nearly always bear on the same choices, and favour the same door.
LEAST_SHARED, MOST_DISAGREEMENTS = 0.8, 0.02
COLUMNS = [
    *("strategy", "tested_with", "n", "unit", "weight", "weight_error"),
    *("gain", "ci_low", "ci_high", "p", "verdict", "reason"),
]


def as_tested(losses: pd.DataFrame) -> pd.DataFrame:
    """One phase's losses, with a row for each participant and single strategy.

    Two that cannot be told apart both get the result of dropping the two, and name each other in `tested_with`.
    """
    parts = {str(name): part.assign(tested_with="") for name, part in losses.groupby("strategy", sort=False)}
    paired: set[str] = set()
    for pair in [name for name in parts if "+" in name]:
        (first, second), joint = pair.split("+"), parts.pop(pair)
        informative, shared, disagreements = joint[["informative", "shared", "disagreements"]].sum()
        alike = shared > LEAST_SHARED * informative and disagreements < MOST_DISAGREEMENTS * shared
        if alike and not paired & {first, second}:
            paired |= {first, second}
            parts[first] = joint.assign(strategy=first, tested_with=second)
            parts[second] = joint.assign(
                strategy=second,
                tested_with=first,
                weight=joint["second_weight"],
                weight_error=joint["second_weight_error"],
            )
    return pd.concat(parts.values())


def judge_strategies(losses: pd.DataFrame, strategies: tuple[str, ...]) -> pd.DataFrame:
    """A row for each strategy, from the losses of one phase and group."""
    rows = {name: {"strategy": name, "tested_with": ""} | _untested(NO_POSITIONS) for name in strategies}
    for (name, other), people in as_tested(losses).groupby(["strategy", "tested_with"]):
        rows[str(name)] = {"strategy": name, "tested_with": other} | _judge(people)
    return pd.DataFrame(rows.values(), columns=COLUMNS)


def _judge(people: pd.DataFrame) -> dict[str, Any]:
    """The mean gain with its 95% interval. p is one-sided: no strategy is shown by predicting worse."""
    if not people["test_choices"].any():
        return _untested(TOO_FEW)
    people = people[people["informative"] > 0]
    if people.empty:
        return _untested(NO_DIFFERENCE)
    n, gain, weight = len(people), people["gain"].mean(), people["weight"].mean()
    if n >= FEWEST_PEOPLE:
        unit, error, df = "participants", people["gain"].sem(), n - 1
    else:
        unit, error = "trials", np.sqrt((people["error"] ** 2).sum(skipna=False)) / n
        df = people["test_trials"].sum() - n
    if np.isnan(weight) or not error > 0 or (unit == "trials" and df + n < FEWEST_TRIALS):
        return _untested(TOO_FEW) | {"n": n, "weight": weight, "gain": gain}
    margin = error * stdtrit(df, 1 - SIGNIFICANCE / 2)
    weight_error = people["weight_error"].mean()
    has_sign = abs(weight) > weight_error * ndtri(1 - SIGNIFICANCE / 2)
    if gain > margin and gain >= SMALLEST_GAIN:
        verdict = (USED if weight > 0 else OPPOSITE) if has_sign else CANNOT_TELL
    else:
        largest = SMALLEST_GAIN if has_sign and weight > 0 else GAIN_THAT_MATTERS
        verdict = NOT_NEEDED if OVERFITTED < gain < largest - margin else CANNOT_TELL
    weights = {"weight": weight, "weight_error": weight_error}
    test = {"gain": gain, "ci_low": gain - margin, "ci_high": gain + margin, "p": stdtr(df, -gain / error)}
    return {"n": n, "unit": unit, **weights, **test, "verdict": verdict, "reason": ""}


def _untested(reason: str) -> dict[str, Any]:
    return {"n": 0, "unit": "", "verdict": NOT_TESTABLE, "reason": reason}
