"""Time wayfit and its rivals side by side on one core: python -m benchmarks.speed

Needs `pip install ".[rivals]"`. Times are CPU seconds after compiling. The slower rivals fit the first few
participants, and wayfit is timed again on just those.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks import rivals
from benchmarks.studies import POPULATIONS, REAL_STUDIES, ROOT, real, simulated
from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.study import fit_models
from wayfit.models.catalogue import find_model
from wayfit.models.model import Model
from wayfit.models.names import PAPER_MODELS
from wayfit.study.export import study_tables
from wayfit.study.study import Study

# name: (optimiser, compiled likelihood, share of the participants, goal)
RIVALS = {
    "scipy": (rivals.by_scipy, True, 1.0, 100),
    "cpm": (rivals.by_cpm, True, 0.25, 50),
    "pybads": (rivals.by_pybads, True, 0.05, 50),
    "numpy": (rivals.by_scipy, False, 0.05, 2000),
}


def timed(work: Callable[[], np.ndarray]) -> tuple[float, np.ndarray]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def by_wayfit(study: Study, models: list[Model]) -> np.ndarray:
    fits = fit_models(study, Method(), models)
    return np.concatenate([rivals.minimised(model, fits) for model in models])


def by_rival(study: Study, models: list[Model], name: str) -> tuple[float, np.ndarray]:
    """Only the optimiser's own work is timed."""
    optimise, compiled, _, _ = RIVALS[name]
    choices, random = find_choices(study, Method()), np.random.default_rng(0)
    seconds, nll = 0.0, []
    for model in models:
        bounds = np.array(list(model.bounds.values()))
        for problem in range(len(choices.table)):
            objective = rivals.objective(model, choices, problem, compiled=compiled)
            objective(bounds.clip(-2, 2).mean(axis=1))
            if name in ("cpm", "pybads") and not nll:  # imports
                optimise(lambda x: float(x @ x), bounds, random)
            took, found = timed(partial(optimise, objective, bounds, random))
            seconds += took
            nll.append(found)
    return seconds, np.array(nll)


def whole_command(study: Study) -> float:
    """CPU seconds of `snakemake fits` and all its jobs, from a CSV."""
    with tempfile.TemporaryDirectory() as folder:
        for name, table in study_tables(study).items():
            table.to_csv(Path(folder) / f"{name}.csv", index=False)
        config = (
            "name: timed\ndata: {steps: steps.csv, doors: doors.csv, goals: goals.csv}\nextra_models: []\n"
        )
        (Path(folder) / "timed.yaml").write_text(config)
        command = [sys.executable, "-m", "snakemake", "fits", "-s", ROOT / "Snakefile", "--cores", "1"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([*command, "--configfile", "timed.yaml"], cwd=folder, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--participants", type=int, default=114)
    parser.add_argument(
        "--study", choices=[*REAL_STUDIES, "xu", "watermaze"], help="real people in place of simulated ones"
    )
    parser.add_argument("--population", choices=POPULATIONS, help="in place of the default config's")
    parser.add_argument("--models", nargs="+", default=PAPER_MODELS, help="names or .py files")
    parser.add_argument("--rivals", nargs="+", default=[*RIVALS, "command"], choices=[*RIVALS, "command"])
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    study = (
        real(arguments.study)
        if arguments.study
        else simulated(arguments.participants, arguments.seed, arguments.population)
    )
    n_people = min(arguments.participants, len(study.participants))
    models = [find_model(entry, Method(), maze=study.maze) for entry in arguments.models]
    by_wayfit(study.part(0, 1), models)

    rows = []
    for name in [name for name in RIVALS if name in arguments.rivals]:
        part = study.part(0, max(1, round(n_people * RIVALS[name][2])))
        seconds, theirs = by_rival(part, models, name)
        own_seconds, ours = timed(partial(by_wayfit, part, models))
        rows.append(
            [name, len(part.participants), seconds, own_seconds, RIVALS[name][3], theirs.sum(), ours.sum()]
        )
        rows[-1] += [(theirs > ours + 0.01).sum(), (ours > theirs + 0.01).sum()]
    if "command" in arguments.rivals:
        cohort = simulated(1140, arguments.seed)
        paper = [find_model(name, Method()) for name in PAPER_MODELS]
        (seconds, theirs), ours = by_rival(cohort, paper, "scipy"), by_wayfit(cohort, paper)
        theirs, ours = theirs.sum(), ours.sum()
        rows.append(
            [
                "scipy, against snakemake fits",
                1140,
                seconds,
                whole_command(cohort),
                20,
                theirs,
                ours,
                None,
                None,
            ]
        )
    columns = [
        "rival",
        "people",
        "its s",
        "wayfit s",
        "goal",
        "its NLL",
        "wayfit NLL",
        "it missed",
        "wayfit missed",
    ]
    table = pd.DataFrame(rows, columns=columns)
    table.insert(4, "ratio", table["its s"] / table["wayfit s"])
    print(table.round(3).to_string(index=False))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
