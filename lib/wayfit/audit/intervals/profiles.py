"""Profile-likelihood intervals for each participant's parameters."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import ndtri

from wayfit.config.method import Method
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import grid_nodes
from wayfit.fitting.likelihood import Likelihood
from wayfit.fitting.search import Seed, search
from wayfit.models.model import Model
from wayfit.study.study import Study

# Profiles are measured as √(2 × the rise in NLL), which is nearly a straight line on each side of the fit.
LIMIT = float(ndtri(0.975))
SCAN_NODES, MOST_STEPS = 9, 20
CLOSE_ENOUGH, NARROW_ENOUGH = 0.01, 1e-5
COLUMNS = ["participant", "phase", "parameter", "estimate", "low", "high", "share_of_range"]

Profile = Callable[..., np.ndarray]


def profile_intervals(study: Study, model: Model, fits: pd.DataFrame, method: Method) -> pd.DataFrame:
    """For each free parameter: the lowest and highest value that a likelihood-ratio test would not reject."""
    tables = []
    for likelihood, best in _fitted_batches(study, model, fits, method):
        by_parameter = []
        for name in model.free_parameters:
            estimate, (lowest, highest) = best[name].to_numpy(float), model.bounds[name]
            profile = partial(_profile, likelihood, best, name)
            low, high = (
                _checked_edge(profile, estimate, bound, highest - lowest) for bound in (lowest, highest)
            )
            share = (high - low) / (highest - lowest)
            by_parameter.append(
                best.assign(parameter=name, estimate=estimate, low=low, high=high, share_of_range=share)[
                    COLUMNS
                ]
            )
        if by_parameter:
            tables.append(pd.concat(by_parameter).sort_index(kind="stable"))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)


def holds_truth(
    study: Study, model: Model, fits: pd.DataFrame, method: Method, truth: pd.DataFrame
) -> pd.DataFrame:
    """participant, phase, parameter, and whether the profile `holds` the true value, without finding its edges."""
    tables = []
    for likelihood, best in _fitted_batches(study, model, fits, method):
        keys = best[["participant", "phase"]]
        true = keys.merge(truth, how="left", validate="1:1")
        for name in model.free_parameters:
            values = true[name].to_numpy(float)
            rise = _profile(likelihood, best, name, np.arange(len(keys)), values)
            outside = np.flatnonzero(rise > LIMIT)
            rise[outside] = _profile(likelihood, best, name, outside, values[outside], thorough=True)
            tables.append(keys.assign(parameter=name, holds=rise <= LIMIT))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=[*COLUMNS[:3], "holds"])


def _fitted_batches(
    study: Study, model: Model, fits: pd.DataFrame, method: Method
) -> Iterator[tuple[Likelihood, pd.DataFrame]]:
    """Each batch that has something to score: its likelihood, and a fit for each of its problems."""
    for part in study.batches():
        choices = find_choices(part, method)
        if not choices.table.empty:
            best = choices.table[["participant", "phase"]].merge(fits, how="left", validate="1:1")
            yield Likelihood(model, choices, best), best


def _checked_edge(profile: Profile, estimate: np.ndarray, bound: float, span: float) -> np.ndarray:
    """The fitter's closer look can only widen an interval, and is dear. So it checks each edge, and redoes the few."""
    edge = find_edge(profile, estimate, bound, span)
    inner = np.flatnonzero(edge != bound)
    again = inner[profile(inner, edge[inner], thorough=True) < LIMIT - 2 * CLOSE_ENOUGH]
    edge[again] = find_edge(
        lambda problems, values: profile(again[problems], values, thorough=True), estimate[again], bound, span
    )
    return edge


def find_edge(profile: Profile, estimate: np.ndarray, bound: float, span: float) -> np.ndarray:
    """The value nearest the bound at which `profile(problems, values)` is within LIMIT.

    The scan comes in from the bound, so that a second dip in the profile is inside the interval.
    """
    # Row 0 is the furthest value known to be inside, and row 1 the nearest beyond it that is outside.
    ends = np.array([estimate, np.full(len(estimate), np.nan)])
    excess = np.full(ends.shape, -LIMIT)

    def measure(problems: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = profile(problems, values) - LIMIT
        side = (found > 0).astype(int)
        ends[side, problems], excess[side, problems] = values, found
        return side, found

    direction, scanning = np.sign(bound - estimate), np.arange(len(estimate))
    inwards = -1 if (estimate < bound).any() else 1
    for node in bound + inwards * np.linspace(0, span, SCAN_NODES):
        scanning = scanning[direction[scanning] * (node - estimate[scanning]) > 0]
        if scanning.size:
            scanning = scanning[measure(scanning, np.full(len(scanning), node))[0] == 1]

    # The Illinois form of false position.
    edge, active, last_side = ends[0].copy(), np.flatnonzero(np.isfinite(ends[1])), np.full(len(estimate), -1)
    for _ in range(MOST_STEPS):
        if not active.size:
            break
        (inside, outside), (below, above) = ends[:, active], excess[:, active]
        edge[active] = inside + (outside - inside) * below / (below - above)
        side, found = measure(active, edge[active])
        stuck = side == last_side[active]
        excess[1 - side[stuck], active[stuck]] /= 2
        last_side[active] = side
        active = active[(np.abs(found) > CLOSE_ENOUGH) & (np.abs(outside - inside) > NARROW_ENOUGH * span)]
    return edge


def _profile(
    likelihood: Likelihood,
    best: pd.DataFrame,
    name: str,
    problems: np.ndarray,
    values: np.ndarray,
    *,
    thorough: bool = False,
) -> np.ndarray:
    """Refits the other parameters of these problems alone, so a carried earlier phase keeps its best fit."""
    if not len(problems):
        return np.zeros(0)
    model = likelihood.model
    bounds = np.tile(np.array(list(model.bounds.values()), float), (len(problems), 1, 1))
    bounds[:, list(model.bounds).index(name)] = values[:, None]
    searched = [other != name and low < high for other, (low, high) in model.learning_bounds.items()]
    start = Seed(
        best[list(model.learning_bounds)].to_numpy(float)[problems], best["nll"].to_numpy()[problems]
    )
    nll = search(likelihood, problems, bounds, grid_nodes(model, searched), [start], thorough=thorough).nll
    return np.sqrt(2 * np.maximum(nll - start.nll, 0))
