"""Each agent's true parameters, drawn from the population in the config."""

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from wayfit.config.simulation import Normal, Simulation
from wayfit.errors import InputError
from wayfit.models.model import Model, Range
from wayfit.running.seeds import generator


def assign_groups(simulation: Simulation) -> np.ndarray:
    """Each agent's group, as a position in `simulation.groups`."""
    shares = np.cumsum([group.share for group in simulation.groups.values()] or [1.0])
    return np.searchsorted(
        shares / shares[-1], (np.arange(simulation.participants) + 0.5) / simulation.participants
    )


def draw_truth(simulation: Simulation, model: Model, names: list[str], seed: int) -> pd.DataFrame:
    """participant, phase and each of the model's parameters."""
    first_blocks = {block.name: block for block in reversed(simulation.phases)}
    phases = [first_blocks[name] for name in dict.fromkeys(block.name for block in simulation.phases)]
    parameters = list(model.bounds)
    shifts = [group.shift for group in simulation.groups.values()] or [{}]
    stated = set(simulation.parameters).union(*(phase.parameters for phase in phases), *shifts)
    if unknown := sorted(stated - set(parameters)):
        raise InputError(
            f"`simulation` gives `{unknown[0]}`, but {model.name}'s parameters are: {', '.join(parameters)}."
        )

    scores = np.array(
        [generator(seed, "truth", name).normal(size=(1 + len(phases), len(parameters))) for name in names]
    )
    group, tables = assign_groups(simulation), []
    for number, phase in enumerate(phases, start=1):
        score = {
            name: scores[:, number if name in phase.parameters else 0, at]
            for at, name in enumerate(parameters)
        }
        if correlation := phase.omega_theta_correlation:
            if not {"omega", "theta"} <= set(phase.parameters):
                raise InputError(
                    f"To correlate ω and θ, phase {phase.name} needs both among its own `parameters`."
                )
            score["theta"] = correlation * score["omega"] + np.sqrt(1 - correlation**2) * score["theta"]
        table = pd.DataFrame({"participant": names, "phase": phase.name})
        for name, bounds in model.bounds.items():
            if (normal := (simulation.parameters | phase.parameters).get(name)) is None:
                raise InputError(
                    f"`simulation` has no `{name}` for phase {phase.name}. Give its mean and sd under "
                    "`simulation.parameters`, or under the phase's `parameters`."
                )
            shift = np.array([shift.get(name, 0.0) for shift in shifts])[group]
            table[name] = _cut_normal(name, normal, shift, score[name], bounds)
        tables.append(table)
    return pd.concat(tables).sort_index(kind="stable").reset_index(drop=True)


def _cut_normal(name: str, normal: Normal, shift: np.ndarray, score: np.ndarray, bounds: Range) -> np.ndarray:
    """Standard normal scores as the same quantiles of the normal distribution truncated at the bounds."""
    mean = normal.mean + shift
    if (outside := mean[(mean < bounds[0]) | (mean > bounds[1])]).size:
        raise InputError(
            f"In `simulation`, the mean of `{name}` is {outside[0]:g}. "
            f"It should be from {bounds[0]:g} to {bounds[1]:g}."
        )
    if normal.sd == 0:
        return mean
    below, up_to = (ndtr((bound - mean) / normal.sd) for bound in bounds)
    return np.clip(mean + normal.sd * ndtri(below + (up_to - below) * ndtr(score)), *bounds)
