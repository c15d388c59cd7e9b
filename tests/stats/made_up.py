"""Made-up tables of fits, built so that every published finding holds."""

import numpy as np
import pandas as pd

from wayfit.config.statistics import Statistics
from wayfit.stats.tables import statistics_tables
from wayfit.study.participants import in_long_form
from wayfit.words.notes import with_notes

MODELS = {"td0": 2, "td1": 2, "td_lambda": 3, "model_based": 1, "hybrid": 4, "hybrid_forward": 5, "random": 0}
# Each model's BIC above the participant's level, and the direction of r(ω, θ).
FIXED = ([20, 40, 20, 50, 0, 10, 90], 1)
RANDOM = ([60, 60, 40, 20, 0, -15, 200], -1)


def made_up(n=24, phases=("fixed", "random"), seed=0):
    """fits and behaviour. Phases take turns at being like Fixed and like Random."""
    rng = np.random.default_rng(seed)
    people = [f"{who:03}" for who in range(n)]
    fits, behaviour = [], []
    for position, phase in enumerate(phases):
        gaps, direction = (FIXED, RANDOM)[position % 2]
        omega = 0.5 - 0.2 * direction + rng.uniform(-0.15, 0.15, n)
        theta = 7 + 2 * direction + 10 * direction * (omega - omega.mean()) + rng.normal(0, 0.3, n)
        level = rng.uniform(100, 200, n)
        for (model, k), gap in zip(MODELS.items(), gaps, strict=True):
            noise = rng.normal(0, 2, n)
            bic = level + gap + noise - noise.mean()
            table = pd.DataFrame({"participant": people, "phase": phase, "model": model})
            fits.append(
                table.assign(
                    theta=theta if k else np.nan,
                    omega={"hybrid": omega, "hybrid_forward": omega / 2}.get(model, np.nan),
                    nll=(bic - k * np.log(50)) / 2,
                    k=k,
                    n_choices=50,
                    n_trials=45,
                    bic=bic,
                    chance_nll=200.0,
                    at_bound=np.nan,
                    unidentified=np.nan,
                    td_model="td_lambda",
                    bic_n="choices",
                )
            )
        walked = {"excessive_distance": 2 - 2 * omega + rng.normal(0, 0.05, n), "share_finished": 0.9}
        behaviour.append(pd.DataFrame({"participant": people, "phase": phase, "n_trials": 45} | walked))
    return pd.concat(fits, ignore_index=True), pd.concat(behaviour, ignore_index=True)


def flag(fits, column, text, where):
    return fits.assign(**{column: np.where(where, text, "")})


def made_up_trials(cells, trials=6, rise=0.3, seed=0):
    """For these participants and phases. Efficiency rises by about `rise` within each phase."""
    table = (
        cells[["participant", "phase"]]
        .drop_duplicates()
        .merge(pd.Series(range(1, trials + 1), name="in_phase"), how="cross")
    )
    noise = np.random.default_rng(seed).uniform(-0.1, 0.1, len(table))
    efficiency = 0.5 + rise * (table["in_phase"] - 1) / (trials - 1) + noise
    in_study = table.groupby("participant").cumcount() + 1
    return table.assign(in_study=in_study, efficiency=efficiency, excessive_distance=1 / efficiency - 1)


def people(**columns):
    n = len(next(iter(columns.values())))
    return in_long_form(pd.DataFrame({"participant": [f"{who:03}" for who in range(n)], **columns}))


def all_tables(fits, behaviour, participants=None, **settings):
    """Those of stats/, and the fits."""
    tables = statistics_tables(fits, behaviour, made_up_trials(fits), participants, Statistics(**settings))
    return with_notes(tables) | {"fits": fits}
