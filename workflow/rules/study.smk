# The study, read or simulated, and the check that comes before any fit.

STUDY_TABLES = {name: f"{OUT}/data/{name}.csv" for name in ("steps", "doors", "goals", "quality")}

if CONFIG.simulation:
    SIMULATED_MODEL = CONFIG.simulation.model
    # Only a rival model can depend on the list of rivals.
    SIMULATED_EXTRAS = (
        [] if SIMULATED_MODEL in ("td0", "td1", "td_lambda", "model_based", "hybrid") else CONFIG.extra_models
    )

    rule simulate_study:
        output:
            **STUDY_TABLES,
            study=directory(STUDY),
            participants=f"{OUT}/data/participants.csv",
            truth=f"{OUT}/data/truth.csv",
        log:
            f"{LOGS}/simulate_study.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=30,
        params:
            code=code("simulate_study"),
            settings=given(CONFIG.data),
            data=contents(*CONFIG.data.files()),
            simulation=given(CONFIG.simulation),
            method=given(CONFIG.method.model_dump(mode="json", exclude={"bic_n"})),
            seed=CONFIG.seed,
            extra_models=given(SIMULATED_EXTRAS),
            model_files=contents(
                *(name for name in [SIMULATED_MODEL, *SIMULATED_EXTRAS] if name.endswith(".py"))
            ),
        script:
            "../../scripts/simulate_study.py"

else:

    rule read_study:
        output:
            **STUDY_TABLES,
            study=directory(STUDY),
        log:
            f"{LOGS}/read_study.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=2000,
            runtime=30,
        params:
            code=code("read_study"),
            settings=given(CONFIG.data.without_participants()),
            data=contents(*CONFIG.data.without_participants().files()),
        script:
            "../../scripts/read_study.py"

    # A rule of its own, so that a corrected age or group refits nothing.
    rule read_participants:
        output:
            participants=f"{OUT}/data/participants.csv",
        log:
            f"{LOGS}/read_participants.log",
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=1000,
            runtime=10,
        params:
            code=code("read_participants"),
            settings=given(CONFIG.data),
            data=contents(CONFIG.data.participants),
        script:
            "../../scripts/read_participants.py"


rule check_study:
    input:
        study=STUDY,
        quality=STUDY_TABLES["quality"],
        participants=f"{OUT}/data/participants.csv",
    output:
        summary=f"{OUT}/data/summary.txt",
        figure=figure_files("figures/maze_check"),
    log:
        f"{LOGS}/check_study.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        code=code("check_study"),
        statistics=given(CONFIG.statistics),
    script:
        "../../scripts/check_study.py"


rule check:
    input:
        rules.check_study.output,
        STUDY_TABLES.values(),
        f"{OUT}/data/participants.csv",
