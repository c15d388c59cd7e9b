"""The three learners written out from their equations, sharing no code with wayfit."""

import numpy as np


def reference_leads(trials, model, alpha, second=0.0):
    """The chosen value minus the other on each trial, for arrays of parameters. `second` is α_reset or η."""
    alpha, second = np.broadcast_arrays(np.asarray(alpha, float), np.asarray(second, float))
    values, seen, failed_at, surprise, leads = {}, {}, {}, {}, []
    for cue, side, reward in trials[["cue", "side", "scaled_reward"]].itertuples(index=False):
        q, other = (values.get((cue, option), 0 * alpha) for option in (side, 1 - side))
        leads.append(q - other)
        if np.isnan(reward):
            continue
        rate, seen[cue] = alpha, seen.get(cue, 0) + 1
        if model == "switched":
            fails = ((q >= 0.5) & (reward < q / 2)) | ((q <= -0.5) & (reward > q / 2))
            failed_at[cue] = np.where(fails, seen[cue], failed_at.get(cue, -np.inf))
            rate = np.where(seen[cue] - failed_at[cue] < 3, second, alpha)
        if model == "pearce_hall":
            rate = np.minimum(1, alpha * surprise.get(cue, 1))
            surprise[cue] = second * abs(reward - q) + (1 - second) * surprise.get(cue, 1)
        values[cue, side] = q + rate * (reward - q)
    return np.array(leads)


def reference_nll(trials, model, alpha, second, beta):
    return np.log1p(np.exp(-beta * reference_leads(trials, model, alpha, second))).sum(axis=0)


def grid_minimum(trials, model, steps):
    """The least NLL on an even grid of the rates, with β found by bisection on the slope."""
    axis = np.linspace(0, 1, steps + 1)
    alpha, second = (part.ravel() for part in np.meshgrid(axis, [0] if model == "constant" else axis))
    allowed = second >= alpha if model == "switched" else second >= 0
    best = np.inf
    for some in np.array_split(np.flatnonzero(allowed), allowed.sum() // 400 + 1):
        leads = reference_leads(trials, model, alpha[some], second[some])
        beta = np.full(len(some), 10.0)
        for step in 5 / 2 ** np.arange(13):
            beta += step * np.sign((leads / (1 + np.exp(beta * leads))).sum(axis=0))
        best = min(best, np.log1p(np.exp(-beta * leads)).sum(axis=0).min())
    return best
