"""What the ideal listener does under each prior and cost. No data is involved."""

from typing import get_args

import numpy as np
import pandas as pd

from wayfit.config.observer import CostName, PriorName, World
from wayfit.observer.action import act, named_cost
from wayfit.observer.generative import Grid, log_normal, named_prior
from wayfit.observer.inference import posterior
from wayfit.observer.response import grid_responses


def ideal_listener(world: World) -> dict[str, pd.DataFrame]:
    """For each prior: one trial's inference, the action under each cost, and the responses' bias and spread."""
    curves, actions, responses = [], [], []
    for name in get_args(PriorName):
        prior = named_prior(name, world)
        centre, reach = float(prior.mean), 2.5 * float(prior.sd)
        measurement = centre + (0.15 if name == "mixture" else 0.5) * reach  # where the costs disagree
        places = np.linspace(centre - reach, centre + reach, 201)
        likelihood = Grid(places, np.exp(log_normal(measurement, places, world.noise)))
        grids = (prior.on_grid(), likelihood, posterior(prior.on_grid(), measurement, world.noise).on_grid())
        for curve, grid in zip(("prior", "likelihood", "posterior"), grids, strict=True):
            shown = np.abs(grid.places - centre) <= reach * 1.001
            labels = {"prior": name, "curve": curve, "place": grid.places[shown]}
            curves.append(pd.DataFrame(labels | {"height": grid.mass[shown] / grid.mass.max()}))
        for cost_name in get_args(CostName):
            cost, labels = named_cost(cost_name, world.undershoot), {"prior": name, "cost": cost_name}
            action = float(act(posterior(prior, measurement, world.noise), cost))
            actions.append(labels | {"measurement": measurement, "action": action})
            stimuli = places[::5]
            answers = grid_responses(prior, stimuli, world.noise, cost)
            errors = {"stimulus": stimuli, "bias": answers.mean - stimuli, "spread": answers.sd}
            responses.append(pd.DataFrame(labels | errors))
    return {
        "ideal_inference": pd.concat(curves, ignore_index=True),
        "ideal_actions": pd.DataFrame(actions),
        "ideal_responses": pd.concat(responses, ignore_index=True),
    }
