# The paper's figures. Each can be made alone, by asking for its file.

from wayfit.figures.catalogue import STEMS


rule draw_design:
    input:
        study=STUDY,
    output:
        figure_files(STEMS["draw_design"]),
    log:
        f"{LOGS}/draw_design.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_design"),
    script:
        "../../scripts/draw_design.py"


rule draw_value_maps:
    input:
        study=STUDY,
        value_maps=f"{OUT}/stats/value_maps.csv",
    output:
        figure_files(STEMS["draw_value_maps"]),
    log:
        f"{LOGS}/draw_value_maps.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_value_maps"),
    script:
        "../../scripts/draw_value_maps.py"


rule draw_td_family:
    input:
        fits=PAPER_TABLES["fits"],
        models=PAPER_TABLES["models"],
        anova=PAPER_TABLES["anova"],
        model_pairs=PAPER_TABLES["model_pairs"],
    output:
        figure_files(STEMS["draw_td_family"]),
    log:
        f"{LOGS}/draw_td_family.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_td_family"),
    script:
        "../../scripts/draw_td_family.py"


rule draw_hybrid_family:
    input:
        fits=PAPER_TABLES["fits"],
        models=PAPER_TABLES["models"],
        anova=PAPER_TABLES["anova"],
        model_pairs=PAPER_TABLES["model_pairs"],
    output:
        figure_files(STEMS["draw_hybrid_family"]),
    log:
        f"{LOGS}/draw_hybrid_family.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_hybrid_family"),
    script:
        "../../scripts/draw_hybrid_family.py"


rule draw_parameters:
    input:
        measures=PAPER_TABLES["measures"],
        parameters=PAPER_TABLES["parameters"],
        phase_pairs=PAPER_TABLES["phase_pairs"],
    output:
        figure_files(STEMS["draw_parameters"]),
    log:
        f"{LOGS}/draw_parameters.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_parameters"),
    script:
        "../../scripts/draw_parameters.py"


rule draw_omega_theta:
    input:
        measures=PAPER_TABLES["measures"],
        correlations=PAPER_TABLES["correlations"],
    output:
        figure_files(STEMS["draw_omega_theta"]),
    log:
        f"{LOGS}/draw_omega_theta.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_omega_theta"),
    script:
        "../../scripts/draw_omega_theta.py"


rule draw_omega_distance:
    input:
        measures=PAPER_TABLES["measures"],
        correlations=PAPER_TABLES["correlations"],
    output:
        figure_files(STEMS["draw_omega_distance"]),
    log:
        f"{LOGS}/draw_omega_distance.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_omega_distance"),
    script:
        "../../scripts/draw_omega_distance.py"


rule draw_all_models:
    input:
        scores=PAPER_TABLES["model_scores"],
        models=PAPER_TABLES["models"],
    output:
        figure_files(STEMS["draw_all_models"]),
    log:
        f"{LOGS}/draw_all_models.log",
    group:
        "figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_all_models"),
    script:
        "../../scripts/draw_all_models.py"


if CONFIG.statistics.groups:

    rule draw_groups:
        input:
            values=PAPER_TABLES["tested_values"],
            means=PAPER_TABLES["group_means"],
            shares=PAPER_TABLES["group_models"],
        output:
            figure_files(STEMS["draw_groups"]),
        log:
            f"{LOGS}/draw_groups.log",
        group:
            "figures"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=15,
        params:
            code=code("draw_groups"),
        script:
            "../../scripts/draw_groups.py"


if CONFIG.statistics.covariates:

    rule draw_covariates:
        input:
            values=PAPER_TABLES["tested_values"],
            covariates=PAPER_TABLES["covariates"],
        output:
            figure_files(STEMS["draw_covariates"]),
        log:
            f"{LOGS}/draw_covariates.log",
        group:
            "figures"
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=15,
        params:
            code=code("draw_covariates"),
        script:
            "../../scripts/draw_covariates.py"
