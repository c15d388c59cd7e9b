# The paper's statistics and findings, the learning curves, and their summary.

GROUPS, COVARIATES = CONFIG.statistics.groups, CONFIG.statistics.covariates
STATISTICS = tables(
    "stats",
    *("findings", "models", "anova", "model_pairs", "phase_pairs", "correlations", "correlation_differences"),
    *("parameters", "excessive_distance", "sensitivity", "left_out", "learning", "learning_curves"),
    *(["group_anova", "group_pairs", "group_means", "group_models", "learning_groups"] if GROUPS else []),
    *(["covariates"] if COVARIATES else []),
    *(["unmatched"] if GROUPS or COVARIATES else []),
)
# These only rearrange the fits and the behaviour for the figures, so the workbook does without them.
POINTS = tables("stats", "measures", "model_scores", *(["tested_values"] if GROUPS or COVARIATES else []))


rule measure_behaviour:
    input:
        study=STUDY,
    output:
        **tables("stats", "behaviour", "trials"),
    script:
        "../../scripts/measure_behaviour.py"


rule compute_statistics:
    input:
        **tables("stats", "behaviour", "trials"),
        fits=FITS,
        participants=PARTICIPANTS,
    output:
        **STATISTICS,
        **POINTS,
    params:
        settings=CONFIG.statistics.only("groups", "covariates", "fixed_phase", "random_phase"),
    script:
        "../../scripts/compute_statistics.py"


rule summarise_paper:
    input:
        **STATISTICS,
        **tables("stats", "selection", "behaviour"),
        fits=FITS,
    output:
        summary=f"{OUT}/summary.txt",
        workbook=f"{OUT}/tables.xlsx",
    script:
        "../../scripts/summarise_paper.py"


rule paper:
    input:
        rules.check.input,
        rules.fits.input,
        rules.measure_behaviour.output,
        rules.compute_statistics.output,
        rules.summarise_paper.output,
        figures_for("paper"),
