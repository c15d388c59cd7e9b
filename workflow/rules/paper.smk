# The paper's statistics, findings, summary and figures.

PAPER_STATISTICS = [
    *("anova", "model_pairs", "phase_pairs", "correlations", "correlation_differences", "findings"),
    *("parameters", "excessive_distance", "sensitivity", "left_out", "measures"),
]
GROUP_STATISTICS = [
    *(["group_anova", "group_pairs", "group_means", "group_models"] if CONFIG.statistics.groups else []),
    *(["covariates"] if CONFIG.statistics.covariates else []),
    *(["unmatched", "tested_values"] if CONFIG.statistics.groups or CONFIG.statistics.covariates else []),
]
PAPER_TABLES = {
    name: f"{OUT}/stats/{name}.csv"
    for name in ["selection", "models", *PAPER_STATISTICS, *GROUP_STATISTICS, "behaviour", "model_scores"]
} | {"fits": f"{OUT}/fits.csv"}
# The other tables only rearrange the fits and the behaviour for the figures.
MAIN_TABLES = {
    name: PAPER_TABLES[name]
    for name in ["findings", *PAPER_TABLES]
    if name not in ("measures", "model_scores", "tested_values")
}


rule compute_statistics:
    input:
        fits=PAPER_TABLES["fits"],
        behaviour=PAPER_TABLES["behaviour"],
        selection=PAPER_TABLES["selection"],
    output:
        **{name: PAPER_TABLES[name] for name in PAPER_STATISTICS},
    log:
        f"{LOGS}/compute_statistics.log",
    group:
        "statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("compute_statistics"),
        settings=given(CONFIG.statistics.model_dump(include={"fixed_phase", "random_phase"})),
        bic_n=CONFIG.method.bic_n,
    script:
        "../../scripts/compute_statistics.py"


rule compare_all_models:
    input:
        fits=PAPER_TABLES["fits"],
    output:
        models=PAPER_TABLES["models"],
        model_scores=PAPER_TABLES["model_scores"],
    log:
        f"{LOGS}/compare_all_models.log",
    group:
        "statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("compare_all_models"),
    script:
        "../../scripts/compare_all_models.py"


if GROUP_STATISTICS:

    rule compare_groups:
        input:
            fits=PAPER_TABLES["fits"],
            behaviour=PAPER_TABLES["behaviour"],
            participants=f"{OUT}/data/participants.csv",
        output:
            **{name: PAPER_TABLES[name] for name in GROUP_STATISTICS},
        log:
            f"{LOGS}/compare_groups.log",
        group:
            "statistics"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=15,
        params:
            code=code("compare_groups"),
            settings=given(CONFIG.statistics.model_dump(include={"groups", "covariates"})),
        script:
            "../../scripts/compare_groups.py"


rule summarise_paper:
    input:
        **MAIN_TABLES,
    output:
        summary=f"{OUT}/summary.txt",
    log:
        f"{LOGS}/summarise_paper.log",
    group:
        "statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("summarise_paper"),
    script:
        "../../scripts/summarise_paper.py"


rule write_workbook:
    input:
        **MAIN_TABLES,
    output:
        workbook=f"{OUT}/tables.xlsx",
    log:
        f"{LOGS}/write_workbook.log",
    group:
        "statistics"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("write_workbook"),
    script:
        "../../scripts/write_workbook.py"


rule paper:
    input:
        rules.check.input,
        rules.fits.input,
        PAPER_TABLES.values(),
        rules.summarise_paper.output,
        rules.write_workbook.output,
        figures_for("paper"),
