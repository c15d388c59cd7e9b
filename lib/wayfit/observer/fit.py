"""Maximum-likelihood fits of the four models to each listener."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from wayfit.companions.fits import fit_each
from wayfit.observer.models import predicted
from wayfit.observer.parameters import LARGEST_LAPSE, PARAMETERS

Point = Sequence[float]  # a model's coordinates in the search, without the lapse rate

_WEIGHTS = (1e-4, 1 - 1e-9)  # bounds on own_prior's w: at the upper one its prior is flat
_FIRST_LAPSES = (0.005, 0.25)
_STEP = 1e-6


def fit_listeners(trials: pd.DataFrame, limits: tuple[float, float], least_sd: float) -> pd.DataFrame:
    """One row for each listener and model. `limits` is the response range."""

    def fit(own: pd.DataFrame) -> Iterator[dict[str, Any]]:
        return _Listener(own["stimulus"].to_numpy(), own["response"].to_numpy(), limits, least_sd).fits()

    fits = fit_each(trials, PARAMETERS, fit)
    return fits.assign(lowest_response=limits[0], highest_response=limits[1], least_sd=least_sd)


@dataclass(frozen=True)
class _Listener:
    """The search runs in coordinates free of units, and with the root of the lapse rate, which is smooth at 0."""

    stimuli: np.ndarray
    responses: np.ndarray
    limits: tuple[float, float]
    least_sd: float

    def fits(self) -> Iterator[dict[str, Any]]:
        log_sds = self._across("no_prior", 24)
        found = {"no_prior": self._search("no_prior", [[log_sd] for log_sd in log_sds])}
        log_noises = self._across("true_prior", 96)
        found["true_prior"] = self._search("true_prior", [[log_noise] for log_noise in log_noises])
        simpler = [self._as_gain(model, point) for model, point in found.items()]
        least_squares = self._least_squares()
        lines = [least_squares, *simpler]
        found["gain"] = self._search(
            "gain", [[*line[:2], line[2] - shrink] for line in lines for shrink in (0, 1)]
        )
        # The larger models start from the smaller ones' answers too, so a nested model never fits better.
        found["gain"] = self._best("gain", [found["gain"], *lines])
        own = self._as_own_prior(found["gain"])
        if not np.allclose(self._as_gain("own_prior", own), found["gain"], rtol=0, atol=1e-9):
            weight = min(own[0], 0.99)
            ends = [
                self._search("own_prior", [[weight, end, own[2]]]) for end in self._bounds("own_prior")[1]
            ]
            own = self._best("own_prior", [*map(self._as_own_prior, simpler), own, *ends])
            found["gain"] = self._best("gain", [found["gain"], self._as_gain("own_prior", own)])
        found["own_prior"] = own
        return (self._row(model, found[model]) for model in PARAMETERS)

    def _parameters(self, model: str, x: np.ndarray) -> dict[str, Any]:
        centre, scale, lapse = self.stimuli.mean(), self.stimuli.std(), x[-1] ** 2
        if model == "gain":
            offset = centre + scale * x[1] - x[0] * centre
            return {"gain": x[0], "offset": offset, "tau": scale * np.exp(x[2]), "lapse": lapse}
        if model == "own_prior":
            w = np.minimum(x[0], 1 - 1e-12)
            sigma = scale * np.exp(x[2]) / w
            return {
                "sigma": sigma,
                "mu": centre + scale * x[1],
                "sigma_s": sigma * np.sqrt(w / (1 - w)),
                "lapse": lapse,
            }
        return {"sigma": scale * np.exp(x[0]), "lapse": lapse}

    def _bounds(self, model: str) -> np.ndarray:
        centre, scale = self.stimuli.mean(), self.stimuli.std()
        widest = 10 * np.ptp([*self.limits, self.stimuli.min(), self.stimuli.max()])
        log_sd = np.log(np.array([self.least_sd, widest]) / scale)
        # true_prior's spread, w σ = σ_s / (2 cosh ln(σ / σ_s)), meets the floor on both sides of σ = σ_s.
        reach = np.arccosh(max(scale / (2 * self.least_sd), 1.01))
        bounds: dict[str, list] = {
            "no_prior": [log_sd],
            "true_prior": [(-reach, reach)],
            "own_prior": [_WEIGHTS, (np.array(self.limits) - centre) / scale, log_sd],
            "gain": [(-np.inf, np.inf), (-np.inf, np.inf), log_sd],
        }
        return np.array([*bounds[model], np.sqrt(LARGEST_LAPSE) * np.array([-1, 1])])

    def _across(self, model: str, count: int) -> np.ndarray:
        lowest, highest = self._bounds(model)[0]
        return np.linspace(lowest, highest, count)

    def _nll(self, model: str, points: np.ndarray) -> np.ndarray:
        line = predicted(model, self._parameters(model, points.T[..., None]), self.stimuli)
        return line.nll(self.stimuli, self.responses, self.limits)

    def _best(self, model: str, points: Sequence[Any]) -> np.ndarray:
        """The first of the best."""
        nll = self._nll(model, np.array(points))
        return np.array(points)[np.argmax(nll <= nll.min() + 1e-9)]

    def _search(self, model: str, starts: Sequence[Point]) -> np.ndarray:
        """L-BFGS-B from the best start with few lapses and from the best with many."""
        bounds = self._bounds(model)
        size, n = len(bounds), len(self.stimuli)
        stencil = _STEP * np.vstack([np.zeros(size), np.eye(size), -np.eye(size)])

        def value_and_slope(x: np.ndarray) -> tuple[float, np.ndarray]:
            points = np.clip(x + stencil, *bounds.T)
            nll = self._nll(model, points) / n
            spans = np.diag(points[1 : size + 1] - points[size + 1 :])
            return nll[0], (nll[1 : size + 1] - nll[size + 1 :]) / spans

        ends = []
        for lapse in _FIRST_LAPSES:
            start = self._best(model, [np.clip([*start, np.sqrt(lapse)], *bounds.T) for start in starts])
            options = {"ftol": 1e-13, "gtol": 1e-7}
            end = minimize(
                value_and_slope, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options
            ).x
            ends += [[*end[:-1], 0], [*end[:-1], abs(end[-1])]]
        return self._best(model, ends)

    def _least_squares(self) -> np.ndarray:
        centre, scale = self.stimuli.mean(), self.stimuli.std()
        s, r = (self.stimuli - centre) / scale, (self.responses - centre) / scale
        slope = np.mean(s * r)
        return np.array([slope, r.mean(), np.log(max(np.std(r - slope * s), self.least_sd / scale)), 0])

    def _as_gain(self, model: str, x: np.ndarray) -> np.ndarray:
        centre, scale = self.stimuli.mean(), self.stimuli.std()
        line = predicted(model, self._parameters(model, x), self.stimuli)
        log_sd = np.log(max(line.sd, self.least_sd) / scale)
        return np.array([line.slope, (line.centre(centre) - centre) / scale, log_sd, x[-1]])

    def _as_own_prior(self, gain: np.ndarray) -> np.ndarray:
        """The same line where a prior can give it, and otherwise one nearby."""
        w = np.clip(gain[0], *_WEIGHTS)
        return np.clip([w, gain[1] / (1 - w), gain[2], gain[3]], *self._bounds("own_prior").T)

    def _row(self, model: str, x: np.ndarray) -> dict[str, Any]:
        bounds = self._bounds(model)
        if model == "own_prior" and x[0] >= _WEIGHTS[1]:  # a flat prior's mean has no effect: fix it
            x = np.clip([x[0], 0, *x[2:]], *bounds.T)
        parameters = self._parameters(model, x)
        line = predicted(model, parameters, self.stimuli)
        coordinates = ("sigma_s", "mu", "sigma", "lapse") if model == "own_prior" else PARAMETERS[model]
        touches = np.abs(bounds - x[:, None]).min(axis=1) < 1e-7
        return {
            "model": model,
            **parameters,
            "nll": float(line.nll(self.stimuli, self.responses, self.limits)),
            "at_bound": " ".join(name for name, touch in zip(coordinates, touches, strict=True) if touch),
            "slope": line.slope,
            "intercept": line.intercept,
            "spread": line.sd,
        }
