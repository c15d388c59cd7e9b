"""The paper's tests, for any number of phases and participants. Each function gives tidy tables."""

from itertools import combinations

import numpy as np
import pandas as pd

from wayfit.fitting.selection import td_model_of
from wayfit.stats.criteria import SIGNIFICANCE
from wayfit.stats.dependent_correlations import correlation_difference
from wayfit.stats.fitted import estimates, families, parameters_of, phases_of
from wayfit.stats.guarded import (
    ONE_PHASE,
    Row,
    by_participant,
    correlation,
    paired_test,
    repeated_measures_anova,
    without_test,
)

SAME_NLL = 1e-4
SAME_LIKELIHOOD = "the models have the same likelihood for every participant, so only BIC's penalty differs"
NONE_IDENTIFIED = "no participant's fits tell ω from θ"
FEWEST_FOR_OUTLIER = 20  # among fewer, one person often gives half of the variance by chance


def model_tests(fits: pd.DataFrame, *, brief: bool = False) -> dict[str, pd.DataFrame]:
    """The ANOVA on BIC for each family and phase, and its paired t-tests."""
    by_phase = {
        phase: [by_participant(part, "model", score) for score in ("bic", "nll")]
        for phase, part in fits.groupby("phase", sort=False, observed=True)
    }
    anovas, pairs = [], []
    for family, models in families(td_model_of(fits)).items():
        for phase, scores in by_phase.items():
            bics, nlls = (score.reindex(columns=models) for score in scores)
            keys = {"family": family, "phase": phase}
            anovas.append(keys | _unless_alike(repeated_measures_anova(bics, brief=brief), nlls))
            for a, b in combinations(models, 2):
                test = _unless_alike(paired_test(bics[a], bics[b]), nlls[[a, b]])
                pairs.append(keys | {"model_a": a, "model_b": b} | test | _outlier(bics[a] - bics[b], test))
    return {"anova": pd.DataFrame(anovas), "model_pairs": pd.DataFrame(pairs)}


def same_likelihood(nlls: pd.DataFrame) -> bool:
    """Of participants by models."""
    return bool(np.ptp(nlls.to_numpy(float), axis=1).max() < SAME_NLL)


def phase_tests(fits: pd.DataFrame) -> pd.DataFrame:
    """ω and θ between every pair of phases, in each model that has an ω."""
    phases, rows = phases_of(fits), []
    for model, part in fits[fits["omega"].notna()].groupby("model", sort=False, observed=True):
        values = estimates(part)
        flags = _flags(values, phases)
        for parameter in [name for name in ("omega", "theta") if name in parameters_of(part)]:
            wide = by_participant(values, "phase", parameter)
            for a, b in _pairs(phases):
                keys = {"model": model, "parameter": parameter, "phase_a": a, "phase_b": b}
                both = wide.reindex(columns=[a, b])
                test = count_unidentified(paired_test(both[a], both[b]), flags[[a, b]].any(axis=1), both)
                rows.append(keys | test | ({} if b else {"undefined": ONE_PHASE}))
    return pd.DataFrame(rows)


def correlation_tests(measures: pd.DataFrame) -> pd.DataFrame:
    """The hybrid's ω with θ and with excessive distance, in each phase, from `hybrid_measures`."""
    rows = []
    for other in ("theta", "excessive_distance"):
        for phase, part in measures.set_index("participant").groupby("phase", sort=False, observed=True):
            test = correlation(part["omega"], part[other])
            test = count_unidentified(test, part["unidentified"], part[["omega", other]])
            rows.append({"phase": phase, "x": "omega", "y": other} | test)
    return pd.DataFrame(rows)


def correlation_differences(measures: pd.DataFrame) -> pd.DataFrame:
    """Whether r(ω, θ) differs between each pair of phases, among those who have both."""
    phases = phases_of(measures)
    values = {name: by_participant(measures, "phase", name) for name in ("omega", "theta")}
    flags, rows = _flags(measures, phases), []
    for a, b in _pairs(phases):
        wide = pd.DataFrame({f"{name} in {p}": values[name].get(p) for p in (a, b) for name in values})
        test = count_unidentified(correlation_difference(wide), flags[[a, b]].any(axis=1), wide)
        rows.append({"phase_a": a, "phase_b": b} | test | ({} if b else {"undefined": ONE_PHASE}))
    return pd.DataFrame(rows)


def count_unidentified(test: Row, unidentified: pd.Series, values: pd.DataFrame) -> Row:
    """Adds how many of those tested have a fit that identifies only θω. If all do, there is nothing to test."""
    among_tested = unidentified.to_numpy(bool)[values.notna().to_numpy().all(axis=1)]
    if len(among_tested) and among_tested.all():
        test = without_test(test, NONE_IDENTIFIED)
    return test | {"n_unidentified": int(among_tested.sum())}


def _unless_alike(test: Row, nlls: pd.DataFrame) -> Row:
    """Where n differs a little between people, BIC's penalty alone would give a huge F or t."""
    return without_test(test, SAME_LIKELIHOOD) if same_likelihood(nlls) else test


def _outlier(differences: pd.Series, test: Row) -> Row:
    """One person who loops for thousands of moves can hide a difference that nearly everyone shows."""
    if test["p"] >= SIGNIFICANCE and test["n"] >= FEWEST_FOR_OUTLIER:
        squares = (differences - differences.mean()) ** 2
        if (share := squares.max() / squares.sum()) > 0.5:
            return {"outlier": squares.idxmax(), "outlier_share": share}
    return {"outlier": "", "outlier_share": np.nan}


def _pairs(phases: list[str]) -> list[tuple[str, str]]:
    """A lone phase is paired with none, so that its table has a row to hold the reason."""
    return list(combinations(phases, 2)) or [(phases[0], "")]


def _flags(measures: pd.DataFrame, phases: list[str]) -> pd.DataFrame:
    return by_participant(measures, "phase", "unidentified").reindex(columns=[*phases, ""]).eq(True)
