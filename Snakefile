# wayfit: `snakemake --cores 8` regenerates everything that the config describes.


include: "workflow/rules/setup.smk"


if CONFIG.data:

    include: "workflow/rules/study.smk"
    include: "workflow/rules/fits.smk"
    include: "workflow/rules/paper.smk"
    include: "workflow/rules/audit_calibration.smk"
    include: "workflow/rules/audit_checks.smk"
    include: "workflow/rules/planning.smk"

    rule audit:
        input:
            rules.audit_calibration.input,
            rules.audit_checks.input,


if CONFIG.relearning:

    include: "workflow/rules/relearning.smk"


if CONFIG.observer:

    include: "workflow/rules/observer.smk"


include: "workflow/rules/report.smk"
include: "workflow/rules/verify.smk"


rule all:
    default_target: True
    input:
        rules.paper.input if CONFIG.data else [],
        rules.audit.input if CONFIG.data else [],
        rules.relearning.input if CONFIG.relearning else [],
        rules.observer.input if CONFIG.observer else [],
        rules.report.input,
        rules.record_provenance.output,
