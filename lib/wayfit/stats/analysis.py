"""The paper's tests, for any number of phases and participants. Each function gives one tidy table."""

from itertools import combinations

import numpy as np
import pandas as pd
import pingouin

from wayfit.stats.criteria import POWER, SIGNIFICANCE
from wayfit.stats.dependent_correlations import correlation_difference
from wayfit.stats.fitted import families, only_product_identified, parameters_of, phases_of
from wayfit.stats.guarded import (
    by_participant,
    correlation,
    paired_test,
    paired_tests,
    repeated_measures_anova,
    with_holm,
)
from wayfit.stats.wording import NAIVE_CORRELATION, ONE_PHASE, too_few

SAME_NLL = 1e-4
FEWEST_FOR_OUTLIER = 20  # among fewer, one person often gives half of the variance by chance


def model_tests(
    fits: pd.DataFrame, td_model: str, *, brief: bool = False
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The ANOVA on BIC for each family and phase, and the paired t-tests, corrected within each ANOVA."""
    by_phase = {
        phase: [by_participant(part, "model", score) for score in ("bic", "nll")]
        for phase, part in fits.groupby("phase", sort=False, observed=True)
    }
    anovas, pairs = [], {}
    for family, models in families(td_model).items():
        for phase, scores in by_phase.items():
            bics, nlls = (score.reindex(columns=models) for score in scores)
            anova = repeated_measures_anova(bics, brief=brief) | {"note": _penalty_note(nlls)}
            anovas.append({"family": family, "phase": phase} | anova)
            tests = paired_tests(bics)
            notes = [
                _penalty_note(nlls[[a, b]]) or _outlier_note(bics[a] - bics[b], p)
                for (a, b), p in zip(combinations(models, 2), tests["p"], strict=True)
            ]
            pairs[family, phase] = tests.assign(note=notes)
    pair_table = pd.concat(pairs, names=["family", "phase"]).reset_index(["family", "phase"])
    return with_holm(pd.DataFrame(anovas)), pair_table.reset_index(drop=True)


def phase_tests(fits: pd.DataFrame) -> pd.DataFrame:
    """ω and θ between every pair of phases, in each model that has an ω, corrected within the model."""
    tables = []
    for model, part in fits[fits["omega"].notna()].groupby("model", sort=False, observed=True):
        phases = phases_of(fits)
        flags = _flags(part.assign(unidentified=only_product_identified(part)), phases)
        rows = []
        for parameter in [name for name in ("omega", "theta") if name in parameters_of(part)]:
            wide = by_participant(part, "phase", parameter).reindex(columns=phases)
            for a, b in _pairs(phases):
                keys = {"model": model, "parameter": parameter, "phase_a": a, "phase_b": b}
                both = wide.reindex(columns=[a, b])
                test = paired_test(both[a], both[b]) | _unidentified(flags, both, [a, b])
                rows.append(keys | test | ({} if b else {"undefined": ONE_PHASE}))
        tables.append(with_holm(pd.DataFrame(rows)))
    return pd.concat(tables, ignore_index=True)


def correlation_tests(measures: pd.DataFrame) -> pd.DataFrame:
    """The hybrid's ω with θ and with excessive distance, in each phase, from `hybrid_measures`."""
    rows = []
    for other in ("theta", "excessive_distance"):
        for phase in phases_of(measures):
            part = measures[measures["phase"] == phase].set_index("participant")
            rows.append(
                {"phase": phase, "x": "omega", "y": other}
                | correlation(part["omega"], part[other])
                | {"n_unidentified": int(part["unidentified"][part[other].notna()].sum())}
                | {"note": NAIVE_CORRELATION if other == "theta" else ""}
            )
    return with_holm(pd.DataFrame(rows))


def correlation_differences(measures: pd.DataFrame) -> pd.DataFrame:
    """Whether r(ω, θ) differs between each pair of phases, among those who have both."""
    phases = phases_of(measures)
    values = {name: by_participant(measures, "phase", name) for name in ("omega", "theta")}
    flags, rows = _flags(measures, phases), []
    for a, b in _pairs(phases):
        wide = pd.DataFrame({f"{name} in {p}": values[name].get(p) for p in (a, b) for name in values})
        test = correlation_difference(wide) | _unidentified(flags, wide, [a, b])
        reason = {} if b else {"undefined": ONE_PHASE}
        rows.append({"phase_a": a, "phase_b": b} | test | reason | {"note": NAIVE_CORRELATION})
    return with_holm(pd.DataFrame(rows))


def sensitivity(fits: pd.DataFrame) -> pd.DataFrame:
    """The smallest r that each phase's participants can detect, in a two-sided test."""
    rows = [
        {
            "phase": phase,
            "n": n,
            "power": POWER,
            "significance": SIGNIFICANCE,
            "smallest_r": pingouin.power_corr(n=n, power=POWER, alpha=SIGNIFICANCE) if n > 4 else np.nan,
            "undefined": "" if n > 4 else too_few(n, 5),
        }
        for phase, n in fits.groupby("phase", sort=False, observed=True)["participant"].nunique().items()
    ]
    return pd.DataFrame(rows)


def missing_values(fits: pd.DataFrame, behaviour: pd.DataFrame) -> pd.DataFrame:
    """Everyone who is left out of some test, in full: participant, phase and the reason."""
    keys = ["participant", "phase"]
    people = pd.unique(pd.concat([behaviour["participant"], fits["participant"]]).astype(str))
    cells = pd.MultiIndex.from_product([people, phases_of(fits)], names=keys)
    fitted = cells.isin(pd.MultiIndex.from_frame(fits[keys]))
    measured = cells.isin(pd.MultiIndex.from_frame(behaviour.dropna(subset="excessive_distance")[keys]))
    reason = np.where(fitted, "no finished trial gives an excessive distance", "no fit in this phase")
    return cells.to_frame(index=False).assign(reason=reason)[~(fitted & measured)].reset_index(drop=True)


def _penalty_note(nlls: pd.DataFrame) -> str:
    """Where n differs a little between people, BIC's penalty alone gives a huge F or t."""
    if np.ptp(nlls.to_numpy(float), axis=1).max() < SAME_NLL:
        return (
            "These models have the same likelihood for every participant, so only BIC's penalty can differ."
        )
    return ""


def _outlier_note(differences: pd.Series, p: float) -> str:
    """One person who loops for thousands of moves can hide a difference that nearly everyone shows."""
    if not p >= SIGNIFICANCE or differences.count() < FEWEST_FOR_OUTLIER:
        return ""
    squares = (differences - differences.mean()) ** 2
    if (share := squares.max() / squares.sum()) <= 0.5:
        return ""
    return (
        f"Participant {squares.idxmax()} alone gives {share:.0%} of the variance in this test, "
        "which can hide a difference."
    )


def _pairs(phases: list[str]) -> list[tuple[str, str]]:
    """A lone phase is paired with none, so that its table has a row to hold the reason."""
    return list(combinations(phases, 2)) or [(phases[0], "")]


def _flags(measures: pd.DataFrame, phases: list[str]) -> pd.DataFrame:
    return by_participant(measures, "phase", "unidentified").reindex(columns=[*phases, ""]).eq(True)


def _unidentified(flags: pd.DataFrame, values: pd.DataFrame, phases: list[str]) -> dict[str, int]:
    """Counts the participants in a test whose ω is not identified in one of its phases."""
    return {"n_unidentified": int((flags[phases].any(axis=1) & values.notna().all(axis=1)).sum())}
