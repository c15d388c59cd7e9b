"""How often the tests of a change in ω find one in fresh simulated studies, whose agents' ω never changes.

Usage: python benchmarks/strategy.py [STUDIES [EFFORT]]
Each study is a new cohort from config.yaml, which is fitted and checked as the audit would.
"""

import sys
from pathlib import Path

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.strategy.simulate import tasks
from wayfit.audit.strategy.tables import FOUND, change_tests
from wayfit.audit.tasks import run_tasks
from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.fitting.study import fit_chain
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read_maze import read_maze


def try_study(config: Config, seed: int, effort: float) -> pd.DataFrame:
    assert config.data and config.simulation
    study = simulate_cohort(*read_maze(config.data), config.simulation, config.method, seed).study
    audited = AuditedStudy(fit_chain(study, config.method), seed, effort, config.simulation)
    tests = change_tests(run_tasks(tasks(audited))["scores"])[0]
    claims = [*FOUND["trend"], *FOUND["repeated_start"]]
    return tests.assign(significant=tests["p"] < 0.05, claimed=tests["verdict"].isin(claims))


def main(studies: int = 100, effort: float = 1.0) -> None:
    config, results = load_config([Path(__file__).parents[1] / "config.yaml"]), []
    for number in range(1, studies + 1):
        results.append(try_study(config, 1000 + number, effort))
        if number % 10 == 0 or number == studies:
            table = (
                pd.concat(results)
                .groupby(["phase", "test"])
                .agg(
                    studies=("p", "count"),
                    significant=("significant", "sum"),
                    claimed=("claimed", "sum"),
                    mean_change=("change", "mean"),
                    mean_power=("power", "mean"),
                )
            )
            print(table.round(3), flush=True)


if __name__ == "__main__":
    main(*(kind(text) for kind, text in zip((int, float), sys.argv[1:], strict=False)))
