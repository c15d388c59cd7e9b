"""The declaration of the robustness check."""

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import EXACT, key_table
from wayfit.words.passage import ShownTable
from wayfit.words.sentences import SEPARATE_FITS_LABEL

CHECK = Check(
    name="robustness",
    question="Do the results depend on the choices of method?",
    tables=("robustness", "robustness_variants", "robustness_estimates", "survival"),
    needs=("data",),
    cost=5,
    figures=(
        FigureEntry(
            name="audit_robustness",
            topic="robustness",
            title="Robustness",
            caption="Above: each finding's verdict by the paper's method under each variant of it, ringed where it "
            "differs from the study's own. For a simulated study, the bars give the share of fresh cohorts that "
            "show it, with 95% intervals. Below: the mean of the hybrid's separate fits of ω in each phase. Dotted "
            "lines are the study's own.",
            label=SEPARATE_FITS_LABEL,
            draw="wayfit.audit.robustness.figures:robustness_figure",
            inputs=[
                "audit/survival",
                "audit/robustness",
                "audit/robustness_variants",
                "audit/robustness_estimates",
            ],
        ),
    ),
    shown=(
        ShownTable(
            "audit/robustness_estimates.csv",
            "The separate fits under each variant of the method",
            "variant phase td_model best_model hybrid_omega hybrid_theta",
        ),
    ),
    key_numbers=(key_table("audit/survival.csv", "finding", (EXACT, "n_variants n_same")),),
)
