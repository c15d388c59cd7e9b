"""The declaration of the check on prediction."""

lazy import pandas as pd

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import LIKELIHOOD, key_table
from wayfit.words.passage import ShownTable

CHECK = Check(
    name="prediction",
    question="Which model predicts best, and does it walk like the participants?",
    tables=(
        *("model_selection", "held_out", "held_out_participants"),
        *("predictive", "predictive_participants", "learning_curves"),
    ),
    needs=("rivals",),
    quotes=("confusion",),
    figures=(
        FigureEntry(
            name="audit_comparison",
            topic="prediction",
            title="Prediction of held-out trials",
            caption="How well each model, fitted to the first two thirds of a phase, predicts the rest. Dots are "
            "participants, open circles are means, and values below −1 are drawn at −1.",
            draw="wayfit.audit.prediction.figures:comparison_figure",
            inputs=["audit/held_out", "audit/held_out_participants"],
        ),
        FigureEntry(
            name="audit_predictive",
            topic="prediction",
            title="Predictive checks",
            caption="Each fitted model walks the participants' own trials. The first panel of each phase is the "
            "learning curve of excessive distance, unfinished trials included, with the participants' 95% "
            "interval in grey. In the others, dots are participants or their models, open circles are means, "
            "and the dashed line is the participants' mean. A cross marks a model that misses them by 0.2 of their "
            "SD or more (paired t-test, Holm-corrected).",
            draw="wayfit.audit.prediction.figures:predictive_figure",
            inputs=["audit/predictive", "audit/predictive_participants", "audit/learning_curves"],
        ),
    ),
    shown=(
        ShownTable(
            "audit/held_out.csv",
            "Prediction of held-out trials",
            "phase model n nll_per_choice pseudo_r2 share_best difference ci p_holm",
            "The difference is the NLL for each choice above the best model's.",
        ),
        ShownTable(
            "audit/predictive.csv",
            "The walks of the best model and of the hybrid, against the participants'",
            "phase model measure observed predicted difference ci p_holm undefined",
            where="best or model == 'hybrid'",
        ),
    ),
    key_numbers=(
        key_table("audit/held_out.csv", "phase model", (LIKELIHOOD, "nll_per_choice"), with_rivals=False),
    ),
)


def failed_phases(predictive: pd.DataFrame, model: str = "hybrid") -> list[str]:
    """The phases in which the model's own walks miss the participants', from audit/predictive.csv."""
    missed = (predictive["model"] == model) & predictive["misses"].eq(True)
    return list(predictive.loc[missed, "phase"].unique())
