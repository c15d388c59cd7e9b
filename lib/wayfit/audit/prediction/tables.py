"""The tables on which model predicts best, and on which walks like the participants."""

import pandas as pd

from wayfit.audit.audited import AuditedStudy
from wayfit.audit.prediction.comparison_tables import held_out_table, selection_table
from wayfit.audit.prediction.habit_tables import curve_table, predictive_table
from wayfit.audit.prediction.held_out import COLUMNS
from wayfit.audit.tasks import OBSERVED, Pieces, Tables
from wayfit.stats.criteria import pseudo_r2
from wayfit.stats.fitted import in_phase_order

_WHO = ["participant", "phase"]


def tables(pieces: Pieces, audited: AuditedStudy) -> Tables:
    phases = audited.study.phases
    scores = in_phase_order(_held_out_scores(pieces["predicted"]), phases)
    habits = in_phase_order(_habits(pieces["observed"], pieces["imitated"]), phases)
    on_curve = habits["from_trial"] > 0
    by_phase = habits.loc[~on_curve, [*_WHO, "model", "measure", "value"]]
    held_out, predictive = held_out_table(scores), predictive_table(by_phase)
    best = _best_models(held_out, audited.fitted.fits)
    return {
        "model_selection": selection_table(audited.fitted.fits),
        "held_out": held_out,
        "held_out_participants": scores,
        "predictive": predictive.assign(best=predictive["model"] == predictive["phase"].map(best)),
        "predictive_participants": by_phase,
        "learning_curves": curve_table(habits[on_curve]),
    }


def _best_models(held_out: pd.DataFrame, fits: pd.DataFrame) -> dict[str, str]:
    """By phase: the best at held-out trials or, where there are none, by summed BIC."""
    summed = fits.groupby(["phase", "model"], sort=False)["bic"].sum()
    by_bic = summed.groupby("phase").idxmin()
    return dict([*by_bic, *held_out.loc[held_out["best"].eq(True), ["phase", "model"]].to_numpy()])


def _held_out_scores(predicted: pd.DataFrame) -> pd.DataFrame:
    scores = predicted.dropna(subset="test_nll")[COLUMNS]
    return scores.assign(
        nll_per_choice=scores["test_nll"] / scores["test_choices"],
        pseudo_r2=pseudo_r2(scores["test_nll"], scores["test_chance_nll"]),
    )


def _habits(observed: pd.DataFrame, imitated: pd.DataFrame) -> pd.DataFrame:
    """Each imitated participant's values, and for each model the mean of the agents in their place."""
    cells = imitated.groupby(["model", *_WHO, "measure", "from_trial"], sort=False)
    means = (cells["total"].sum() / cells["n_agents"].sum()).rename("value").reset_index()
    return pd.concat([observed.merge(means[_WHO].drop_duplicates()).assign(model=OBSERVED), means])
