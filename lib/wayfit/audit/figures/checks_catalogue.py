"""The tables and figures of the audit's checks and of planning, for the rules and the report. Nothing heavy."""

from wayfit.figures.catalogue import Entry

TABLES = (
    *("recovery", "recovery_agents", "tradeoffs", "confusion"),
    *("model_selection", "held_out", "held_out_participants"),
    *("predictive", "predictive_participants", "learning_curves"),
    *("robustness", "robustness_variants", "robustness_estimates", "survival"),
    *(
        "strategy",
        "strategy_parameters",
        "strategy_curves",
        "strategy_tests",
        "strategy_checks",
        "regressors",
    ),
    "checks_sentences",
)

FIGURES = (
    Entry(
        1,
        "figures/audit_recovery",
        "Parameter recovery",
        "The hybrid's fitted parameters against the true ones, for simulated agents that walked the participants' "
        "own trials. The dashed line is perfect recovery.",
        "draw_checks",
        "audit/recovery.csv",
    ),
    Entry(
        2,
        "figures/audit_confusion",
        "Model confusion",
        "For simulated agents of each model (rows), the share that each model fits best by BIC (columns).",
        "draw_checks",
        "audit/confusion.csv",
    ),
    Entry(
        3,
        "figures/audit_comparison",
        "Model comparison beyond mean BIC",
        "Left: each model's estimated frequency in the population, with its protected exceedance probability above "
        "the bar. Right: how well a fit to the first two thirds of a phase predicts the rest. Dots are "
        "participants, open circles are means, and values below −1 are drawn at −1.",
        "draw_checks",
        "audit/model_selection.csv",
    ),
    Entry(
        4,
        "figures/audit_predictive",
        "Predictive checks",
        "Each fitted model walks the participants' own trials. The first panel of each phase is the learning curve "
        "of excessive distance, with the participants' 95% interval in grey. In the others, dots are participants "
        "or their models, open circles are means, and the dashed line is the participants' mean. A cross marks a "
        "model that misses them by 0.2 of their SD or more (paired t-test, Holm-corrected).",
        "draw_checks",
        "audit/predictive.csv",
    ),
    Entry(
        5,
        "figures/audit_robustness",
        "Robustness",
        "Each finding's verdict under each variant of the method, ringed where it differs from the study's own. "
        "For a simulated study, the bars give the share of fresh cohorts that show it, with 95% intervals. "
        "Findings on r(ω, θ) use the naive test: audit/correlation.csv has the calibrated one.",
        "draw_checks",
        "audit/survival.csv",
    ),
    Entry(
        6,
        "figures/audit_strategy",
        "Strategy over time",
        "Left: each participant's smoothed ω, their mean with its 95% interval, and the mean for simulated agents "
        "whose ω is constant. Middle: the mean estimate (solid) and the truth (dashed) for simulated agents. Means "
        "are drawn where a third or more are identified, after removing differences in level between people. "
        "Right: the tests' estimates with 95% intervals.",
        "draw_checks",
        "audit/strategy_tests.csv",
    ),
)

PLANNING_TABLES = ("recovery", "power", "group_power", "sentences")
PLANNING_FIGURE = Entry(
    1,
    "figures/planning",
    "Planning",
    "Simulated studies of several sizes. For each phase: the hybrid's recovery against the number of trials, and "
    "the power to find a difference in ω between two groups, with 95% intervals. Below: the share of studies that "
    "show each finding. Findings on r(ω, θ) use the naive test: audit/correlation.csv has the calibrated one.",
    "summarise_plans",
    "planning/power.csv",
)
