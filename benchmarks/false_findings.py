"""How often the tests on groups, covariates and learning find something in simulated studies that have nothing.

Usage: python benchmarks/false_findings.py [STUDIES]
"""

import sys
from collections.abc import Callable
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pingouin
from scipy import signal, special, stats

from wayfit.config.load import load_config
from wayfit.fitting.study import fit_chain
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import simulate_cohort
from wayfit.stats.changes import FELL, ROSE
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.fitted import TESTED, hybrid_measures
from wayfit.stats.learning import change_tests, group_tests, participant_lines
from wayfit.stats.trials import measure_walks
from wayfit.stats.welch import robust_slope_p, welch_anova, welch_test
from wayfit.study.read_maze import read_maze
from wayfit.study.study import Study

SEED, TRIALS = 2022, 12
CONFIG = load_config([Path(__file__).parents[1] / "config.yaml"])
Draw = Callable[[np.random.Generator, np.ndarray], np.ndarray]
"""From each participant's group, numbered from 0, to their values."""


def agents(**changes: Any) -> Study:
    """In the default maze."""
    assert CONFIG.data and CONFIG.simulation
    simulation = type(CONFIG.simulation)(**CONFIG.simulation.model_dump() | changes)
    return simulate_cohort(*read_maze(CONFIG.data), simulation, CONFIG.method, SEED).study


def sampled(pool: np.ndarray) -> Draw:
    return lambda rng, group: pool[rng.choice(len(pool), len(group), replace=False)]


def measures(spreads: list[float], *, skewed: bool = False, phases: int = 2) -> Draw:
    """Participants by phases by measures, with a mean of 0. Later phases vary more, which breaks sphericity."""

    def draw(rng: np.random.Generator, group: np.ndarray) -> np.ndarray:
        values = rng.normal(size=(len(group), phases, len(TESTED))).cumsum(axis=1) / np.sqrt(phases)
        if skewed:
            values = np.exp(values) - np.exp(np.arange(1, phases + 1) / phases / 2)[:, None]
        return values * np.array(spreads)[group, None, None]

    return draw


def separate_fits() -> Draw:
    study = agents(participants=600)
    table = hybrid_measures(fit_chain(study, CONFIG.method).fits, measure_walks(study)[0])
    wide = table.pivot(index="participant", columns="phase", values=list(TESTED)).dropna()
    return sampled(wide.to_numpy().reshape(len(wide), len(TESTED), -1).transpose(0, 2, 1))


def survive_holm(p: np.ndarray) -> np.ndarray:
    return pingouin.multicomp(p.ravel(), method="holm")[1].reshape(p.shape) < SIGNIFICANCE


def try_groups(values: np.ndarray, group: np.ndarray) -> dict[str, Any]:
    names, by_measure = np.unique(group), values.transpose(2, 0, 1)
    anova = np.array([[row["p_welch"] for row in welch_anova(each, group)] for each in by_measure])
    pairs = np.array(
        [
            welch_test(cell[group == a], cell[group == b])["p"]
            for cell in values.reshape(len(group), -1).T
            for a, b in combinations(names, 2)
        ]
    )
    classical = stats.f_oneway(*(values[group == name].mean(axis=1) for name in names)).pvalue
    return {
        "equal-variance ANOVA": np.mean(classical < SIGNIFICANCE),
        "group": np.mean(anova[:, 0] < SIGNIFICANCE),
        "group × phase": np.mean(anova[:, 2] < SIGNIFICANCE),
        "pairs": np.mean(pairs < SIGNIFICANCE),
        "any claim": survive_holm(anova)[:, [0, 2]].any() or survive_holm(pairs).any(),
    }


def try_covariate(values: np.ndarray, group: np.ndarray) -> dict[str, Any]:
    """The score is the group's number, with noise, so a wider group makes the spread follow the score."""
    score, cells = group + generator(SEED, "score").uniform(size=len(group)), values.reshape(len(group), -1).T
    plain = np.array([stats.pearsonr(score, cell).pvalue for cell in cells])
    p = np.array([robust_slope_p(score, cell) for cell in cells])
    rates = {"Pearson's test": np.mean(plain < SIGNIFICANCE), "robust test": np.mean(p < SIGNIFICANCE)}
    return rates | {"any claim": survive_holm(p).any()}


def efficiencies(level: float = 0, memory: float = 0, trends: float = 0, ends: str = "") -> Draw:
    """Participants by trials. People differ in level and trend, but the average trend is flat."""

    def draw(rng: np.random.Generator, group: np.ndarray) -> np.ndarray:
        ability = rng.normal(size=(len(group), 1))
        noise = signal.lfilter([1], [1, -memory], rng.normal(size=(len(group), 3 * TRIALS)))[:, -TRIALS:]
        trend = trends * np.where(group == 0, 2, 1)[:, None] * rng.normal(size=ability.shape)
        values = np.clip(0.5 + 0.2 * (level + ability + noise + trend * np.linspace(-1, 1, TRIALS)), 0, 1)
        if ends == "the worst leave":
            values[np.arange(TRIALS) > 2 + TRIALS * special.ndtr(ability)] = np.nan
        if ends == "at a criterion":
            twice_good = np.pad((values[:, 1:] > 0.7) & (values[:, :-1] > 0.7), ((0, 0), (2, 0)))[:, :-1]
            values[twice_good.cumsum(axis=1) > 0] = np.nan
        return values

    return draw


def planners() -> Draw:
    phases = [{"name": "all", "trials": TRIALS}]
    study = agents(
        participants=5000, model="model_based", phases=phases, parameters={"theta": {"mean": 7, "sd": 2}}
    )
    return sampled(measure_walks(study)[1]["efficiency"].to_numpy().reshape(-1, TRIALS))


def try_learning(values: np.ndarray, group: np.ndarray) -> dict[str, Any]:
    who, trial = np.nonzero(~np.isnan(values))
    trials = pd.DataFrame(
        {"participant": who, "phase": "all", "in_study": trial + 1, "efficiency": values[who, trial]}
    )
    lines = participant_lines(trials)
    groups = group_tests(lines, {"group": pd.Series(group)})
    return {
        "change": change_tests(lines)["verdict"].item() in (ROSE, FELL),
        "groups' means": groups["p"][0] < SIGNIFICANCE,
        "groups' changes": groups["p"][1] < SIGNIFICANCE,
        "any claim on groups": (groups["p_holm"] < SIGNIFICANCE).any(),
    }


def report(attempt: Callable, scenarios: dict[str, tuple[list[int], Draw]], studies: int) -> None:
    rates = {}
    for name, (sizes, draw) in scenarios.items():
        rng, group = generator(SEED, name), np.repeat(np.arange(len(sizes)), sizes)
        rates[f"{name} {sizes}"] = pd.DataFrame(
            attempt(draw(rng, group), group) for _ in range(studies)
        ).mean()
    print((100 * pd.DataFrame(rates).T).round(1).to_string(), end="\n\n", flush=True)


def main(studies: int = 1000) -> None:
    fitted = {"separate fits to the default agents": ([15, 45], separate_fits())}
    unequal = {"the small group has twice the SD": ([15, 45], measures([2, 1]))}
    skewed = {"skewed": ([15, 45], measures([1, 1], skewed=True))}
    groups = {
        "normal": ([30, 30], measures([1, 1])),
        **unequal,
        "the same in a small study": ([5, 10], measures([2, 1])),
        "unequal SDs over four phases": ([8, 12, 40], measures([3, 2, 1], phases=4)),
        **skewed,
        "skewed, with twice the SD": ([15, 45], measures([2, 1], skewed=True)),
        **fitted,
    }
    learning = {
        "independent trials": ([15, 15], efficiencies()),
        "a small study": ([4, 4], efficiencies()),
        "runs of good trials, and unequal trends": ([10, 30], efficiencies(memory=0.7, trends=1)),
        "most trials at the ceiling": ([10, 30], efficiencies(level=3)),
        "the worst leave early": ([15, 15], efficiencies(ends="the worst leave")),
        "agents that plan and never learn": ([10, 30], planners()),
        "each stops after two good trials": ([15, 15], efficiencies(ends="at a criterion")),
    }
    report(try_groups, groups, studies)
    report(try_covariate, fitted | unequal | skewed, studies)
    report(try_learning, learning, studies)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
