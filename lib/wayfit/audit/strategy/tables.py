"""Group tests of a change in ω, measured against agents whose ω is constant."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from wayfit.audit.correlation.verdicts import CANNOT_TELL
from wayfit.audit.strategy.scenarios import (
    CONSTANT,
    LOWER_ON_REPEATS,
    OBSERVED,
    REPEAT_SIZE,
    REPEATED_START,
    SCENARIOS,
    SWITCH,
    SWITCH_SIZE,
    THETA_RISES,
    TREND,
)
from wayfit.audit.tasks import Pieces, Tables
from wayfit.stats.comparison import margin_of_mean
from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.fitted import in_phase_order
from wayfit.stats.guarded import Row
from wayfit.stats.wording import listed, p_text

FEWEST_PARTICIPANTS = 6
LEVELLING_STEPS = 50
# For each test: the agents that it should detect, and those that it should not.
DETECTS = {TREND: SWITCH, REPEATED_START: LOWER_ON_REPEATS}
IGNORES = {TREND: [THETA_RISES], REPEATED_START: [THETA_RISES, SWITCH]}
_DIRECTION = {(TREND, SWITCH): 1, (REPEATED_START, LOWER_ON_REPEATS): -1}
_FOUND = {TREND: ("ω falls", "ω rises"), REPEATED_START: ("ω is lower", "ω is higher")}
_ABSENT = {TREND: "no trend", REPEATED_START: "no difference"}
_SOUGHT = {TREND: f"a switch of {SWITCH_SIZE}", REPEATED_START: f"a drop of {REPEAT_SIZE}"}

_SIZES = {TREND: (-SWITCH_SIZE, SWITCH_SIZE), REPEATED_START: (-REPEAT_SIZE,)}


def strategy_tables(pieces: Pieces, phases: Sequence[str]) -> Tables:
    """From what `strategy_tasks` gave."""
    tests, checks = change_tests(in_phase_order(pieces["scores"], phases))
    strategy = pieces["strategy"]
    own = strategy[["participant", "phase", "trial_in_phase", "omega"]].assign(scenario=OBSERVED)
    tracked = pd.concat([own, pieces.get("tracked")])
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
    return pd.DataFrame(tests), pd.DataFrame(checks)


def strategy_sentence(strategy: pd.DataFrame, tests: pd.DataFrame, checks: pd.DataFrame) -> str:
    said = []
    for test in tests[tests["test"] == TREND].to_dict("records"):
        phase = test["phase"]
        share = strategy.loc[strategy["phase"] == phase, "omega"].notna().mean()
        said.append(
            f"In phase {phase}, ω is identified in {share:.0%} of trials. From first trial to last: {_told(test)}."
        )
        tried = checks[(checks["phase"] == phase) & (checks["test"] == TREND)].set_index("scenario")["change"]
        if not test["undefined"] and tried.notna().all():
            said.append(
                f"Simulated agents give {_signed(tried[SWITCH])} for a switch and {_signed(tried[THETA_RISES])} "
                f"when only θ changes, after subtracting the {_signed(tried[CONSTANT])} of constant agents."
            )
    return " ".join(said)


def repeated_start_sentence(tests: pd.DataFrame) -> str:
    rows = tests[tests["test"] == REPEATED_START].to_dict("records")
    return " ".join(
        f"From a start already walked for that goal, in phase {test['phase']}: {_told(test)}."
        for test in rows
    )


def misfit_caveat(tests: pd.DataFrame, test: str, predictive: pd.DataFrame) -> str:
    """A warning where a change was found in a phase that the hybrid describes poorly."""
    missed = predictive.loc[(predictive["model"] == "hybrid") & predictive["misses"], "phase"]
    doubtful = tests.loc[tests["verdict"].isin(_FOUND[test]) & tests["phase"].isin(missed), "phase"]
    if doubtful.empty:
        return ""
    return (
        f" The hybrid fails predictive checks in {listed(doubtful)}, so this may be something that it lacks."
    )


def _levelled(values: np.ndarray, person: np.ndarray, trial: np.ndarray) -> np.ndarray:
    """Less each person's effect in a least-squares fit of person + trial, found by alternating means."""
    level = np.zeros(person.max() + 1)
    for _ in range(LEVELLING_STEPS):
        curve = np.bincount(trial, values - level[person]) / np.bincount(trial)
        level = np.bincount(person, values - curve[trial]) / np.bincount(person)
    return values - (level - level.mean())[person]


def _told(test: dict) -> str:
    if test["undefined"]:
        return f"no test, as {test['undefined']}"
    interval = f"{_signed(test['ci_low'])} to {_signed(test['ci_high'])}"
    why = f"; {test['reason']}" if test["reason"] else ""
    return f"{test['verdict']} (change {_signed(test['change'])}, 95% interval {interval}, {p_text(test['p'])}{why})"


def _signed(value: float) -> str:
    return f"{round(value, 2) + 0:+.2f}".replace("-", "−")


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
    """The chance that n such agents give p < .05, by the noncentral t distribution, in this direction if any."""
    if min(n, len(rows)) < FEWEST_PARTICIPANTS:
        return np.nan
    shift, critical = rows["score"].mean() / rows["score"].std() * np.sqrt(n), stats.t.isf(0.025, n - 1)
    return float(np.nansum(stats.nct.sf(critical, n - 1, shift * np.array(direction or [1, -1]))))


def _verdict(test: str, result: Row, tried: dict[str, Row], power: float) -> Row:
    if result["n"] < FEWEST_PARTICIPANTS:
        needs = "both new and repeated starts" if test == REPEATED_START else "several trials"
        undefined = (
            f"it needs {FEWEST_PARTICIPANTS} participants with {needs} that bear on ω, and has {result['n']}"
        )
        return {"verdict": "no test", "reason": "", "undefined": undefined}
    verdict, reason = _FOUND[test][int(result["change"] > 0)], ""
    if not result["p"] < SIGNIFICANCE:
        verdict = _ABSENT[test] if power >= POWER else CANNOT_TELL
        reason = "" if np.isnan(power) else f"power {power:.0%} for {_SOUGHT[test]}"
        # A few agents can promise more power than the participants' own scatter leaves.
        if verdict != CANNOT_TELL and any(result["ci_low"] <= at <= result["ci_high"] for at in _SIZES[test]):
            verdict, reason = CANNOT_TELL, f"the interval allows {_SOUGHT[test]}"
    else:
        # A change that fools the test in one direction would, reversed, fool it in the other.
        least = min(abs(result["ci_low"]), abs(result["ci_high"]))
        for scenario in IGNORES[test]:
            if tried[scenario]["p"] < SIGNIFICANCE and abs(tried[scenario]["change"]) >= least:
                verdict, reason = CANNOT_TELL, f"agents give as much when {SCENARIOS[scenario]}"
    return {"verdict": verdict, "reason": reason, "undefined": ""}
