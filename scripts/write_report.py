"""One HTML file that presents the whole run."""

from pathlib import Path

from wayfit.config.schema import Config
from wayfit.report.page import render_page
from wayfit.report.results import load_results
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.study.store import load_study

with logged(snakemake.log[0]):
    config, page = Config(**snakemake.params.config), Path(snakemake.output.page)
    study = load_study(snakemake.input.study) if config.data else None
    write_text(render_page(load_results(config, page.parent), study), page)
