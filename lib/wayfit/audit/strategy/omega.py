"""ω trial by trial, and each participant's evidence that it changes over a phase or at a repeated start.

θ is free to change wherever ω is, or a change in θ would pass for one in ω.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from wayfit.audit.prediction.habits import repeated_starts
from wayfit.audit.strategy.scenarios import REPEATED_START, TREND
from wayfit.audit.strategy.trial_evidence import Evidence, find_evidence, fit_coefficients, projected
from wayfit.config.method import Method
from wayfit.fitting.choices import Choices, find_choices
from wayfit.fitting.fit import fit_model
from wayfit.models.model import Model
from wayfit.study.study import Study

WIDEST_THETA = 100.0
LARGEST_ERROR = 0.2  # the standard error above which a trial's ω is left empty
NARROWEST, WIDEST, WINDOWS_PER_PHASE = 3, 15, 10  # the SD of the Gaussian window, in trials
TRIALS_FOR_CURVATURE = 24
# People are weighed as if their true changes had this SD, so that a few long walks cannot decide a test.
SPREAD_OF_CHANGE = 0.25


@dataclass(frozen=True, eq=False)
class Steady:
    """The hybrid with one α and λ for each participant, and an ω and θ that hold throughout each phase."""

    choices: Choices
    fits: pd.DataFrame
    evidence: Evidence

    @property
    def trials(self) -> pd.DataFrame:
        """participant, phase, trial and trial_in_phase, for each row of the evidence."""
        trials = self.choices.study.trials.iloc[self.evidence.trial][["participant", "phase", "trial"]]
        trials = trials.astype({"participant": str, "phase": str}).reset_index(drop=True)
        return trials.assign(trial_in_phase=self.evidence.place + 1)

    @property
    def lengths(self) -> np.ndarray:
        return self.choices.table["n_trials"].to_numpy()


def loosened(hybrid: Model) -> Model:
    """Where θ sits on a bound, ω stands in for it. So here θ has room, and ω its whole range."""
    return replace(
        hybrid, theta=(min(hybrid.theta[0], 0.1), max(hybrid.theta[1], WIDEST_THETA)), omega=(0.0, 1.0)
    )


def fit_steady(study: Study, hybrid: Model, method: Method) -> Steady | None:
    """α and λ are fitted to the participant's longest phase. None if there is no choice to fit.

    Values that have blown up are left out of the evidence, so the fitter does not look closer at where they do.
    """
    choices, model = find_choices(study, method), loosened(hybrid)
    if (table := choices.table).empty:
        return None
    longest = table.groupby("participant", sort=False)["n_trials"].idxmax()
    # `carry: fitted` is the same as `replay` when every phase has the same α and λ.
    plain = method.model_copy(update={"carry": "replay"}) if method.carry == "fitted" else method
    learning = fit_model(
        hybrid,
        find_choices(study, plain, np.isin(choices.problem_of_trial, longest), choices.walks),
        thorough=False,
    )
    shared = learning.set_index("participant").loc[table["participant"]]
    fits = fit_model(model, choices, fixed={name: shared[name].to_numpy() for name in model.learning_bounds})
    return Steady(choices, fits, find_evidence(model, choices, fits))


def omega_by_trial(steady: Steady) -> pd.DataFrame:
    """omega, omega_se and theta for each trial, by local likelihood. ω is empty where it is not identified."""
    evidence, lengths = steady.evidence, steady.lengths
    width = np.clip(lengths / WINDOWS_PER_PHASE, NARROWEST, WIDEST)
    # The weights are fitted at knots half a window apart, and joined by straight lines.
    n_knots = np.ceil(2 * (lengths - 1) / width).astype(int) + 1
    spacing = np.maximum(lengths - 1, 1) / np.maximum(n_knots - 1, 1)
    problem, knot = _numbered(n_knots)
    centre, reach = knot * spacing[problem], 3 * width[problem]
    first = np.maximum(np.ceil(centre - reach), 0).astype(int)
    window, offset = _numbered(np.minimum(centre + reach + 1, lengths[problem]).astype(int) - first)
    place = first[window] + offset
    rows = (np.cumsum(lengths) - lengths)[problem[window]] + place
    share = np.exp(-0.5 * ((place - centre[window]) / width[problem[window]]) ** 2)
    basis = np.broadcast_to(np.eye(2), (len(rows), 2, 2))

    theta, omega = (steady.fits[name].to_numpy() for name in ("theta", "omega"))
    constant = np.column_stack([theta * (1 - omega), theta * omega])[problem]
    local = fit_coefficients(evidence, rows, window, share, basis, constant)
    errors = [_omega_error(evidence, rows, window, share, weights) for weights in (constant, local)]

    at = (np.cumsum(n_knots) - n_knots)[evidence.problem] + evidence.place / spacing[evidence.problem]
    free, based, expected, error = (np.interp(at, np.arange(len(local)), y) for y in (*local.T, *errors))
    # Judged mainly at the phase's constant weights, so that which trials are kept hardly depends on their estimates.
    known = (expected <= LARGEST_ERROR) & (error <= 2 * LARGEST_ERROR) & (free + based > 0)
    total = np.where(known, free + based, np.nan)
    return steady.trials.assign(
        omega=np.clip(based / total, 0, 1), omega_se=np.where(known, error, np.nan), theta=total
    )


def change_scores(steady: Steady) -> pd.DataFrame:
    """For each participant, phase and test, the efficient score for a change in ω and its information.

    score / information estimates the change: from a phase's first trial to its last, or at a repeated start.
    Whatever θ, α, λ and the level of ω could explain is projected out, and so is time from the repeated starts.
    """
    evidence = steady.evidence
    lengths = steady.lengths[evidence.problem]
    time = (evidence.place - (lengths - 1) / 2) / np.maximum(lengths - 1, 1)
    curves = np.polynomial.legendre.legvander(2 * time, 3)
    curves[lengths < TRIALS_FOR_CURVATURE, 2:] = 0
    repeated = repeated_starts(steady.choices.study)[evidence.trial].astype(float)
    designs = {
        TREND: (time, curves, curves[:, :1]),
        REPEATED_START: (repeated, np.column_stack([curves, repeated]), curves),
    }
    keys = steady.fits[["participant", "phase"]]
    tables = [keys.assign(test=test, **_efficient_score(steady, *design)) for test, design in designs.items()]
    return pd.concat(tables, ignore_index=True)


def _efficient_score(
    steady: Steady, tested: np.ndarray, of_theta: np.ndarray, of_omega: np.ndarray
) -> dict[str, np.ndarray]:
    """`tested` is the covariate of ω by trial. The others are the covariates that θ and ω may follow anyway."""
    evidence = steady.evidence
    rows, problem, whole = np.arange(len(tested)), evidence.problem, np.ones(len(tested))
    omega = steady.fits["omega"].to_numpy()[problem]
    along_theta = np.column_stack([1 - omega, omega])[..., None] * of_theta[:, None]
    start = np.zeros((len(steady.fits), of_theta.shape[1]))
    start[:, 0] = steady.fits["theta"]
    weights = (
        along_theta @ fit_coefficients(evidence, rows, problem, whole, along_theta, start)[problem, :, None]
    )[..., 0]

    along_omega = (weights.sum(axis=1, keepdims=True) * [-1, 1])[..., None] * np.column_stack(
        [of_omega, tested]
    )[:, None]
    n_features = evidence.values.shape[1]
    # θ may also scale with the tested covariate, so that one set of values alone can say nothing about ω.
    directions = np.concatenate([along_theta, (weights * tested[:, None])[..., None], along_omega], axis=2)
    basis = np.zeros((len(rows), n_features, n_features - 2 + directions.shape[2]))
    basis[:, :2, n_features - 2 :] = directions
    basis[:, 2:, : n_features - 2] = weights[:, :1, None] * np.eye(n_features - 2)
    _, gradient, information = projected(evidence.score(rows, weights, n_features), basis, problem, whole)

    # In units of each coefficient's own information, so that rounding decides nothing about which are redundant.
    scale = np.sqrt(np.einsum("pii->pi", information)[:, :-1].clip(1e-12))
    others = information[:, :-1, :-1] / scale[:, None] / scale[..., None]
    shared = information[:, -1, :-1] / scale
    slope = (np.linalg.pinv(others, rcond=1e-9, hermitian=True) @ shared[..., None])[..., 0]
    left = information[:, -1, -1] - (slope * shared).sum(axis=1)
    informs = left > 1e-6 * (1 + information[:, -1, -1])
    score = gradient[:, -1] - (slope * gradient[:, :-1] / scale).sum(axis=1)
    weight = informs / (1 + SPREAD_OF_CHANGE**2 * left.clip(0))
    return {"score": weight * score, "information": weight * left}


def _omega_error(
    evidence: Evidence, rows: np.ndarray, window: np.ndarray, share: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The sandwich standard error of ω = b2 / (b1 + b2) in each window, by the delta method."""
    scores, basis = evidence.score(rows, weights[window]), np.broadcast_to(np.eye(2), (len(rows), 2, 2))
    bread, meat = (
        projected(scores, basis, window, part).information + 1e-9 * np.eye(2) for part in (share, share**2)
    )
    slope = weights[:, ::-1] * [-1, 1] / np.square(weights.sum(axis=1, keepdims=True)).clip(1e-12)
    inverse = np.linalg.pinv(bread, hermitian=True)
    pull = inverse @ slope[..., None]
    error = np.sqrt(np.abs(pull.transpose(0, 2, 1) @ meat @ pull)[:, 0, 0])
    # Values that are the same for every door, or in proportion to the others, leave the weights undetermined.
    separate = np.linalg.det(bread) > 1e-6 * bread[:, 0, 0] * bread[:, 1, 1]
    return np.where(separate & (np.einsum("pii->pi", bread).min(axis=1) > 1e-6), error, 1e6)


def _numbered(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For `counts[i]` items of each i: i, and the item's number from 0."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]
