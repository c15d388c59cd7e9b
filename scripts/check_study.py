"""Say what was read."""

from wayfit.running.job import running
from wayfit.stats.membership import check_settings
from wayfit.study.summary import summarise_study

with running(snakemake) as job:
    study, participants = job.study(), job.table("participants")
    check_settings(job.params.statistics, participants, study.participants, study.phases)
    job.save(summary=summarise_study(study, job.table("quality"), participants))
