# Hierarchical estimates, the calibrated test of r(omega, theta), and profile intervals with their coverage.

from wayfit.audit.figures import estimates_catalogue

ESTIMATE_TABLES = {
    stem: f"{OUT}/audit/{stem}.csv"
    for stem in [
        *("correlation", "correlation_differences", "correlation_response", "findings", "intervals"),
        *("interval_coverage", "estimate_errors", "estimate_agents", "estimates_sentences"),
    ]
}
HYBRID_INPUTS = {"study": STUDY, "fits": HYBRID_FITS, "selection": f"{OUT}/stats/selection.csv"}
COHORT_SETTINGS = {
    "method": METHOD,
    "seed": CONFIG.seed,
    "effort": CONFIG.audit.effort,
    "max_moves": CONFIG.simulation.max_moves if CONFIG.simulation else None,
}
ESTIMATE_COUNTS = {
    "refits": plainly(count_shards, CONFIG, 20 * CONFIG.audit.effort),
    # A large study has few of these cohorts, and one cohort is not split.
    "agents": min(plainly(count_shards, CONFIG, 8 * CONFIG.audit.effort), 4),
    "intervals": plainly(count_shards, CONFIG, 4),
}
ESTIMATE_SHARDS = {
    stem: expand(f"{WORK}/estimates/{stem}/{{shard}}-of-{count}.csv", shard=range(1, count + 1))
    for stem, count in ESTIMATE_COUNTS.items()
}


rule fit_population:
    input:
        **HYBRID_INPUTS,
    output:
        hierarchical=f"{OUT}/audit/hierarchical.csv",
        populations=f"{OUT}/audit/populations.csv",
    log:
        f"{LOGS}/fit_population.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        code=code("fit_population"),
        settings=given({"method": METHOD, "seed": CONFIG.seed}),
    script:
        "../../scripts/fit_population.py"


rule refit_linked_cohorts:
    input:
        **HYBRID_INPUTS,
        populations=rules.fit_population.output.populations,
    output:
        refits=f"{WORK}/estimates/refits/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/refit_linked_cohorts/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("refit_linked_cohorts"),
        settings=given(COHORT_SETTINGS),
    script:
        "../../scripts/refit_linked_cohorts.py"


rule try_estimates:
    input:
        **HYBRID_INPUTS,
        populations=rules.fit_population.output.populations,
    output:
        agents=f"{WORK}/estimates/agents/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/try_estimates/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("try_estimates"),
        settings=given(COHORT_SETTINGS),
    script:
        "../../scripts/try_estimates.py"


rule profile_parameters:
    input:
        **HYBRID_INPUTS,
    output:
        intervals=f"{WORK}/estimates/intervals/{{shard}}-of-{{shards}}.csv",
    log:
        f"{LOGS}/profile_parameters/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=60,
    params:
        code=code("profile_parameters"),
        settings=given({"method": METHOD}),
    script:
        "../../scripts/profile_parameters.py"


rule calibrate_estimates:
    input:
        **ESTIMATE_SHARDS,
        fits=f"{OUT}/fits.csv",
        findings=f"{OUT}/stats/findings.csv",
        hierarchical=rules.fit_population.output.hierarchical,
    output:
        **ESTIMATE_TABLES,
        summary=f"{OUT}/audit/estimates_summary.txt",
    log:
        f"{LOGS}/calibrate_estimates.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("calibrate_estimates"),
        seed=CONFIG.seed,
        link=CONFIG.audit.link_for_power,
        roles=given(CONFIG.statistics.model_dump(include={"fixed_phase", "random_phase"})),
    script:
        "../../scripts/calibrate_estimates.py"


rule draw_hierarchical:
    input:
        agents=ESTIMATE_TABLES["estimate_agents"],
        errors=ESTIMATE_TABLES["estimate_errors"],
    output:
        figure_files(estimates_catalogue.STEMS["draw_hierarchical"]),
    log:
        f"{LOGS}/draw_hierarchical.log",
    group:
        "estimate_figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_hierarchical"),
    script:
        "../../scripts/draw_hierarchical.py"


rule draw_calibration:
    input:
        correlation=ESTIMATE_TABLES["correlation"],
        response=ESTIMATE_TABLES["correlation_response"],
    output:
        figure_files(estimates_catalogue.STEMS["draw_calibration"]),
    log:
        f"{LOGS}/draw_calibration.log",
    group:
        "estimate_figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_calibration"),
    script:
        "../../scripts/draw_calibration.py"


rule draw_intervals:
    input:
        intervals=ESTIMATE_TABLES["intervals"],
        coverage=ESTIMATE_TABLES["interval_coverage"],
    output:
        figure_files(estimates_catalogue.STEMS["draw_intervals"]),
    log:
        f"{LOGS}/draw_intervals.log",
    group:
        "estimate_figures"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("draw_intervals"),
    script:
        "../../scripts/draw_intervals.py"


rule audit_calibration:
    input:
        rules.fit_population.output,
        rules.calibrate_estimates.output,
        [figure_files(figure.stem) for figure in estimates_catalogue.FIGURES],
