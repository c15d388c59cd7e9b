"""False findings, coverage and power of the population model, and how often it names the true model.

    python benchmarks/population.py FOLDER               # runs, or carries on, and then summarises
    python benchmarks/population.py FOLDER --minutes 0   # only summarises

Every study is simulated in the design of config.yaml. None of the true populations is of the family that is fitted.
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from wayfit.config.load import load_config
from wayfit.config.statistics import Statistics
from wayfit.models.catalogue import find_model
from wayfit.models.names import PAPER_MODELS
from wayfit.population.analysis import fit_population
from wayfit.population.comparison import compare_populations
from wayfit.population.correlations import correlations_table
from wayfit.population.design import lay_out
from wayfit.population.effects import effects_table
from wayfit.population.evidence import weigh_model
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.design import lay_out_trials
from wayfit.simulation.walk import simulate_walks
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.study.participants import in_long_form
from wayfit.study.read_maze import read_maze

CONFIG = load_config([Path(__file__).parents[1] / "config.yaml"], {})
MAZE = read_maze(CONFIG.data)
HYBRID = find_model("hybrid", CONFIG.method)
PHASES = ("fixed", "random")
Values = dict[str, np.ndarray]
"""Each parameter by phase and person."""
Population = Callable[[np.ndarray, np.ndarray], Values]
"""From eight uniform numbers for each person, and whether they are in the first group."""


def cut(name: str, mean: np.ndarray | float, sd: np.ndarray | float, uniform: np.ndarray) -> np.ndarray:
    low, high = (stats.norm.cdf(bound, mean, sd) for bound in HYBRID.bounds[name])
    return stats.norm.ppf(low + (high - low) * uniform, mean, sd)


def unchanging(u: np.ndarray, first: np.ndarray) -> Values:
    normals = {"alpha": (0.5, 0.2), "lambda": (0.6, 0.2), "omega": (0.6, 0.15), "theta": (7, 2)}
    return {name: cut(name, *normal, u[at]) for at, (name, normal) in enumerate(normals.items())}


def skewed(u: np.ndarray, first: np.ndarray) -> Values:
    lopsided = {
        "omega": stats.beta.ppf(u[2], 3, 1.2),
        "theta": np.minimum(3.5 + stats.gamma.ppf(u[3], 1.5, scale=2), 15),
    }
    return unchanging(u, first) | lopsided


def two_peaks(u: np.ndarray, first: np.ndarray) -> Values:
    omega = cut("omega", np.where(u[4] < 0.5, 0.25, 0.8), 0.08, u[2])
    return unchanging(u, first) | {
        "omega": omega,
        "theta": cut("theta", np.where(u[5] < 0.5, 5, 10), 1, u[3]),
    }


def learning_changes(u: np.ndarray, first: np.ndarray) -> Values:
    alpha = cut("alpha", np.array([[0.25], [0.55]]), 0.2, u[[0, 4]])
    return unchanging(u, first) | {
        "alpha": alpha,
        "lambda": cut("lambda", np.array([[0.45], [0.65]]), 0.2, u[[1, 5]]),
    }


def groups_in_theta(u: np.ndarray, first: np.ndarray) -> Values:
    return unchanging(u, first) | {"theta": cut("theta", np.where(first, 5.5, 8.5), 2, u[3])}


def groups_in_alpha(u: np.ndarray, first: np.ndarray) -> Values:
    return unchanging(u, first) | {"alpha": cut("alpha", np.where(first, 0.3, 0.65), 0.2, u[0])}


def unequal_spreads(u: np.ndarray, first: np.ndarray) -> Values:
    omega = cut("omega", 0.5, np.where(first, 0.22, 0.1), u[2])
    return unchanging(u, first) | {"omega": omega, "theta": cut("theta", 8, np.where(first, 3, 1.4), u[3])}


def default(u: np.ndarray, first: np.ndarray) -> Values:
    """That of config.yaml."""
    simulation, z, omegas, thetas = CONFIG.simulation, stats.norm.ppf(u), [], []
    for at, phase in enumerate(simulation.phases):
        link, omega, theta = (
            phase.omega_theta_correlation,
            phase.parameters["omega"],
            phase.parameters["theta"],
        )
        linked = stats.norm.cdf(link * z[2 + at] + np.sqrt(1 - link**2) * z[4 + at])
        omegas.append(cut("omega", omega.mean, omega.sd, u[2 + at]))
        thetas.append(cut("theta", theta.mean, theta.sd, linked))
    kept = {
        name: cut(name, each.mean, each.sd, u[at])
        for at, (name, each) in enumerate(simulation.parameters.items())
    }
    return kept | {"omega": np.array(omegas), "theta": np.array(thetas)}


def groups_in_turning_back(u: np.ndarray, first: np.ndarray) -> Values:
    """Navigators, whose other weights are 0."""
    z = stats.norm.ppf(u)
    used = {"map": 0.5 + 0.15 * z[0], "model_free": 2.5 + 0.8 * z[1], "habit": 0.3 + 0.2 * z[2]}
    used["turn_back"] = np.where(first, 0.5, 2.5) + 0.4 * z[3]
    return dict.fromkeys(find_model("navigator", CONFIG.method).bounds, 0 * z[0]) | used


class Scenario(NamedTuple):
    population: Population
    people: int
    studies: int
    first_group: int = 0
    """Its size. A study with groups also has a covariate that is related to nothing."""
    true_model: str = ""
    """If given, the models are compared, and no effect is tested."""
    walkers: str = "hybrid"
    fitted: str = "hybrid"


SCENARIOS = {
    **{f"plain {people}": Scenario(unchanging, people, 100) for people in (12, 30, 114)},
    "skewed": Scenario(skewed, 30, 60),
    "two peaks": Scenario(two_peaks, 30, 60),
    **{f"learning changes {people}": Scenario(learning_changes, people, 60) for people in (30, 114)},
    "groups in theta": Scenario(groups_in_theta, 30, 30, 15),
    "groups in alpha": Scenario(groups_in_alpha, 30, 30, 15),
    "unequal spreads": Scenario(unequal_spreads, 30, 60, 8),
    "navigators": Scenario(groups_in_turning_back, 30, 40, 15, walkers="navigator", fitted="navigator"),
    "navigator on hybrids 30": Scenario(unchanging, 30, 40, fitted="navigator"),
    "navigator on hybrids 114": Scenario(unchanging, 114, 20, fitted="navigator"),
    "large": Scenario(unchanging, 1000, 30, 500),
    "large, navigators": Scenario(
        groups_in_turning_back, 1000, 15, 500, walkers="navigator", fitted="navigator"
    ),
    "default": Scenario(default, 114, 60),
    **{f"true {model}": Scenario(default, 114, 20, true_model=model) for model in PAPER_MODELS},
}


def draw_people(scenario: Scenario, first: np.ndarray, uniform: np.ndarray) -> Values:
    values = {
        name: np.broadcast_to(each, (2, len(first)))
        for name, each in scenario.population(uniform, first).items()
    }
    if "omega" not in values:
        return values
    theta, omega = values["theta"], values["omega"]
    return values | {"map_weight": theta * omega, "learned_weight": theta * (1 - omega)}


def run_study(scenario: Scenario, random: np.random.Generator) -> pd.DataFrame:
    names = np.array([f"sim{number:03d}" for number in range(scenario.people)])
    first, seed = np.arange(scenario.people) < scenario.first_group, int(random.integers(2**31))
    values = draw_people(scenario, first, random.random((8, scenario.people)))
    cells = {"participant": np.tile(names, 2), "phase": np.repeat(PHASES, scenario.people)}
    truth = pd.DataFrame(cells | {name: each.ravel() for name, each in values.items()})
    model, method = find_model(scenario.true_model or scenario.walkers, CONFIG.method), CONFIG.method
    trials = lay_out_trials(*MAZE, CONFIG.simulation, list(names), seed)
    trials = replace(trials, goals_known=True)
    seeds = random.integers(2**32, size=scenario.people)
    study = simulate_walks(
        trials, model, by_trial(truth, trials, model), method, seeds, CONFIG.simulation.max_moves
    )
    if scenario.true_model:
        evidence = [weigh_model(study, find_model(name, method), method, seed) for name in PAPER_MODELS]
        return compare_populations(pd.concat(evidence))
    people = pd.DataFrame(
        {"participant": names, "group": np.where(first, "a", "b"), "score": random.normal(size=len(names))}
    )
    settings = Statistics(groups=["group"], covariates=["score"]) if scenario.first_group else Statistics()
    model = find_model(scenario.fitted, method)
    posterior = fit_population(
        study, model, method, lay_out(study, method, in_long_form(people), settings), seed
    )
    return pd.concat(
        [
            effects_table(posterior, {}),
            correlations_table(posterior, CONFIG.audit.link_for_power),
        ]
    )


def true_value(row: pd.Series, groups: dict[str, Values]) -> float:
    """From a very large sample of each group. It is exactly 0 where the effect is absent."""

    def correlation(a: str, p: str, b: str, q: str) -> float:
        pairs = [(each[a][PHASES.index(p)], each[b][PHASES.index(q)]) for each in groups.values()]
        with np.errstate(invalid="ignore"):  # a weight that nobody has correlates with nothing
            return np.mean([np.corrcoef(*pair)[0, 1] for pair in pairs])

    named = row[["parameter", "parameter_a", "parameter_b"]].dropna()
    if not named.isin(list(groups["a"])).all():
        # The navigator has no true weights in hybrids, but nothing about these walkers changes.
        return 0.0 if pd.notna(row["parameter"]) else np.nan
    if pd.notna(row["parameter_a"]):
        a, p, b, q = row[["parameter_a", "phase_a", "parameter_b", "phase_b"]]
        value = (
            correlation(a, p, b, p) - correlation(a, q, b, q)
            if row["kind"] == "link difference"
            else correlation(a, p, b, q)
        )
        return 0.0 if abs(value) < 0.01 else value
    means = np.array([each[row["parameter"]].mean(axis=1) for each in groups.values()])
    on_groups = (
        [1, -1] if "group" in row["factor"] else {"a": [1, 0], "b": [0, 1]}.get(row["within"], [0.5, 0.5])
    )
    on_phases = (
        [1, -1]
        if "phase" in row["factor"]
        else {"fixed": [1, 0], "random": [0, 1]}.get(row["within"], [0.5, 0.5])
    )
    value = 0.0 if row["factor"] == "score" else on_groups @ means @ on_phases
    return value if abs(value) > 0.002 * abs(means.mean()) else 0.0


def judge(name: str, results: pd.DataFrame) -> pd.DataFrame:
    """Each test with its true value, and the kind that it is pooled in."""
    uniform = stats.qmc.Sobol(8, rng=0).random(2**16).T
    groups = {group: draw_people(SCENARIOS[name], np.full(2**16, group == "a"), uniform) for group in "ab"}
    keys = ["kind", "factor", "within", "parameter", "parameter_a", "phase_a", "parameter_b", "phase_b"]
    results = results.reindex(columns=results.columns.union(keys))
    results = results[results["verdict"] != "not a test"]
    tests = results[keys].drop_duplicates()
    tests = results.merge(tests.assign(truth=tests.apply(true_value, axis=1, groups=groups)))
    about = (
        tests["parameter"]
        .fillna(tests["phase_a"].where(tests["kind"] == "link"))
        .fillna(tests["parameter_a"])
    )
    tests = tests.assign(scenario=name, test=tests["factor"].fillna(tests["kind"]), about=about)
    return tests.assign(
        withheld=tests["verdict"] == "withheld",
        found=tests["p"] < SIGNIFICANCE,
        covered=(tests["ci_low"] <= tests["truth"]) & (tests["truth"] <= tests["ci_high"]),
    )


def summarise_tests(tests: pd.DataFrame) -> None:
    def show(title: str, table: pd.DataFrame | pd.Series) -> None:
        print(f"\n{title}\n{(100 * table).round(1).to_string(na_rep='')}")

    given = tests[~tests["withheld"] & tests["truth"].notna()]
    # No interval can reach a stability of exactly 1.
    null, coverable = (
        given[given["truth"] == 0],
        given[(given["test"] != "stability") | (given["truth"] < 0.99)],
    )
    for title, rows, column in (("False findings", null, "found"), ("Coverage", coverable, "covered")):
        show(f"{title}, %", rows.pivot_table(column, "scenario", "test", margins=True, sort=False))
        show(
            f"{title} by parameter or phase, %",
            rows.pivot_table(column, ["test", "about"], "scenario", margins=True),
        )
    show("Verdicts withheld, %", tests.groupby("scenario", sort=False)["withheld"].mean())
    real = tests[(tests["scenario"] == "default") & (tests["truth"] != 0)]
    right = real["verdict"].isin(["higher", "lower", "positive", "negative"]) & (
        real["estimate"] * real["truth"] > 0
    )
    show(
        "Power of the verdicts on the default population, %",
        right.groupby([real["test"], real["about"]]).mean(),
    )
    sizes = tests.groupby("scenario").agg({"study": "nunique", "seconds": "mean"})
    print(f"\nStudies, and CPU seconds for each\n{sizes.round(1)}")


def summarise_models(name: str, results: pd.DataFrame) -> None:
    named = results[
        (results["family"] == "hybrid") & results["best"] & (results["model"] == SCENARIOS[name].true_model)
    ]
    td = results[(results["family"] == "td") & results["best"]]
    if SCENARIOS[name].true_model.startswith("td"):
        named = named.merge(td[["study", "phase", "model"]])
    counts = named["phase"].fillna("both").value_counts().to_dict()
    print(f"{name}: named in {counts} of {results['study'].nunique()} studies")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="gets a file for each study")
    parser.add_argument("--scenarios", nargs="+", choices=list(SCENARIOS), default=list(SCENARIOS))
    parser.add_argument("--seed", type=int, default=2029)
    parser.add_argument("--studies", type=int, default=100, help="at most, for each scenario")
    parser.add_argument("--minutes", type=float, default=120, help="stop after this much CPU time")
    options = parser.parse_args()
    for number in range(options.studies):
        for name in options.scenarios:
            path, started = options.folder / name / f"{options.seed}-{number}.csv", time.process_time()
            if number < SCENARIOS[name].studies and not path.exists() and started < 60 * options.minutes:
                found = run_study(SCENARIOS[name], generator(options.seed, "benchmark", name, number))
                path.parent.mkdir(parents=True, exist_ok=True)
                found.assign(study=number, seconds=time.process_time() - started).to_csv(path, index=False)
    files = {
        name: sorted((options.folder / name).glob(f"{options.seed}-*.csv")) for name in options.scenarios
    }
    results = {
        name: pd.concat(map(pd.read_csv, paths), ignore_index=True) for name, paths in files.items() if paths
    }
    print("All of these studies are simulated.")
    for fitted in ("hybrid", "navigator"):
        names = [
            name for name in results if SCENARIOS[name].fitted == fitted and not SCENARIOS[name].true_model
        ]
        if names:
            print(f"\nFitted with the {fitted}")
            summarise_tests(pd.concat([judge(name, results[name]) for name in names], ignore_index=True))
    for name, table in results.items():
        if SCENARIOS[name].true_model:
            summarise_models(name, table)


if __name__ == "__main__":
    main()
