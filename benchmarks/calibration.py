"""False findings and power of the calibrated tests of r(ω, θ), on fresh simulated studies.

    python benchmarks/calibration.py calibration.csv             # runs, or carries on, and then summarises
    python benchmarks/calibration.py calibration.csv --minutes 0 # only summarises

Each study is config.yaml's, with its own seed and a known true correlation in each phase. Its truth comes
from truncated normal distributions, which are not the family that the audit fits.
"""

import argparse
import time
from pathlib import Path

import pandas as pd
from scipy.stats import binomtest

from wayfit.audit.correlation.calibration import calibrate
from wayfit.audit.correlation.linked_cohorts import LINKS, refit_cohorts
from wayfit.audit.estimates.hierarchical import fit_hierarchy
from wayfit.audit.fitted_study import FittedStudy
from wayfit.config.load import load_config
from wayfit.config.schema import Config
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import simulate_cohort
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.study.read_maze import read_maze

# The true correlation in Fixed and in Random. A phase's null holds at 0, and the difference's where they agree.
SCENARIOS = {"unlinked": (0.0, 0.0), "common": (0.4, 0.4), "opposite": (0.4, -0.4), "one": (0.0, -0.4)}


def run_study(config: Config, scenario: str, number: int, options: argparse.Namespace) -> pd.DataFrame:
    assert config.simulation and config.data
    fixed, random = (
        phase.model_copy(update={"omega_theta_correlation": link})
        for phase, link in zip(config.simulation.phases, SCENARIOS[scenario], strict=True)
    )
    phases = [fixed, random.model_copy(update={"trials": options.random_trials})]
    simulation = config.simulation.model_copy(update={"phases": phases, "participants": options.participants})
    seed, method = int(generator(config.seed, "calibration", scenario, number).integers(2**31)), config.method
    study = simulate_cohort(*read_maze(config.data), simulation, method, seed).study
    model = find_model("hybrid", method)
    fits = fit_models(study, method, [model])
    populations = fit_hierarchy(study, model, fits, method, generator(seed, "hierarchy"), LINKS).populations
    fitted = FittedStudy(study, fits, method, "td_lambda", (), seed, options.effort, simulation.max_moves)
    refits = refit_cohorts(fitted, populations)
    result = calibrate(fits, refits, seed=seed, link_for_power=0.4)
    tests = pd.concat(
        [
            result.correlation.rename(columns={"phase": "test", "r": "observed"}),
            result.differences.rename(columns={"difference": "observed"}).assign(test="difference"),
        ],
        ignore_index=True,
    )
    # `power` is that of the weaker direction, so for a linked phase take the one at its own link.
    stated = result.response.set_index(["phase", "link"])["power"]
    for phase in phases:
        if link := phase.omega_theta_correlation:
            tests.loc[tests["test"] == phase.name, "power"] = stated.get((phase.name, link), float("nan"))
    columns = ["test", "observed", "p_naive", "p_calibrated", "power", "null_mean", "null_low", "null_high"]
    return tests[[*columns, "misfit"]].assign(scenario=scenario, study=number)


def summarise(results: pd.DataFrame) -> pd.DataFrame:
    """`z` is the observed value's distance from the null's mean, in SDs of the null."""
    rows = []
    for (scenario, test), part in results.groupby(["scenario", "test"], sort=False):
        fixed, random = SCENARIOS[str(scenario)]
        found = int((part["p_calibrated"] < SIGNIFICANCE).sum())
        low, high = binomtest(found, len(part)).proportion_ci()
        z = (part["observed"] - part["null_mean"]) / ((part["null_high"] - part["null_low"]) / 3.92)
        rows.append(
            {"scenario": scenario, "test": test, "studies": len(part)}
            | {"null": {"fixed": fixed, "random": random}.get(str(test), fixed - random) == 0}
            | {"naive": (part["p_naive"] < SIGNIFICANCE).mean(), "calibrated": found / len(part)}
            | {"low": low, "high": high, "stated_power": part["power"].mean()}
            | {"z_mean": z.mean(), "z_sd": z.std()}
        )
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path, help="a CSV file, extended after each study")
    parser.add_argument("--scenarios", nargs="+", choices=list(SCENARIOS), default=list(SCENARIOS))
    parser.add_argument("--studies", type=int, default=100, help="for each scenario")
    parser.add_argument("--participants", type=int, default=114)
    parser.add_argument("--random-trials", type=int, default=72)
    parser.add_argument("--effort", type=float, default=0.04, help="as audit.effort")
    parser.add_argument("--minutes", type=float, default=45, help="stop after this much CPU time")
    options = parser.parse_args()
    config = load_config([Path(__file__).parents[1] / "config.yaml"], {})
    done = set()
    if options.results.exists():
        done = set(pd.read_csv(options.results)[["scenario", "study"]].itertuples(index=False, name=None))
    for scenario in options.scenarios:
        for number in range(options.studies):
            if (scenario, number) not in done and time.process_time() < 60 * options.minutes:
                tests = run_study(config, scenario, number, options)
                tests.to_csv(options.results, mode="a", header=not options.results.exists(), index=False)
    print(summarise(pd.read_csv(options.results)).round(3).to_string(index=False))
    print(f"Simulated studies. {time.process_time() / 60:.1f} CPU minutes in this run.")


if __name__ == "__main__":
    main()
