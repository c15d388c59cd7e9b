# wayfit: `snakemake --cores 8` regenerates everything that the config describes.
#
# The paper's chain:
#
#   simulate_study or read_study                       study.smk
#     → fit_first_models → select_td_model             fits.smk
#     → fit_hybrid → gather_fits                       fits.smk
#     → compute_statistics (the ANOVAs and findings)   paper.smk
#     → the figures                                    figures.smk


include: "workflow/rules/setup.smk"
include: "workflow/rules/figures.smk"


if CONFIG.data:

    include: "workflow/rules/study.smk"
    include: "workflow/rules/fits.smk"
    include: "workflow/rules/paper.smk"
    include: "workflow/rules/population.smk"
    include: "workflow/rules/audit.smk"
    include: "workflow/rules/planning.smk"


if CONFIG.relearning:

    include: "workflow/rules/relearning.smk"


if CONFIG.observer:

    include: "workflow/rules/observer.smk"


ANALYSES = [
    [rules.paper.input, rules.population.input, rules.audit.input] if CONFIG.data else [],
    rules.relearning.input if CONFIG.relearning else [],
    rules.observer.input if CONFIG.observer else [],
]


include: "workflow/rules/report.smk"
include: "workflow/rules/verify.smk"


rule all:
    default_target: True
    input:
        ANALYSES,
        rules.report.input,
        rules.record_provenance.output,


# Every rule that runs a script gets its log, environment and resources here, and a record of what made its results.
# Those records decide what is run again.
manage_run(workflow, OUT)
