# The Bayesian observer study: the ideal listener, and four observers fitted to localisation trials.

from wayfit.observer.catalogue import FIGURES as OBSERVER_FIGURES

OBSERVER_TABLE = f"{OUT}/observer/{{table}}.csv"


rule observer:
    input:
        f"{OUT}/observer/summary.txt",
        [figure_files(entry.stem) for entry in OBSERVER_FIGURES],


rule fit_listeners:
    output:
        expand(OBSERVER_TABLE, table=["trials", "quality", "fits"]),
        [] if CONFIG.observer.data else f"{OUT}/observer/truth.csv",
    log:
        f"{LOGS}/fit_listeners.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("fit_listeners"),
        settings=given(CONFIG.observer.model_dump(mode="json", exclude={"recovery"})),
        data=contents(CONFIG.observer.data),
        seed=None if CONFIG.observer.data else CONFIG.seed,
    script:
        "../../scripts/fit_listeners.py"


rule recover_listeners:
    input:
        trials=f"{OUT}/observer/trials.csv",
        fits=f"{OUT}/observer/fits.csv",
    output:
        f"{OUT}/observer/refits.csv",
    log:
        f"{LOGS}/recover_listeners.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("recover_listeners"),
        settings=given(CONFIG.observer),
        seed=CONFIG.seed,
    script:
        "../../scripts/recover_listeners.py"


rule assess_observer:
    input:
        expand(OBSERVER_TABLE, table=["trials", "fits", "refits", "quality"]),
    output:
        of_data=expand(
            OBSERVER_TABLE, table=["comparison", "paired_tests", "errors", "mean_errors", "adequacy"]
        ),
        of_simulations=expand(OBSERVER_TABLE, table=["model_recovery", "parameter_recovery"]),
        summary=f"{OUT}/observer/summary.txt",
    log:
        f"{LOGS}/assess_observer.log",
    group:
        "observer"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("assess_observer"),
    script:
        "../../scripts/assess_observer.py"


rule draw_ideal_listener:
    output:
        tables=expand(OBSERVER_TABLE, table=["ideal_inference", "ideal_actions", "ideal_responses"]),
        figure=figure_files("figures/observer_steps"),
    log:
        f"{LOGS}/draw_ideal_listener.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("draw_ideal_listener"),
        world=given(CONFIG.observer.simulation),
    script:
        "../../scripts/draw_ideal_listener.py"


rule draw_observer:
    input:
        expand(OBSERVER_TABLE, table=["trials", "fits", "adequacy", "errors", "mean_errors", "comparison"]),
        expand(OBSERVER_TABLE, table=["refits", "model_recovery", "parameter_recovery"]),
    output:
        [figure_files(entry.stem) for entry in OBSERVER_FIGURES if entry.rule == "draw_observer"],
    log:
        f"{LOGS}/draw_observer.log",
    group:
        "observer"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("draw_observer"),
    script:
        "../../scripts/draw_observer.py"
