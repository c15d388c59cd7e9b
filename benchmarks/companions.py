"""The companion studies' optima against independent searches, and how their time grows.

From the project's root:

    python -m benchmarks.companions learners TRIALS.csv
    python -m benchmarks.companions listeners TRIALS.csv
    python -m benchmarks.companions scaling relearning|observer TRIALS.csv
    python -m benchmarks.companions td_switched STEPS.csv DOORS.csv
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from tests.observer.reference import many_starts, straight_line_nll
from tests.relearning.reference import grid_minimum
from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.observer import Observer
from wayfit.config.relearning import Relearning, Reset
from wayfit.fitting.study import fit_chain, fit_models
from wayfit.models.catalogue import find_model
from wayfit.observer.fit import fit_listeners
from wayfit.observer.trials import read_responses, response_scale
from wayfit.relearning.fit import fit_learners
from wayfit.relearning.trials import read_choices
from wayfit.study.read import read_study

GRID_STEPS = {"constant": 5000, "switched": 500, "pearce_hall": 150}
STARTS = 10
SNAKEFILE = Path(__file__).parents[1] / "Snakefile"


def learners(path: str) -> None:
    trials = read_choices(path, Relearning())[0]
    fits, people = fit_learners(trials, Reset()), trials.groupby("participant")
    rival = [
        grid_minimum(people.get_group(f.participant), f.model, GRID_STEPS[f.model]) for f in fits.itertuples()
    ]
    show_excess(fits["nll"] - rival, fits["model"])


def listeners(path: str) -> None:
    trials = read_responses(path, Observer())[0]
    limits, least_sd = response_scale(trials["response"], None)
    fits, rng = fit_listeners(trials, limits, least_sd), np.random.default_rng(1)
    data = {name: own[["stimulus", "response"]].to_numpy().T for name, own in trials.groupby("participant")}
    rival = [many_starts(f.model, *data[f.participant], limits, STARTS, rng) for f in fits.itertuples()]
    show_excess(fits["nll"] - rival, fits["model"])
    best = fits.groupby("participant")["nll"].min()
    print(
        "Best NLL above a straight line's, at most:", max(best[n] - straight_line_nll(*data[n]) for n in data)
    )


def scaling(target: str, path: str) -> None:
    """The whole target on copies of the table. Run it twice, so that compiling is not counted."""
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    for copies in (1, 10, 100):
        with tempfile.TemporaryDirectory() as folder:
            parts = [table.assign(participant=table["participant"] + f"-{copy}") for copy in range(copies)]
            pd.concat(parts).to_csv(Path(folder, "trials.csv"), index=False)
            Path(folder, "config.yaml").write_text(f"name: timed\n{target}: {{data: trials.csv}}\n")
            command = [
                sys.executable,
                "-m",
                "snakemake",
                target,
                "--snakefile",
                str(SNAKEFILE),
                "--cores",
                "2",
            ]
            before = os.times()
            subprocess.run(
                [*command, "--configfile", "config.yaml"], cwd=folder, check=True, capture_output=True
            )
            *_, user, system, wall = np.subtract(os.times(), before)
            print(f"{copies * len(table):9,} trials: {user + system:6.1f} CPU s, {wall:6.1f} s", flush=True)


def td_switched(steps: str, doors: str) -> None:
    """Summed BIC beside the paper's models, and the optimum against a grid twice as fine along each axis."""
    study, method = read_study(Data(steps=steps, doors=doors)).study, Method()
    fits = fit_chain(study, method, ["td_switched"]).fits
    print(fits.groupby("model", observed=True)[["nll", "bic"]].sum().round(1))
    bics = fits.pivot(index=["participant", "phase"], columns="model", values="bic")
    print(
        "Fits in which td_switched is better, of",
        len(bics),
        bics.gt(bics["td_switched"], axis=0).sum().to_dict(),
    )
    own, model = fits[fits["model"] == "td_switched"], find_model("td_switched", method)
    print(own[["alpha", "lambda", "boost", "theta"]].median().round(3).to_dict())
    started = time.process_time()
    fit_models(study, method, [model], fits)
    print(f"Its fits take {time.process_time() - started:.1f} CPU s.")
    finer = replace(model.values[0], nodes={name: 2 * n for name, n in model.values[0].nodes.items()})
    rival = fit_models(study, method, [replace(model, values=(finer,))], fits)
    both = own.merge(rival, on=["participant", "phase", "model"])
    show_excess(both["nll_x"] - both["nll_y"], both["model"].astype(str))


def show_excess(excess: pd.Series, models: pd.Series) -> None:
    print("Our NLL minus the other search's:")
    counts = {"worse_by_0.01": lambda x: (x > 0.01).sum(), "better_by_0.01": lambda x: (x < -0.01).sum()}
    print(excess.groupby(models).agg(fits="size", least="min", most="max", sum="sum", **counts).round(4))


if __name__ == "__main__":
    benchmarks = {benchmark.__name__: benchmark for benchmark in (learners, listeners, scaling, td_switched)}
    if len(sys.argv) < 3 or sys.argv[1] not in benchmarks:
        sys.exit(__doc__)
    benchmarks[sys.argv[1]](*sys.argv[2:])
