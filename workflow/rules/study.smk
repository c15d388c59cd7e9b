# The study, read or simulated, and the check that comes before any fit.

from wayfit.tables.patterns import nearly_matched

STUDY_TABLES = tables("data", "steps", "doors", "goals", "rooms")
PARTICIPANTS = f"{OUT}/data/participants.csv"

if CONFIG.simulation:
    # Only a rival model can depend on the list of rivals.
    SIMULATED_EXTRAS = [] if CONFIG.simulation.model in PAPER_MODELS else CONFIG.extra_models
    # All that a simulated cohort depends on, as a rule's parameters.
    SIMULATION = dict(
        data=CONFIG.data,
        simulation=CONFIG.simulation,
        seed=CONFIG.seed,
        extra_models=SIMULATED_EXTRAS,
        files=hash_of_files(*CONFIG.data.files()),
        model_code=hash_of_models(CONFIG.simulation.model, *SIMULATED_EXTRAS),
    )

    rule simulate_study:
        output:
            **STUDY_TABLES,
            study=directory(STUDY),
            participants=PARTICIPANTS,
            truth=f"{OUT}/data/truth.csv",
        params:
            **SIMULATION,
            method=FIT_METHOD,
        script:
            "../../scripts/simulate_study.py"

else:

    rule read_study:
        output:
            **STUDY_TABLES,
            study=directory(STUDY),
        params:
            data=CONFIG.data.without_participants(),
            files=hash_of_files(*CONFIG.data.without_participants().files()),
        script:
            "../../scripts/read_study.py"

    # A rule of its own, so that a corrected age or group refits nothing.
    rule read_participants:
        input:
            study=STUDY,
        output:
            participants=PARTICIPANTS,
        params:
            data=CONFIG.data,
            files=hash_of_files(CONFIG.data.participants),
        script:
            "../../scripts/read_participants.py"


# The remarks get their words here, so that rewording one refits nothing.
rule check_study:
    input:
        study=STUDY,
        participants=PARTICIPANTS,
    output:
        summary=f"{OUT}/data/summary.txt",
        quality=f"{OUT}/data/quality.csv",
    params:
        data=CONFIG.data,
        nearly_matched=exit_on_mistake(nearly_matched, CONFIG.data.steps, CONFIG.data.files()),
        statistics=CONFIG.statistics,
    script:
        "../../scripts/check_study.py"


rule check:
    input:
        rules.check_study.output,
        figures_for("check"),
        STUDY_TABLES.values(),
        PARTICIPANTS,
