# The Bayesian observer study: the ideal listener, and four observers fitted to localisation trials.


rule fit_listeners:
    output:
        **tables("observer", "trials", "quality", "fits", "refits"),
        **({} if CONFIG.observer.data else tables("observer", "truth")),
    params:
        settings=CONFIG.observer,
        files=hash_of_files(CONFIG.observer.data),
        seed=CONFIG.seed,
    script:
        "../../scripts/fit_listeners.py"


rule assess_observer:
    input:
        **tables("observer", "trials", "fits", "refits", "quality"),
    output:
        **tables("observer", "comparison", "paired_tests", "model_recovery", "parameter_recovery"),
        **tables("observer", "errors", "mean_errors", "adequacy"),
        **tables("observer", "ideal_inference", "ideal_actions", "ideal_responses"),
        summary=f"{OUT}/observer/summary.txt",
    params:
        world=CONFIG.observer.simulation,
    script:
        "../../scripts/assess_observer.py"


rule observer:
    input:
        rules.fit_listeners.output,
        rules.assess_observer.output,
        figures_for("observer"),
