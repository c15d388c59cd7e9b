"""Simulated listeners, who go through the steps on each trial: measure, infer, act, and sometimes lapse."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wayfit.companions.fits import simulate_cohort
from wayfit.config.observer import World
from wayfit.observer.action import act, named_cost
from wayfit.observer.generative import Distribution, Gaussian, measure, named_prior
from wayfit.observer.inference import learn_prior, posterior
from wayfit.observer.models import predicted
from wayfit.observer.response import with_lapses

LAPSES = (0, 0.06)


def simulated_range(world: World) -> tuple[float, float]:
    """Wide enough that an attentive answer almost never reaches an end."""
    prior = named_prior(world.prior, world)
    reach = 5 * np.hypot(prior.sd, world.noise)
    return float(prior.mean - reach), float(prior.mean + reach)


def simulate_listeners(
    world: World, limits: tuple[float, float], seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The trials, and each listener's true kind and parameters."""
    prior, cost = named_prior(world.prior, world), named_cost(world.cost, world.undershoot)

    def listener(model: str, rng: np.random.Generator) -> tuple[pd.DataFrame, dict[str, float]]:
        stimuli = prior.sample(world.trials, rng)
        noise, lapse = world.noise * rng.uniform(0.5, 1.5), rng.uniform(*LAPSES)
        measurements, truth = measure(stimuli, noise, rng), {"sigma": noise}
        if model == "no_prior":
            answers = act(Gaussian(measurements, noise), cost)
        elif model == "gain":
            gain, shift = rng.uniform(1.1, 1.4), noise * rng.uniform(-0.5, 0.5)
            truth = {"gain": gain, "offset": float((1 - gain) * prior.mean + shift), "tau": gain * noise}
            answers = gain * measurements + truth["offset"]
        else:
            belief = _belief(model, prior, world.training_trials, rng)
            truth |= {"mu": float(belief.mean), "sigma_s": float(belief.sd)}
            answers = act(posterior(belief, measurements, noise), cost)
        responses = np.clip(with_lapses(answers, lapse, limits, rng), *limits)
        return pd.DataFrame({"stimulus": stimuli, "response": responses}), truth | {"lapse": lapse}

    return simulate_cohort(world.participants, world.models, listener, seed, "listeners")


def respond_like(trials: pd.DataFrame, fit: Mapping, rng: np.random.Generator) -> pd.DataFrame:
    """A fitted listener again, on their own stimuli."""
    stimuli, limits = trials["stimulus"].to_numpy(), (fit["lowest_response"], fit["highest_response"])
    responses = predicted(fit["model"], fit, stimuli).sample(stimuli, limits, rng)
    return pd.DataFrame({"stimulus": stimuli, "response": responses})


def _belief(model: str, prior: Distribution, training_trials: int, rng: np.random.Generator) -> Distribution:
    if model == "learned_prior":
        return learn_prior(prior.sample(training_trials, rng))
    if model == "own_prior":
        return Gaussian(
            float(prior.mean + prior.sd * rng.uniform(-1, 1)), float(prior.sd * rng.uniform(0.5, 1.5))
        )
    return prior
