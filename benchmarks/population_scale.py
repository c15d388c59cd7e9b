"""The population model's CPU time and memory by size of study, and how far another seed moves its estimates.

python -m benchmarks.population_scale 114 1140
"""

import argparse
import resource
import time

import pandas as pd

from benchmarks.studies import simulated
from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.models.catalogue import find_model
from wayfit.population.analysis import population_tables
from wayfit.study.study import Study


def estimate(study: Study, model: str, seed: int) -> dict[str, pd.DataFrame]:
    found = find_model(model, Method(), maze=study.maze)
    return population_tables(study, found, Method(), None, Statistics(), seed=seed, smallest_link=0.4)


def largest_moves(first: dict[str, pd.DataFrame], other: dict[str, pd.DataFrame]) -> dict[str, float]:
    """In standard errors."""
    moves = {
        name: ((first[name]["estimate"] - other[name]["estimate"]) / first[name]["se"]).abs().max()
        for name in ("means", "effects", "correlations")
    }
    people, again = first["participants"], other["participants"]
    names = [name for name in people if f"{name}_sd" in people]
    moves["participants"] = max(
        ((people[name] - again[name]) / people[f"{name}_sd"]).abs().max() for name in names
    )
    return {name: round(float(move), 2) for name, move in moves.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="+", type=int, help="from the smallest, as memory is the most so far")
    parser.add_argument("--model", default="hybrid")
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    estimate(simulated(5, 1), options.model, 1)  # compiling is not timed
    for size in options.sizes:
        study, found = simulated(size, 1), []
        for seed in range(1, options.seeds + 1):
            started = time.process_time()
            found.append(estimate(study, options.model, seed))
            seconds, memory = (
                time.process_time() - started,
                resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
            )
            fit = found[-1]["diagnostics"][["converged", "draws"]].iloc[0].to_dict()
            moved = largest_moves(found[0], found[-1]) if seed > 1 else ""
            print(
                f"{size} simulated people, seed {seed}: {seconds:.1f} CPU s, {memory / 1024:.0f} MB",
                fit,
                moved,
                flush=True,
            )


if __name__ == "__main__":
    main()
