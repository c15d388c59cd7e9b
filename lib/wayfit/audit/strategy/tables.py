"""Group tests of a change in ω, measured against agents whose ω is constant."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.power import TTestPower

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.strategy.scenarios import (
    CONSTANT,
    LOWER_ON_REPEATS,
    REPEAT_SIZE,
    REPEATED_START,
    SCENARIOS,
    SWITCH,
    SWITCH_SIZE,
    THETA_RISES,
    TREND,
)
from wayfit.audit.tasks import OBSERVED, Pieces, Tables
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.fitted import in_phase_order
from wayfit.stats.guarded import Row, with_holm
from wayfit.words.numbers import percent

CANNOT_TELL, NO_TEST = "this design cannot tell", "no test"
# A test that mostly misses a large change that is there says little when it does find one.
LEAST_POWER_TO_FIND = 0.5
FEWEST_PARTICIPANTS = 6
LEVELLING_STEPS = 50
# For each test: the agents that it should detect, and those that it should not.
DETECTS = {TREND: SWITCH, REPEATED_START: LOWER_ON_REPEATS}
IGNORES = {TREND: [THETA_RISES], REPEATED_START: [THETA_RISES, SWITCH]}
_DIRECTION = {(TREND, SWITCH): 1, (REPEATED_START, LOWER_ON_REPEATS): -1}
FOUND = {TREND: ("ω falls", "ω rises"), REPEATED_START: ("ω is lower", "ω is higher")}
ABSENT = {TREND: "no trend", REPEATED_START: "no difference"}
_SOUGHT = {TREND: f"a switch of {SWITCH_SIZE}", REPEATED_START: f"a drop of {REPEAT_SIZE}"}

_SIZES = {TREND: (-SWITCH_SIZE, SWITCH_SIZE), REPEATED_START: (-REPEAT_SIZE,)}


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    phases = audited.study.phases
    tests, checks = change_tests(in_phase_order(pieces["scores"], phases))
    strategy = pieces["strategy"]
    own = strategy[["participant", "phase", "trial_in_phase", "omega"]].assign(scenario=OBSERVED)
    tracked = pd.concat([own, *pieces.each("tracked")])
    return {
        "strategy": strategy,
        "strategy_parameters": pieces["steady"],
        "strategy_curves": curve_table(in_phase_order(tracked, phases)),
        "strategy_tests": tests,
        "strategy_checks": checks,
    }


def curve_table(tracked: pd.DataFrame) -> pd.DataFrame:
    """Mean ω by trial where it is identified, beside the same agents' true ω.

    Each person's level is replaced by the group's first, or a change in who is identified would look like a trend.
    """
    tracked = tracked.reset_index(drop=True)
    values = tracked.reindex(columns=["omega", "true_omega"]).where(tracked["omega"].notna(), axis=0)
    for _, part in tracked[tracked["omega"].notna()].groupby(["phase", "scenario"]):
        person, trial = (pd.factorize(part[key])[0] for key in ("participant", "trial_in_phase"))
        for name in values:
            values.loc[part.index, name] = _levelled(values.loc[part.index, name].to_numpy(), person, trial)
    cells = values.groupby([tracked[key] for key in ("phase", "scenario", "trial_in_phase")], sort=False)
    table = cells.agg(
        n=("omega", "size"),
        n_identified=("omega", "count"),
        mean=("omega", "mean"),
        sd=("omega", "std"),
        true_omega=("true_omega", "mean"),
    ).reset_index()
    margin = margin_of_mean(table["sd"].to_numpy(), table["n_identified"].to_numpy())
    return table.drop(columns="sd").assign(ci_low=table["mean"] - margin, ci_high=table["mean"] + margin)


def change_tests(scores: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The participants' tests with their verdicts, and the same tests on each kind of agent.

    The constant agents' own row is the method's bias, which every other row has had subtracted.
    """
    tests, checks = [], []
    for (phase, test), part in scores.groupby(["phase", "test"], sort=False):
        bias = part[part["scenario"] == CONSTANT].groupby("participant")["score"].mean()
        own = _corrected(part, OBSERVED, bias)
        keys, result = {"phase": phase, "test": test}, _estimate(own)
        tried = {}
        for scenario in (CONSTANT, *IGNORES[str(test)], DETECTS[str(test)]):
            agents = _corrected(part, scenario, 0 * bias if scenario == CONSTANT else bias)
            chance = _power(agents, result["n"], _DIRECTION.get((str(test), scenario)))
            tried[scenario] = _estimate(agents) | {"chance_significant": chance}
            about = {"scenario": scenario, "agents": SCENARIOS[scenario], "n_agents": len(agents)}
            checks.append(keys | about | tried[scenario])
        power = tried[DETECTS[str(test)]]["chance_significant"]
        tests.append(keys | result | {"power": power} | _verdict(str(test), result, tried, power))
    return with_holm(pd.DataFrame(tests)), pd.DataFrame(checks)


def _levelled(values: np.ndarray, person: np.ndarray, trial: np.ndarray) -> np.ndarray:
    """Less each person's effect in a least-squares fit of person + trial, found by alternating means."""
    level = np.zeros(person.max() + 1)
    for _ in range(LEVELLING_STEPS):
        curve = np.bincount(trial, values - level[person]) / np.bincount(trial)
        level = np.bincount(person, values - curve[trial]) / np.bincount(person)
    return values - (level - level.mean())[person]


def _corrected(scores: pd.DataFrame, scenario: str, bias: pd.Series) -> pd.DataFrame:
    rows = scores[(scores["scenario"] == scenario) & (scores["information"] > 0)]
    return rows.assign(score=rows["score"] - bias.reindex(rows["participant"]).to_numpy()).dropna(
        subset="score"
    )


def _estimate(rows: pd.DataFrame) -> Row:
    """A t-test of the scores with participants as the units, on the scale of ω."""
    people = rows.groupby("participant")[["score", "information"]].mean()
    row = {"n": len(people)} | dict.fromkeys(["change", "ci_low", "ci_high", "p"], np.nan)
    if len(people) < FEWEST_PARTICIPANTS:
        return row
    test, information = stats.ttest_1samp(people["score"], 0), people["information"].mean()
    low, high = np.divide(test.confidence_interval(), information)
    return row | {
        "change": people["score"].mean() / information,
        "ci_low": low,
        "ci_high": high,
        "p": test.pvalue,
    }


def _power(rows: pd.DataFrame, n: int, direction: int | None) -> float:
    """The chance that n such agents give p < .05, in this direction if any."""
    if min(n, len(rows)) < FEWEST_PARTICIPANTS:
        return np.nan
    sizes = rows["score"].mean() / rows["score"].std() * np.array(direction or [1, -1])
    # SciPy's far tail is NaN where it is all but 0.
    return float(np.nansum(TTestPower().power(sizes, n, SIGNIFICANCE / 2, alternative="larger")))


def _verdict(test: str, result: Row, tried: dict[str, Row], power: float) -> Row:
    if result["n"] < FEWEST_PARTICIPANTS:
        needs = "both new and repeated starts" if test == REPEATED_START else "several trials"
        undefined = (
            f"it needs {FEWEST_PARTICIPANTS} participants with {needs} that bear on ω, and has {result['n']}"
        )
        return {"verdict": NO_TEST, "reason": "", "undefined": undefined}
    verdict, reason = FOUND[test][int(result["change"] > 0)], ""
    of_power = (
        "too few agents gave a test" if np.isnan(power) else f"power {percent(power)} for {_SOUGHT[test]}"
    )
    if not power >= LEAST_POWER_TO_FIND:
        verdict, reason = CANNOT_TELL, of_power
    elif not result["p"] < SIGNIFICANCE:
        verdict, reason = ABSENT[test] if power >= POWER else CANNOT_TELL, of_power
        # A few agents can promise more power than the participants' own scatter leaves.
        if any(result["ci_low"] <= at <= result["ci_high"] for at in _SIZES[test]):
            verdict, reason = CANNOT_TELL, f"the interval allows {_SOUGHT[test]}"
    else:
        # A change that fools the test in one direction would, reversed, fool it in the other.
        least = min(abs(result["ci_low"]), abs(result["ci_high"]))
        for scenario in IGNORES[test]:
            if tried[scenario]["p"] < SIGNIFICANCE and abs(tried[scenario]["change"]) >= least:
                verdict, reason = CANNOT_TELL, f"agents give as much when {SCENARIOS[scenario]}"
    return {"verdict": verdict, "reason": reason, "undefined": ""}
