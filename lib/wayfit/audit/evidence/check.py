"""The declaration of the check on strategies."""

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import ESTIMATE, key_table
from wayfit.words.passage import ShownTable

CHECK = Check(
    name="evidence",
    question="Which strategies do the participants use, and is there evidence of a map?",
    tables=("strategy_evidence", "strategy_profiles", "strategy_ceiling"),
    needs=("groups",),
    figures=(
        FigureEntry(
            name="audit_evidence",
            topic="evidence",
            title="Evidence for each strategy",
            caption="Left: what the prediction of held-out choices loses without each strategy, as a mean with its "
            "95% interval. A filled circle marks a strategy that is used, and a cross one that is avoided. Right: "
            "each participant's weight for it, which is positive in the strategy's own direction.",
            draw="wayfit.audit.evidence.figures:evidence_figure",
            inputs=["audit/strategy_evidence", "audit/strategy_profiles"],
        ),
    ),
    shown=(
        ShownTable(
            "audit/strategy_evidence.csv",
            "Evidence for each strategy",
            "phase group strategy tested_with n weight gain ci p verdict reason",
            "The gain is the held-out NLL for each choice that is lost without the strategy. p is one-sided.",
        ),
        ShownTable(
            "audit/strategy_ceiling.csv",
            "What is left to explain",
            "phase n chance navigator flexible left ci share_explained",
            "Held-out NLL for each choice. What is left is the navigator's above that of boosted trees.",
        ),
    ),
    key_numbers=(
        key_table("audit/strategy_evidence.csv", "phase column group strategy", (ESTIMATE, "gain")),
    ),
)
