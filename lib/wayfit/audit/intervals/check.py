"""The declaration of the check on each participant's intervals."""

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import ESTIMATE, key_table
from wayfit.words.passage import ShownTable

CHECK = Check(
    name="intervals",
    question="How well are each participant's parameters known?",
    tables=("intervals", "interval_coverage"),
    of_agents=("interval_coverage",),
    needs=("population",),
    figures=(
        FigureEntry(
            name="audit_intervals",
            topic="intervals",
            title="Profile-likelihood intervals",
            caption="Each participant's fit (dot) and 95% interval (line), in the order of the fits. Above each "
            "panel is the share of simulated agents whose interval held their true value.",
            draw="wayfit.audit.intervals.figures:intervals_figure",
            inputs=["audit/intervals", "audit/interval_coverage"],
        ),
    ),
    shown=(
        ShownTable(
            "audit/interval_coverage.csv",
            "Coverage of the intervals in simulated agents",
            "phase parameter n_agents coverage ci median_share_of_range",
        ),
    ),
    key_numbers=(key_table("audit/intervals.csv", "phase parameter", (ESTIMATE, "low high")),),
)
