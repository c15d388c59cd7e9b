"""Say what was read, and draw a few walks."""

from wayfit.config.statistics import Statistics
from wayfit.figures.maze_check import draw_check
from wayfit.figures.style import save_figure
from wayfit.running.files import write_text
from wayfit.running.log import logged
from wayfit.stats.membership import check_settings
from wayfit.study.store import load_study
from wayfit.study.summary import summarise_study
from wayfit.tables.results import read_result

with logged(snakemake.log[0]):
    study = load_study(snakemake.input.study)
    quality, participants = read_result(snakemake.input.quality), read_result(snakemake.input.participants)
    check_settings(Statistics(**snakemake.params.statistics), participants, study.participants, study.phases)
    write_text(summarise_study(study, quality, participants), snakemake.output.summary)
    save_figure(draw_check(study), snakemake.output.figure)
