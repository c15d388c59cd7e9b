"""The figures about the estimates and r(ω, θ), for the rules, the report and the docs. It imports nothing heavy."""

from wayfit.figures.catalogue import Entry

FIGURES = (
    Entry(
        1,
        "figures/audit_hierarchical",
        "Hierarchical estimates against plain fits",
        "Simulated agents' estimates against their true values, by plain fits (grey) and by empirical Bayes "
        "(coloured). Above each panel is the root-mean-square error of each, and of the group's mean.",
        "draw_hierarchical",
        "audit/estimate_errors.csv",
    ),
    Entry(
        2,
        "figures/audit_correlation",
        "The calibrated test of r(ω, θ)",
        "The fitted correlation in simulated cohorts against their true one: the mean, and the band that holds "
        "95% of cohorts. The bar at 0 is the null, and the solid line is the observed r. The dashed diagonal is "
        "where a perfect method would lie. A flat band means that the design cannot tell.",
        "draw_calibration",
        "audit/correlation.csv",
    ),
    Entry(
        3,
        "figures/audit_intervals",
        "Profile-likelihood intervals",
        "Each participant's fit (dot) and 95% interval (line), in the order of the fits. Above each panel is the "
        "share of simulated agents whose interval held their true value.",
        "draw_intervals",
        "audit/intervals.csv",
    ),
)
STEMS = {entry.rule: entry.stem for entry in FIGURES}
