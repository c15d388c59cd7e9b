"""Whether ω changes within a phase, as far as the test's own controls let it say."""

from collections.abc import Iterator

import pandas as pd

from wayfit.audit.prediction.check import failed_phases
from wayfit.audit.strategy.scenarios import CONSTANT, REPEATED_START, SWITCH, THETA_RISES, TREND
from wayfit.audit.strategy.tables import ABSENT, CANNOT_TELL, FOUND, NO_TEST
from wayfit.audit.tasks import Tables
from wayfit.config.schema import Config
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.words.numbers import Row, interval, joined, number, p_text, percent
from wayfit.words.passage import Passage

_WHEN = {TREND: "from first trial to last", REPEATED_START: "at a start already walked for that goal"}
METHODS = (
    "A change in ω within a phase was tested by score tests that allowed θ to change, less their bias in simulated "
    "agents with each participant's parameters and a constant ω. Agents whose ω or θ did change gave the tests' "
    "power and false findings."
)


def passages(tables: Tables, config: Config) -> list[Passage]:
    tests = tables["strategy_tests"]
    tests = tests.assign(
        is_found=tests["verdict"].isin([*FOUND[TREND], *FOUND[REPEATED_START]]),
        misfits=tests["phase"].isin(failed_phases(tables["predictive"])),
    )
    in_order = tests.sort_values("is_found", ascending=False, kind="stable").to_dict("records")
    sentences = [*map(_on_test, in_order), *_on_controls(tables["strategy"], tables["strategy_checks"])]
    return [Passage("strategy", _answer(tests), sentences, METHODS)]


def _answer(tests: pd.DataFrame) -> str:
    found = tests[tests["is_found"] & (tests["p_holm"] < SIGNIFICANCE)]
    if len(trusted := found[~found["misfits"]]):
        test = trusted.iloc[trusted["p"].argmin()]
        return f"Under the hybrid, {test['verdict']} {_WHEN[test['test']]} in phase {test['phase']}."
    if len(found):
        return "The hybrid's ω seems to change within a phase, but the hybrid describes these walks too poorly to say."
    steady = tests.loc[tests["verdict"] == ABSENT[TREND], "phase"]
    if len(steady):
        where = "any phase" if len(steady) == tests["phase"].nunique() else f"phase {joined(steady)}"
        return f"Under the hybrid, ω shows no large trend within {where}."
    return "This study cannot tell whether ω changes within a phase."


def _on_test(test: Row) -> str:
    where = f"In phase {test['phase']}, {_WHEN[test['test']]}"
    if test["verdict"] == NO_TEST:
        return f"{where}, there was no test of a change in ω, as {test['undefined']}."
    estimate = f"change {number(test['change'])}, 95% CI {interval(test['ci_low'], test['ci_high'])}"
    if test["verdict"] == CANNOT_TELL:
        return f"{where}, this design cannot tell whether ω changes ({test['reason']})."
    if not test["is_found"]:
        return f"{where}, ω showed {test['verdict']} ({estimate}, {p_text(test['p'])}; {test['reason']})."
    doubts = {
        "That does not survive correction for the number of tests.": not test["p_holm"] < SIGNIFICANCE,
        "The hybrid fails predictive checks there, so this may be something that it lacks.": test["misfits"],
    }
    evidence = f"{estimate}, {p_text(test['p'])}, corrected {p_text(test['p_holm'])}"
    said = f"{where}, the hybrid's {test['verdict']} ({evidence})."
    return " ".join([said, *(doubt for doubt, applies in doubts.items() if applies)])


def _on_controls(strategy: pd.DataFrame, checks: pd.DataFrame) -> Iterator[str]:
    for phase, part in checks[checks["test"] == TREND].groupby("phase", sort=False):
        share = strategy.loc[strategy["phase"] == phase, "omega"].notna().mean()
        said = f"In phase {phase}, ω was identified in {percent(share)} of trials"
        change = part.set_index("scenario")["change"]
        if change.notna().all():
            said += (
                f", and simulated agents gave a trend of {number(change[SWITCH])} for a switch and "
                f"{number(change[THETA_RISES])} when only θ changed, after subtracting the "
                f"{number(change[CONSTANT])} of constant agents"
            )
        yield f"{said}."
