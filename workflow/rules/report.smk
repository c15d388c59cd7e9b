# One HTML file for whichever studies the config has, its answers as text, and its tables as LaTeX.

from wayfit.audit.catalogue import CHECKS
from wayfit.report.shown import latex_tables

TEMPLATES = sorted((fingerprints.PACKAGE / "report" / "templates").iterdir())


report: "../report/workflow.rst"


rule write_report:
    input:
        ANALYSES,
        [STUDY, rules.check.input] if CONFIG.data else [],
    output:
        **{name: f"{OUT}/latex/{name}.tex" for name in ["tables", *latex_tables(CONFIG)]},
        page=f"{OUT}/report.html",
        answers=f"{OUT}/answers.txt",
    params:
        config=CONFIG.without("planning", "shards"),
        templates=fingerprints.code_hash(*TEMPLATES),
        sentences=hash_of_modules(*(f"wayfit.audit.{check.name}.sentences" for check in CHECKS)),
    script:
        "../../scripts/write_report.py"


rule report:
    input:
        rules.write_report.output,
