# The audit's checks: recovery, prediction, robustness, and strategy over time.

from wayfit.audit.figures import checks_catalogue

CHECK_TABLES = {name: f"{OUT}/audit/{name}.csv" for name in checks_catalogue.TABLES}
CHECK_SETTINGS = {
    "method": CONFIG.method.model_dump(mode="json"),
    "seed": CONFIG.seed,
    "effort": CONFIG.audit.effort,
    "max_moves": CONFIG.simulation and CONFIG.simulation.max_moves,
}
FINDING_PHASES = CONFIG.statistics.model_dump(include={"fixed_phase", "random_phase"})
# Recovery uses a sample of the participants, so its cost does not follow the size of the study.
CHECK_SHARDS = {
    "recover_models": CONFIG.shards or min(int(CONFIG.audit.effort + 1.5), 64),
    "predict_walks": plainly(count_shards, CONFIG, 4),
    "track_strategy": plainly(count_shards, CONFIG, 8),
    "vary_method": CONFIG.shards or min(plainly(count_shards, CONFIG, 8), 12),
}


rule recover_models:
    input:
        study=STUDY,
        fits=[f"{OUT}/fits.csv"],
        selection=rules.select_td_model.output.selection,
        populations=rules.fit_population.output.populations,
    output:
        directory(f"{WORK}/checks/recover_models/{{shard}}-of-{{shards}}"),
    log:
        f"{LOGS}/recover_models/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("recover_models"),
        settings=given(CHECK_SETTINGS | {"extra_models": CONFIG.extra_models}),
        declarations=fingerprints.code_hash(*RIVAL_FILES.values()),
    script:
        "../../scripts/recover_models.py"


rule predict_walks:
    input:
        study=STUDY,
        fits=[f"{OUT}/fits.csv"],
        selection=rules.select_td_model.output.selection,
    output:
        directory(f"{WORK}/checks/predict_walks/{{shard}}-of-{{shards}}"),
    log:
        f"{LOGS}/predict_walks/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("predict_walks"),
        settings=given(CHECK_SETTINGS | {"extra_models": CONFIG.extra_models}),
        declarations=fingerprints.code_hash(*RIVAL_FILES.values()),
    script:
        "../../scripts/predict_walks.py"


rule track_strategy:
    input:
        study=STUDY,
        fits=HYBRID_FITS,
        selection=rules.select_td_model.output.selection,
    output:
        directory(f"{WORK}/checks/track_strategy/{{shard}}-of-{{shards}}"),
    log:
        f"{LOGS}/track_strategy/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("track_strategy"),
        settings=given(CHECK_SETTINGS | {"method": METHOD}),
    script:
        "../../scripts/track_strategy.py"


rule vary_method:
    input:
        study=STUDY,
        fits=FIRST_FITS + HYBRID_FITS,
    output:
        directory(f"{WORK}/checks/vary_method/{{shard}}-of-{{shards}}"),
    log:
        f"{LOGS}/vary_method/{{shard}}-of-{{shards}}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    params:
        code=code("vary_method"),
        method=given(CONFIG.method),
        statistics=given(FINDING_PHASES),
        simulation=given(CONFIG.simulation),
        settings=given(
            {"seed": CONFIG.seed, "effort": CONFIG.audit.effort, "extra_models": SIMULATED_EXTRAS}
            if CONFIG.simulation
            else {}
        ),
    script:
        "../../scripts/vary_method.py"


rule summarise_checks:
    input:
        fits=f"{OUT}/fits.csv",
        shards=[
            f"{WORK}/checks/{check}/{shard + 1}-of-{shards}"
            for check, shards in CHECK_SHARDS.items()
            for shard in range(shards)
        ],
    output:
        **CHECK_TABLES,
        summary=f"{OUT}/audit/checks_summary.txt",
    log:
        f"{LOGS}/summarise_checks.log",
    group:
        "checks"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("summarise_checks"),
    script:
        "../../scripts/summarise_checks.py"


rule draw_checks:
    input:
        **CHECK_TABLES,
    output:
        **{Path(figure.stem).name: list(figure_files(figure.stem)) for figure in checks_catalogue.FIGURES},
    log:
        f"{LOGS}/draw_checks.log",
    group:
        "checks"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("draw_checks"),
    script:
        "../../scripts/draw_checks.py"


rule audit_checks:
    input:
        rules.summarise_checks.output,
        rules.draw_checks.output,
