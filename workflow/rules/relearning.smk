# The relearning study: the circuit on simulated animals, and three learners fitted to two-choice trials.


rule simulate_animals:
    output:
        **tables("relearning", "animals", "signals"),
    params:
        settings=CONFIG.relearning.only("reset", "circuit", "experiment"),
        seed=CONFIG.seed,
    script:
        "../../scripts/simulate_animals.py"


rule fit_learners:
    output:
        **tables("relearning", "trials", "quality", "fits", "refits"),
        **({} if CONFIG.relearning.data else tables("relearning", "truth")),
    params:
        settings=CONFIG.relearning.without("circuit", "experiment"),
        files=hash_of_files(CONFIG.relearning.data),
        seed=CONFIG.seed,
    script:
        "../../scripts/fit_learners.py"


rule assess_relearning:
    input:
        **tables("relearning", "animals", "fits", "refits", "quality"),
    output:
        **tables("relearning", "comparison", "paired_tests", "model_recovery", "parameter_recovery"),
        **tables("relearning", "groups", "lesions", "checks", "verdicts"),
        summary=f"{OUT}/relearning/summary.txt",
    script:
        "../../scripts/assess_relearning.py"


rule relearning:
    input:
        rules.fit_learners.output,
        rules.simulate_animals.output,
        rules.assess_relearning.output,
        figures_for("relearning"),
