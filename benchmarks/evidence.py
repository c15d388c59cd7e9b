"""How often is a strategy found in simulated studies with and without it? python -m benchmarks.evidence

Each study's verdicts are appended to `--save`, and a second run takes up where the first stopped.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from wayfit.audit.evidence.forms import TESTED
from wayfit.audit.evidence.losses import split_phases, strategy_losses
from wayfit.audit.evidence.verdicts import USED, judge_strategies
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.pooled import fit_pooled
from wayfit.models.catalogue import find_model
from wayfit.models.model import Feature, Model
from wayfit.models.strategies.mix import FEATURES
from wayfit.running.seeds import generator
from wayfit.simulation.cohort import by_trial
from wayfit.simulation.design import lay_out_trials
from wayfit.simulation.population import draw_truth
from wayfit.simulation.walk import simulate_walks
from wayfit.study.maze import Maze
from wayfit.study.read_maze import read_maze
from wayfit.study.study import Study

METHOD = Method()
# In the paper's 6 x 6 grid, walls between these rooms put a detour before each goal.
WALLS = [(3, 4), (9, 10), (10, 16), (11, 17), (17, 18), (23, 24), (22, 23), (26, 32), (27, 33), (28, 34)]
WALLS += [(14, 20), (15, 21), (8, 9), (20, 21)]
GOALS = {"apple": "4", "banana": "24", "watermelon": "33"}
PHASES = [
    {"name": "fixed", "trials": 9, "starts": ["13"], "order": "listed"},
    {"name": "random", "trials": 72},
]
MOST_MOVES = 100
MOST_FALSE, FEWEST_FOUND = 0.1, 0.9


def few_visits(agent, move, option):
    return -min(agent.notes[option.to], 5)


def count_visits(agent, move):
    if move.step == 0:
        agent.notes[:] = 0
    agent.notes[move.room] += 1


def times_taken(agent, move, option):
    return min(agent.notes[option.cell], 9) ** 0.5


def count_doors(agent, move):
    agent.notes[move.cell] += 1


def at_the_door(agent, move, option):
    return option.distance == 0


# Written apart from the strategies that are fitted, so that the test has no exact copy of these walkers.
FEW_VISITS = Feature(few_visits, arrive=count_visits, notes=lambda sizes: sizes.rooms)
TIMES_TAKEN = Feature(times_taken, count_doors, notes=lambda sizes: sizes.cells)
ANY = (-20.0, 20.0)


class Kind(NamedTuple):
    model: Callable[[], Model]
    parameters: dict[str, tuple[float, float]]
    """Each one's mean and SD."""
    has: tuple[str, ...]


def built_in(name: str) -> Callable[[], Model]:
    return lambda: find_model(name, METHOD)


def only(name: str, feature: Feature) -> Callable[[], Model]:
    return lambda: Model().with_bias(name, feature, ANY)


LEARNER = {"alpha": (0.5, 0.2), "theta": (7.0, 2.0)}
KINDS = {
    "novelty": Kind(only("novelty", FEW_VISITS), {"novelty": (1.5, 0.5)}, ()),
    "habit": Kind(only("habit", TIMES_TAKEN), {"habit": (0.6, 0.2)}, ()),
    "SARSA": Kind(built_in("td_lambda"), LEARNER | {"lambda": (0.6, 0.2)}, ("model_free",)),
    "Q-learning": Kind(built_in("q_learning"), LEARNER | {"gamma": (0.8, 0.1)}, ("model_free",)),
    "beeline": Kind(only("beeline", FEATURES["beeline"]), {"beeline": (1.5, 0.5)}, ()),
    "map": Kind(built_in("model_based"), {"theta": (7.0, 2.0)}, ("map",)),
    "map with habit": Kind(
        lambda: find_model("model_based", METHOD).with_bias("habit", TIMES_TAKEN, ANY),
        {"theta": (7.0, 2.0), "habit": (0.6, 0.2)},
        ("map",),
    ),
    "hybrid": Kind(
        built_in("hybrid"), LEARNER | {"lambda": (0.6, 0.2), "omega": (0.55, 0.15)}, ("map", "model_free")
    ),
    "novelty, sees the goal next door": Kind(
        lambda: only("novelty", FEW_VISITS)().with_bias("sight", Feature(at_the_door), ANY),
        {"novelty": (1.5, 0.5), "sight": (3.0, 1.0)},
        (),
    ),
}


def walled_maze() -> tuple[Maze, pd.DataFrame]:
    grid, goals = read_maze(Data(grid={"rows": 6, "cols": 6}, goals=GOALS))
    ends = np.sort(grid.rooms.astype(int).to_numpy()[[grid.door_from, grid.door_to]], axis=0)
    is_open = np.array([tuple(pair) not in WALLS for pair in ends.T.tolist()])
    doors = {"door_from": grid.door_from[is_open], "door_to": grid.door_to[is_open]}
    return replace(grid, **doors, is_open=grid.is_open[:, is_open]), goals


def simulate(kind: Kind, participants: int, seed: int) -> Study:
    normals = {name: {"mean": mean, "sd": sd} for name, (mean, sd) in kind.parameters.items()}
    settings = Simulation(participants=participants, parameters=normals, phases=PHASES, max_moves=MOST_MOVES)
    model, names = kind.model(), [f"agent{number}" for number in range(participants)]
    design = replace(lay_out_trials(*walled_maze(), settings, names, seed), goals_known=True)
    truth = by_trial(draw_truth(settings, model, names, seed), design, model)
    seeds = generator(seed, "choices").integers(2**32, size=participants)
    return simulate_walks(design, model, truth, METHOD, seeds, MOST_MOVES)


def evidence(study: Study) -> pd.DataFrame:
    """As in audit/strategy_evidence.csv."""
    tables = []
    for split in split_phases(study, METHOD):
        full = fit_pooled(split.training, np.ones(len(split.strategies), bool))
        tables.append(judge_strategies(strategy_losses(split, full), TESTED).assign(phase=split.phase))
    return pd.concat(tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=40, help="of each kind")
    parser.add_argument("--participants", type=int, default=30)
    parser.add_argument("--kinds", nargs="+", default=list(KINDS), choices=KINDS)
    parser.add_argument("--seed", type=int, default=20_000)
    parser.add_argument("--save", type=Path, default=Path("results/evidence-benchmark.csv"))
    arguments = parser.parse_args()
    saved, keys = arguments.save, ["kind", "participants", "seed"]
    done = set(pd.read_csv(saved)[keys].itertuples(index=False, name=None)) if saved.exists() else set()
    wanted = [
        (kind, arguments.participants, arguments.seed + 1000 * list(KINDS).index(kind) + number)
        for number in range(arguments.studies)
        for kind in arguments.kinds
    ]
    for kind, participants, seed in (study for study in wanted if study not in done):
        table = evidence(simulate(KINDS[kind], participants, seed))
        table = table.assign(kind=kind, participants=participants, seed=seed)
        table.to_csv(saved, mode="a", header=not saved.exists(), index=False)

    results = pd.DataFrame(wanted, columns=keys).merge(pd.read_csv(saved))
    found = results.assign(used=results["verdict"] == USED).pivot_table(
        "used", ["kind", "phase"], "strategy", sort=False
    )
    print(f"Share of {arguments.studies} studies in which each strategy is said to be used:")
    print(found.round(3).to_string())
    for strategy in ("map", "model_free"):
        has = np.array([strategy in KINDS[kind].has for kind, _ in found.index])
        for kind, phase in found.index[~has & (found[strategy] > MOST_FALSE)]:
            print(f"Too often found falsely: {strategy} in {kind} walkers, phase {phase}.")
        for kind, phase in found.index[has & (found[strategy] < FEWEST_FOUND)]:
            print(f"Too seldom found: {strategy} in {kind} walkers, phase {phase}.")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
