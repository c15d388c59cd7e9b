"""Draw the figures that the job's outputs name."""

from wayfit.figures.draw import draw_figure
from wayfit.figures.entry import STUDY
from wayfit.figures.registry import FIGURES
from wayfit.figures.style import save_figure
from wayfit.running.files import write_text
from wayfit.running.job import running

with running(snakemake) as job:
    study = job.study() if job.input.study else None
    inputs = job.tables() | {STUDY: study}
    for name, (pdf, png, caption) in job.output.items():
        save_figure(draw_figure(FIGURES[name], inputs, study.phases if study else ()), [pdf, png])
        write_text(FIGURES[name].restructured_caption, caption)
