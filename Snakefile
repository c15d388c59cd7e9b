"""wayfit: `snakemake --cores 8` regenerates everything that the config describes."""

include: "workflow/rules/setup.smk"

if CONFIG.data:

    include: "workflow/rules/study.smk"
    include: "workflow/rules/fits.smk"
    include: "workflow/rules/paper.smk"


if CONFIG.relearning:

    include: "workflow/rules/relearning.smk"


if CONFIG.observer:

    include: "workflow/rules/observer.smk"


rule all:
    default_target: True
    input:
        rules.paper.input if CONFIG.data else [],
        rules.relearning.input if CONFIG.relearning else [],
        rules.observer.input if CONFIG.observer else [],
