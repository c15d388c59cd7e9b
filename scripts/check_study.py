"""Say what was read, and draw a few walks."""

from wayfit.figures.maze_check import draw_check
from wayfit.figures.style import save_figure
from wayfit.running.job import running
from wayfit.stats.membership import check_settings
from wayfit.study.summary import summarise_study

with running(snakemake) as job:
    study, participants = job.study(), job.table("participants")
    check_settings(job.params.statistics, participants, study.participants, study.phases)
    job.save(summary=summarise_study(study, job.table("quality"), participants))
    save_figure(draw_check(study), job.output.figure)
