"""The population model against CmdStan, on the same model and a small simulated study: agreement and CPU time.

    python -m benchmarks.population_stan FOLDER

It needs the packages cmdstan and cmdstanpy, from conda-forge. Stan's draws are kept in FOLDER, and used again.
"""

import argparse
import os
import shutil
import time
from pathlib import Path

import numpy as np
import pandas as pd
from cmdstanpy import CmdStanModel

from benchmarks.studies import simulated
from wayfit.config.method import Method
from wayfit.config.statistics import Statistics
from wayfit.fitting.choices import find_choices
from wayfit.models.catalogue import find_model
from wayfit.population.analysis import fit_population
from wayfit.population.correlations import correlations_table
from wayfit.population.design import lay_out
from wayfit.population.effects import effects_table, means_table
from wayfit.population.hierarchy import USUAL_SD, Hierarchy
from wayfit.population.sampling import Posterior
from wayfit.study.study import Study


def stan_data(study: Study, hierarchy: Hierarchy) -> dict[str, object]:
    choices = find_choices(study, Method(carry="fitted"))
    moves, people = choices.walks.moves, len(study.participants)
    options = choices.walks.options[: moves["n_options"].sum()]
    return {
        "people": people,
        "phases": len(study.phases),
        "coordinates": hierarchy.size,
        "entries": hierarchy.loadings.shape[1],
        "moves": len(moves),
        "options": len(options),
        "most_cells": choices.walks.n_cells.max(),
        "usual_sd": USUAL_SD,
        "loadings": hierarchy.loadings.toarray().T,
        "first_move": choices.problems.first_move.reshape(people, -1) + 1,
        "last_move": choices.problems.last_move.reshape(people, -1),
        **{name: moves[name] + 1 for name in ("first_option", "choice", "cell", "previous_cell")},
        "last_option": moves["first_option"] + moves["n_options"],
        "rewarded": moves["rewarded"],
        "option_cell": options["cell"] + 1,
        "map_value": options["map_value"],
    }


def run_stan(data: dict[str, object], options: argparse.Namespace) -> None:
    source = shutil.copy2(Path(__file__).with_name("population.stan"), options.folder)
    model = CmdStanModel(
        stan_file=source, cpp_options={"STAN_NO_RANGE_CHECKS": True, "STAN_CPP_OPTIMS": True}
    )
    before = os.times().children_user
    settings = {"iter_warmup": options.warm_up, "iter_sampling": options.draws, "inits": 0.1, "seed": 1}
    fit = model.sample(data, chains=options.chains, parallel_chains=1, **settings)
    seconds, summary = os.times().children_user - before, fit.summary().filter(like="point", axis=0)
    quality = [summary["R_hat"].max(), summary["ESS_bulk"].min(), fit.divergences.sum()]
    np.savez(options.folder / "stan.npz", points=fit.stan_variable("point"), seconds=seconds, quality=quality)


class StanPosterior(Posterior):
    """Stan's draws, averaged plainly."""

    converged = True

    @property
    def weights(self) -> np.ndarray:
        return np.full(len(self.points), 1 / len(self.points))


def estimates(posterior: Posterior) -> pd.DataFrame:
    tables = [means_table(posterior), effects_table(posterior, {}), correlations_table(posterior, 0.4)]
    return pd.concat(tables, ignore_index=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    for name, default in {"people": 16, "seed": 2027, "chains": 2, "warm-up": 250, "draws": 500}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options, method = parser.parse_args(), Method()
    options.folder.mkdir(parents=True, exist_ok=True)
    study, model = simulated(options.people, options.seed), find_model("hybrid", method)
    design = lay_out(study, method, None, Statistics())
    fit_population(study, model, method, design, seed=0)  # neither side's compiling is timed
    started = time.process_time()
    ours = fit_population(study, model, method, design, seed=1)
    seconds = time.process_time() - started
    if not (options.folder / "stan.npz").exists():
        run_stan(stan_data(study, ours.hierarchy), options)
    stan = np.load(options.folder / "stan.npz")
    found, theirs = (
        estimates(ours),
        estimates(StanPosterior(ours.density, stan["points"], ours.slopes, np.inf)),
    )
    names = found[["kind", "parameter", "parameter_a", "phase", "phase_a"]].fillna("")
    table = names.assign(
        gap=(found["estimate"] - theirs["estimate"]) / theirs["se"], sd_ratio=found["se"] / theirs["se"]
    )
    print(table.round(2).to_string(index=False))
    print(f"Largest gap: {table['gap'].abs().max():.2f} posterior SDs, over {len(table)} estimates.")
    print(
        "Stan's highest R-hat, fewest effective draws and divergences: {:.3f}, {:.0f}, {:.0f}.".format(
            *stan["quality"]
        )
    )
    print(
        f"CPU seconds: Stan {stan['seconds']:.0f}, wayfit {seconds:.2f}. Ratio {stan['seconds'] / seconds:.0f}."
    )


if __name__ == "__main__":
    main()
