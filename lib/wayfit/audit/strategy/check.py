"""The declaration of the check on strategy over time."""

from wayfit.audit.check import Check
from wayfit.figures.entry import FigureEntry
from wayfit.verification.key_table import EXACT, RESIMULATED, key_table
from wayfit.words.passage import ShownTable

CHECK = Check(
    name="strategy",
    question="Does the hybrid's ω change within a phase?",
    tables=("strategy", "strategy_parameters", "strategy_curves", "strategy_tests", "strategy_checks"),
    exports=("regressors",),
    of_agents=("strategy_checks",),
    quotes=("predictive",),
    cost=2,
    figures=(
        FigureEntry(
            name="audit_strategy",
            topic="strategy",
            title="Strategy over time",
            caption="Left: each participant's smoothed ω, their mean with its 95% interval, and the mean for "
            "simulated agents whose ω is constant. Middle: the mean estimate (solid) and the truth (dashed) for "
            "simulated agents. Means are drawn where a third or more are identified, after removing differences in "
            "level between people. Right: the tests' estimates with 95% intervals.",
            draw="wayfit.audit.strategy.figures:strategy_figure",
            inputs=[
                "audit/strategy_tests",
                "audit/strategy",
                "audit/strategy_curves",
                "audit/strategy_checks",
            ],
        ),
    ),
    shown=(
        ShownTable(
            "audit/strategy_tests.csv",
            "Tests of a change in ω",
            "phase test n change ci p p_holm power verdict reason undefined",
        ),
    ),
    key_numbers=(
        key_table("audit/strategy_tests.csv", "phase test", (RESIMULATED, "change"), (EXACT, "verdict")),
    ),
)
