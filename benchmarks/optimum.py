"""Is any fit worse than the best of 200 SciPy starts? python -m benchmarks.optimum

Exits with 1 if one is, by more than 0.01. Simulated people come from each population in `studies.py`.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.optimize import fmin_l_bfgs_b
from threadpoolctl import threadpool_limits

from benchmarks import rivals
from benchmarks.studies import CHANGED_BOUNDS, POPULATIONS, REAL_STUDIES, real, simulated
from wayfit.config.method import Method
from wayfit.fitting.choices import Choices, find_choices
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS
from wayfit.study.study import Study

ALLOWED = 0.01


def cases(participants: int, seed: int) -> Iterator[tuple[str, Study, Method]]:
    yield "default", simulated(participants, seed), Method()
    for number, population in enumerate(POPULATIONS, start=1):
        yield population, simulated(participants, seed + number, population), Method()
    for number, (name, bounds) in enumerate(CHANGED_BOUNDS.items(), start=20):
        yield name, simulated(participants, seed + number, "wide"), Method(bounds=bounds)
    for name in REAL_STUDIES:
        study = real(name)
        # A tartarus participant has five times the choices of the others.
        count = min(len(study.participants), -(-participants // 3) if name == "tartarus" else participants)
        first = np.random.default_rng(seed).integers(len(study.participants) - count + 1)
        yield name, study.part(first, first + count), Method()


def best_of_scipy(
    model: Model, choices: Choices, problem: int, random: np.random.Generator, starts: int
) -> float:
    """As `rivals.by_scipy`, with SciPy's forward differences written out, which halves the wait or better."""
    bounds = np.array(list(model.bounds.values()))
    steps = 1e-8 * np.eye(len(bounds) + 1, len(bounds), -1)
    if model.name in PAPER_MODELS:
        at_points = partial(np.apply_along_axis, rivals.objective(model, choices, problem), 1)
    else:
        at_points = rivals.own_objective(model, choices, problem)

    def with_gradient(x: np.ndarray) -> tuple[float, np.ndarray]:
        signs = np.where(x + 1e-8 > bounds[:, 1], -1, 1)
        values = at_points(x + steps * signs)
        return values[0], (values[1:] - values[0]) * signs / 1e-8

    guesses, pairs = rivals.first_guesses(bounds, random, starts), bounds.tolist()
    return min(fmin_l_bfgs_b(with_gradient, guess, bounds=pairs)[1] for guess in guesses)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=18, help="in each case")
    parser.add_argument("--models", nargs="+", default=PAPER_MODELS, help="names or .py files")
    parser.add_argument("--cases", nargs="+", help="only these")
    parser.add_argument("--starts", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--save", help="a CSV file for every fit")
    arguments = parser.parse_args()
    random, tables = np.random.default_rng(arguments.seed), []
    for name, study, method in cases(arguments.participants, arguments.seed):
        if arguments.cases and name not in arguments.cases:
            continue
        # As in the workflow, a rival starts from the paper's fits.
        entries = dict.fromkeys([*PAPER_MODELS, *arguments.models])
        models = {entry: find_model(entry, method, maze=study.maze) for entry in entries}
        fits, choices = fit_models(study, method, list(models.values())), find_choices(study, method)
        for model in map(models.get, arguments.models):
            own = fits[fits["model"] == model.name]
            best = [best_of_scipy(model, choices, at, random, arguments.starts) for at in range(len(own))]
            tables.append(own.assign(case=name, scipy=best, excess=rivals.minimised(model, fits) - best))
            excess = tables[-1]["excess"]
            print(
                f"{name}, {model.name}: {len(own)} fits, {(excess > ALLOWED).sum()} missed, worst {excess.max():+.2g}",
                flush=True,
            )
            if arguments.save:
                pd.concat(tables).to_csv(arguments.save, index=False)
    excess = pd.concat(tables)["excess"]
    print(
        f"{len(excess)} fits: wayfit is worse by more than {ALLOWED} in {(excess > ALLOWED).sum()} "
        f"(at most by {excess.max():.2g}), and SciPy in {(excess < -ALLOWED).sum()}."
    )
    return int((excess > ALLOWED).any())


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(main())
