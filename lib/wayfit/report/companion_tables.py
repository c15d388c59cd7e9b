"""The tables of the relearning and observer studies."""

from wayfit.report.table_designs import (
    COMPARISON,
    COMPARISON_NOTE,
    MODEL,
    PAIRED_BIC,
    PARTICIPANT,
    PROBLEM,
    REMARKS,
    Column,
    N,
    TableDesign,
    interval,
    number,
    words,
)

CIRCUIT = TableDesign(
    "relearning/verdicts.csv",
    "The circuit's claims, in simulated animals",
    [
        *(words("Claim", "claim"), words("Verdict", "verdict")),
        Column("Comparisons that hold", lambda row: f"{row['held']} of {row['comparisons']}"),
        interval("Range of Cliff's δ", "smallest_effect", "largest_effect"),
        Column(
            "Follows from the assumptions",
            lambda row: "yes" if row["follows_from_assumptions"] else "no",
            numeric=False,
        ),
    ],
    main=True,
)


def fitted_tables(study: str, models: str) -> list[TableDesign]:
    recovery = [
        MODEL,
        words("Parameter", "parameter"),
        N,
        number("Spearman's ρ", "spearman"),
        number("Median error", "median_error"),
    ]
    return [
        TableDesign(
            f"{study}/comparison.csv", f"Comparison of the {models}", COMPARISON, COMPARISON_NOTE, main=True
        ),
        TableDesign(
            f"{study}/paired_tests.csv",
            f"Paired t-tests on the {models}' BIC",
            [*PAIRED_BIC, REMARKS],
            "Below zero, the first model fits better.",
            main=True,
        ),
        TableDesign(
            f"{study}/parameter_recovery.csv",
            f"Recovery of the {models}' parameters in simulation",
            [*recovery, REMARKS],
        ),
        TableDesign(
            f"{study}/quality.csv",
            "What was skipped or left out",
            [PARTICIPANT, *PROBLEM, number("Trials", "trials", 0)],
        ),
    ]
