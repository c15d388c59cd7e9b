"""How often the tests of a change in ω find one in fresh simulated studies, whose agents' ω never changes.

Usage: python benchmarks/strategy.py [STUDIES [CONSTANT_AGENTS_PER_PARTICIPANT]]
Each study is a new cohort from config.yaml, with its own fits and its own constant agents.
"""

import sys
from pathlib import Path

import pandas as pd

from wayfit.audit.fitted_study import FittedStudy
from wayfit.audit.rewalk import untile_table
from wayfit.audit.strategy.agents import simulate_scenario
from wayfit.audit.strategy.omega import change_scores, fit_steady
from wayfit.audit.strategy.scenarios import CONSTANT, OBSERVED
from wayfit.audit.strategy.tables import change_tests
from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read_maze import read_maze


def try_study(config: Config, seed: int, copies: int) -> pd.DataFrame:
    assert config.data and config.simulation
    study = simulate_cohort(*read_maze(config.data), config.simulation, config.method, seed).study
    fitted = FittedStudy(
        study, pd.DataFrame(), config.method, "td_lambda", seed=seed, max_moves=config.simulation.max_moves
    )
    hybrid = fitted.models["hybrid"]
    steady = fit_steady(study, hybrid, config.method)
    assert steady
    agents = fit_steady(simulate_scenario(fitted, steady, CONSTANT, range(copies))[0], hybrid, config.method)
    assert agents
    scores = [
        change_scores(steady).assign(scenario=OBSERVED),
        untile_table(change_scores(agents)).assign(scenario=CONSTANT),
    ]
    return change_tests(pd.concat(scores))[0]


def main(studies: int = 100, copies: int = 10) -> None:
    config, results = load_config([Path(__file__).parents[1] / "config.yaml"], {}), []
    for number in range(1, studies + 1):
        results.append(try_study(config, 1000 + number, copies))
        if number % 10 == 0 or number == studies:
            tests = (
                pd.concat(results).assign(found=lambda table: table["p"] < 0.05).groupby(["phase", "test"])
            )
            table = tests.agg(
                studies=("p", "count"),
                false_findings=("found", "sum"),
                mean_change=("change", "mean"),
                sd_change=("change", "std"),
            )
            print(table.round(3), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
