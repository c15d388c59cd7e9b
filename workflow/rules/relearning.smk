# The relearning study: the circuit on simulated animals, and three learners fitted to two-choice trials.

from wayfit.relearning.catalogue import FIGURES as RELEARNING_FIGURES

RELEARNING_TABLE = f"{OUT}/relearning/{{table}}.csv"


rule relearning:
    input:
        f"{OUT}/relearning/summary.txt",
        [figure_files(entry.stem) for entry in RELEARNING_FIGURES],


rule fit_learners:
    output:
        expand(RELEARNING_TABLE, table=["trials", "quality", "fits"]),
        [] if CONFIG.relearning.data else f"{OUT}/relearning/truth.csv",
    log:
        f"{LOGS}/fit_learners.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("fit_learners"),
        settings=given(
            CONFIG.relearning.model_dump(mode="json", exclude={"circuit", "experiment", "recovery"})
        ),
        data=contents(CONFIG.relearning.data),
        seed=None if CONFIG.relearning.data else CONFIG.seed,
    script:
        "../../scripts/fit_learners.py"


rule recover_learners:
    input:
        trials=f"{OUT}/relearning/trials.csv",
        fits=f"{OUT}/relearning/fits.csv",
    output:
        f"{OUT}/relearning/refits.csv",
    log:
        f"{LOGS}/recover_learners.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("recover_learners"),
        settings=given(
            CONFIG.relearning.model_dump(mode="json", include={"data", "reset", "simulation", "recovery"})
        ),
        seed=CONFIG.seed,
    script:
        "../../scripts/recover_learners.py"


rule simulate_animals:
    output:
        animals=f"{OUT}/relearning/animals.csv",
        signals=f"{OUT}/relearning/signals.csv",
    log:
        f"{LOGS}/simulate_animals.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("simulate_animals"),
        settings=given(CONFIG.relearning.model_dump(mode="json", include={"reset", "circuit", "experiment"})),
        seed=CONFIG.seed,
    script:
        "../../scripts/simulate_animals.py"


rule assess_relearning:
    input:
        expand(RELEARNING_TABLE, table=["animals", "fits", "refits", "quality"]),
    output:
        of_data=expand(RELEARNING_TABLE, table=["comparison", "paired_tests"]),
        of_simulations=expand(
            RELEARNING_TABLE,
            table=["groups", "lesions", "checks", "verdicts", "model_recovery", "parameter_recovery"],
        ),
        summary=f"{OUT}/relearning/summary.txt",
    log:
        f"{LOGS}/assess_relearning.log",
    group:
        "relearning"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("assess_relearning"),
    script:
        "../../scripts/assess_relearning.py"


rule draw_relearning:
    input:
        expand(RELEARNING_TABLE, table=["animals", "signals", "groups", "fits", "comparison"]),
        expand(RELEARNING_TABLE, table=["refits", "model_recovery", "parameter_recovery"]),
    output:
        [figure_files(entry.stem) for entry in RELEARNING_FIGURES],
    log:
        f"{LOGS}/draw_relearning.log",
    group:
        "relearning"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("draw_relearning"),
    script:
        "../../scripts/draw_relearning.py"
