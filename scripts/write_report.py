"""The whole run as one HTML file, its answers as text, and its tables as LaTeX."""

from pathlib import Path

from wayfit.report.latex import latex_files
from wayfit.report.page import write_up
from wayfit.report.results import load_results
from wayfit.running.job import running

with running(snakemake) as job:
    results = load_results(job.params.config, Path(job.output.page).parent, job.input)
    job.save(**write_up(results), **latex_files(results))
