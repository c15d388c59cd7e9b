"""The main tables as LaTeX."""

from pathlib import Path

from wayfit.config.schema import Config
from wayfit.report.latex import latex_files
from wayfit.report.results import load_results
from wayfit.running.files import write_text
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    folder = Path(snakemake.output.document).parent
    results = load_results(Config(**snakemake.params.config), folder.parent)
    for name, text in latex_files(results).items():
        write_text(text, folder / f"{name}.tex")
