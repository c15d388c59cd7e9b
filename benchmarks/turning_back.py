"""Do groups that differ only in turning back differ in the map's weight? python -m benchmarks.turning_back"""

import argparse

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.evidence import LEARNER, METHOD, MOST_MOVES, PHASES, walled_maze
from wayfit.config.simulation import Simulation
from wayfit.config.statistics import Statistics
from wayfit.models.catalogue import find_model
from wayfit.population.analysis import fit_population
from wayfit.population.design import lay_out
from wayfit.population.effects import effects_table
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.participants import in_long_form

PARAMETERS = LEARNER | {"lambda": (0.6, 0.2), "omega": (0.55, 0.15), "kappa": (0.0, 0.3)}
GROUPS = {"forward": {"shift": {"kappa": 2.5}}, "plain": {}}


def group_effects(participants: int, seed: int) -> pd.DataFrame:
    """The population model's differences between the groups, over both phases, in the navigator's weights."""
    settings = Simulation(
        participants=participants,
        model="hybrid_forward",
        parameters={name: {"mean": mean, "sd": sd} for name, (mean, sd) in PARAMETERS.items()},
        phases=PHASES,
        groups=GROUPS,
        max_moves=MOST_MOVES,
    )
    cohort = simulate_cohort(*walled_maze(), settings, METHOD, seed)
    design = lay_out(cohort.study, METHOD, in_long_form(cohort.participants), Statistics(groups=["group"]))
    posterior = fit_population(cohort.study, find_model("navigator", METHOD), METHOD, design, seed)
    effects = effects_table(posterior, {})
    return effects[(effects["factor"] == "group") & (effects["within"].fillna("") == "")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=20)
    parser.add_argument("--participants", type=int, default=30)
    parser.add_argument("--seed", type=int, default=70_000)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.studies)
    effects = pd.concat(group_effects(arguments.participants, seed) for seed in seeds)
    by_weight = effects.assign(significant=effects["p"] < 0.05).groupby("parameter", sort=False)
    print(
        by_weight.agg(studies=("p", "count"), mean=("estimate", "mean"), significant=("significant", "sum"))
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
