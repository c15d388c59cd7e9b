# One HTML file for whichever studies the config has, and the main tables as LaTeX.

from wayfit.report.figures import figures_of
from wayfit.report.tables import designs_of, sources_of

REPORT_SOURCES = [f"{OUT}/{source}" for source in sources_of(CONFIG)]
REPORT_CONFIG = CONFIG.model_dump(mode="json", exclude={"planning", "shards"})
TEMPLATES = (fingerprints.PACKAGE / "report" / "templates").iterdir()


report: "../report/workflow.rst"


rule report:
    input:
        f"{OUT}/report.html",
        f"{OUT}/latex/tables.tex",


rule write_report:
    input:
        sources=REPORT_SOURCES,
        figures=[f"{OUT}/{figure.entry.stem}.png" for figure in figures_of(CONFIG)],
        study=STUDY if CONFIG.data else [],
    output:
        page=f"{OUT}/report.html",
    log:
        f"{LOGS}/write_report.log",
    group:
        "report"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("write_report"),
        templates=fingerprints.code_hash(*TEMPLATES),
        config=given(REPORT_CONFIG),
    script:
        "../../scripts/write_report.py"


rule write_latex:
    input:
        sources=REPORT_SOURCES,
    output:
        tables=[f"{OUT}/latex/{design.name}.tex" for design in designs_of(CONFIG).values() if design.main],
        document=f"{OUT}/latex/tables.tex",
    log:
        f"{LOGS}/write_latex.log",
    group:
        "report"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=2000,
        runtime=15,
    params:
        code=code("write_latex"),
        config=given(REPORT_CONFIG),
    script:
        "../../scripts/write_latex.py"
