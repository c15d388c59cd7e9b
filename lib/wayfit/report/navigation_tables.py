"""The tables of the navigation study and its audit."""

from typing import TYPE_CHECKING

from wayfit.report.findings import judge
from wayfit.report.table_designs import (
    COMPARISON,
    COMPARISON_NOTE,
    MEAN_AND_SPREAD,
    MODEL,
    P_HOLM,
    PAIRED_BIC,
    PARAMETER,
    PARTICIPANT,
    PHASE,
    PROBLEM,
    REMARKS,
    Column,
    F,
    N,
    P,
    T,
    TableDesign,
    Tables,
    interval,
    number,
    p_value,
    pair,
    percent,
    words,
)
from wayfit.stats.wording import parameter_symbol

if TYPE_CHECKING:
    import pandas as pd

_FAMILY = words("Family", "family", {"td": "TD", "hybrid": "Hybrid"}.__getitem__)
_MEASURE, _COLUMN = words("Measure", "measure", parameter_symbol), words("Column", "column")
_CALIBRATED = (
    *(p_value("Naive p", "p_naive"), interval("Null range", "null_low", "null_high")),
    *(
        p_value("Calibrated p", "p_calibrated"),
        words("Calibrated verdict", "verdict"),
        percent("Power", "power"),
    ),
)
_NULL = "The null range holds 95% of simulated cohorts"


def _findings(tables: Tables) -> "pd.DataFrame":
    judged = judge(tables)
    names = ("finding", "published", "observed", "test", "verdict", "calibrated", "audit")
    return tables["audit/findings.csv"].assign(
        **{name: [getattr(row, name) for row in judged] for name in names}
    )


FINDINGS = TableDesign(
    "audit/findings.csv",
    "The published findings",
    [
        *(words("Finding", "finding"), words("Published", "published"), words("Observed", "observed")),
        Column("Test", lambda row: ". ".join(filter(None, [row["test"], row["calibrated"]])), numeric=False),
        *(words("Verdict", "verdict"), words("Audit", "audit")),
    ],
    "“A < B” is significantly lower, and “A ≈ B” is no significant difference, by the uncorrected p < .05.",
    main=True,
    rows=_findings,
)
NAVIGATION = (
    FINDINGS,
    TableDesign(
        "data/quality.csv",
        "What was cut, merged or left out",
        [
            PARTICIPANT,
            PHASE,
            words("Trial", "trial", lambda trial: trial.removesuffix(".0")),
            *PROBLEM,
            words("Detail", "detail"),
        ],
    ),
    TableDesign(
        "stats/left_out.csv",
        "Who is left out of some tests",
        [PARTICIPANT, PHASE, words("Reason", "reason")],
    ),
    TableDesign(
        "stats/excessive_distance.csv",
        "Excessive distance",
        [PHASE, *MEAN_AND_SPREAD, percent("Trials finished", "share_finished")],
        "(moves − shortest) / shortest, averaged over each participant's finished trials.",
        main=True,
    ),
    TableDesign(
        "stats/anova.csv",
        "Repeated-measures ANOVAs on BIC",
        [
            _FAMILY,
            PHASE,
            N,
            F,
            P,
            p_value("p (GG)", "p_gg"),
            P_HOLM,
            number("Partial η²", "partial_eta2"),
            REMARKS,
        ],
        "The hybrid family is the selected TD model, the model-based one and the hybrid. GG is Greenhouse–Geisser.",
        main=True,
    ),
    TableDesign(
        "stats/model_pairs.csv",
        "Paired t-tests on BIC",
        [PHASE, *PAIRED_BIC, REMARKS],
        "Below zero, the first model fits better. Holm's correction is over the three pairs of one ANOVA.",
        main=True,
    ),
    TableDesign(
        "stats/parameters.csv",
        "The hybrid's parameters",
        [
            PHASE,
            PARAMETER,
            *MEAN_AND_SPREAD,
            number("On a bound", "n_at_bound", 0),
            number("Not identified", "n_unidentified", 0),
        ],
        main=True,
        rows=lambda tables: tables["stats/parameters.csv"].query("model == 'hybrid'"),
    ),
    TableDesign(
        "stats/phase_pairs.csv",
        "ω and θ between phases",
        [
            MODEL,
            PARAMETER,
            pair("Phases", "phase"),
            number("Difference", "difference"),
            interval(),
            T,
            P,
            P_HOLM,
            number("dz", "cohen_dz"),
            REMARKS,
        ],
        "Paired t-tests, in each model that has an ω.",
        main=True,
        rows=lambda tables: tables["stats/phase_pairs.csv"].query("phase_b != ''"),
    ),
    TableDesign(
        "audit/correlation.csv",
        "The correlation of ω and θ",
        [PHASE, N, number("r", "r"), *_CALIBRATED, number("Cohorts", "n_cohorts", 0), REMARKS],
        f"Fitting alone can correlate ω and θ, which the naive p ignores. {_NULL} that have no true link.",
        main=True,
    ),
    TableDesign(
        "audit/correlation_differences.csv",
        "r(ω, θ) between phases",
        [pair("Phases", "phase"), N, number("Difference", "difference"), *_CALIBRATED, REMARKS],
        f"The naive p is that of Steiger's z. {_NULL} that have one true correlation in both phases.",
        main=True,
        rows=lambda tables: tables["audit/correlation_differences.csv"].query("phase_b != ''"),
    ),
    TableDesign(
        "stats/correlations.csv",
        "The correlation of ω and excessive distance",
        [PHASE, N, number("r", "r"), interval(), P, P_HOLM, REMARKS],
        main=True,
        rows=lambda tables: tables["stats/correlations.csv"].query("y != 'theta'"),
    ),
    TableDesign(
        "stats/models.csv",
        "All fitted models",
        [PHASE, *COMPARISON, number("Pseudo-R²", "pseudo_r2", 3), number("Mean ω", "omega")],
        COMPARISON_NOTE,
        main=True,
    ),
)
AUDIT = (
    TableDesign(
        "audit/recovery.csv",
        "Parameter recovery in simulated agents",
        [
            PHASE,
            MODEL,
            PARAMETER,
            number("Agents", "n_agents", 0),
            number("r", "r"),
            number("Bias", "bias"),
            number("RMSE", "rmse"),
            percent("On a bound", "share_at_bound"),
            REMARKS,
        ],
    ),
    TableDesign(
        "audit/held_out.csv",
        "Prediction of held-out trials",
        [
            PHASE,
            MODEL,
            N,
            number("NLL per choice", "nll_per_choice", 3),
            number("Pseudo-R²", "pseudo_r2", 3),
            percent("Best for", "share_best"),
            number("Above the best", "difference", 3),
            interval(digits=3),
            P_HOLM,
        ],
    ),
    TableDesign(
        "audit/predictive.csv",
        "The hybrid's simulated walks against the participants'",
        [
            PHASE,
            words("Measure", "measure", lambda name: name.replace("_", " ")),
            number("Observed", "observed"),
            number("Predicted", "predicted"),
            interval("95% CI of the difference"),
            P_HOLM,
            REMARKS,
        ],
        rows=lambda tables: tables["audit/predictive.csv"].query("model == 'hybrid'"),
    ),
    TableDesign(
        "audit/interval_coverage.csv",
        "Coverage of the intervals in simulated agents",
        [
            PHASE,
            PARAMETER,
            number("Agents", "n_agents", 0),
            number("Coverage", "coverage"),
            interval(),
            percent("Median share of the range", "median_share_of_range"),
        ],
    ),
    TableDesign(
        "audit/strategy_tests.csv",
        "Tests of a change in ω",
        [
            PHASE,
            words("Test", "test"),
            N,
            number("Change", "change"),
            interval(),
            P,
            percent("Power", "power"),
            words("Verdict", "verdict"),
            words("Why", "reason"),
            REMARKS,
        ],
    ),
)
GROUPS = (
    TableDesign(
        "stats/group_anova.csv",
        "ANOVAs of group by phase",
        [
            _COLUMN,
            _MEASURE,
            words("Effect", "effect"),
            N,
            F,
            P,
            p_value("p (GG)", "p_gg"),
            P_HOLM,
            number("Partial η²", "partial_eta2"),
            REMARKS,
        ],
        main=True,
    ),
    TableDesign(
        "stats/group_pairs.csv",
        "Welch's t-tests between groups",
        [
            _COLUMN,
            _MEASURE,
            PHASE,
            pair("Groups", "group"),
            number("Difference", "difference"),
            interval(),
            T,
            P,
            P_HOLM,
            number("Hedges' g", "hedges_g"),
            REMARKS,
        ],
    ),
    TableDesign(
        "stats/group_means.csv",
        "Means by group",
        [_COLUMN, _MEASURE, PHASE, words("Group", "group"), *MEAN_AND_SPREAD],
        main=True,
    ),
)
COVARIATES = TableDesign(
    "stats/covariates.csv",
    "Correlations with covariates",
    [_COLUMN, _MEASURE, PHASE, N, number("r", "r"), interval(), P, P_HOLM, REMARKS],
    main=True,
)
UNMATCHED = TableDesign(
    "stats/unmatched.csv",
    "Who is left out of tests on groups or covariates",
    [PARTICIPANT, _COLUMN, words("Reason", "reason")],
)
