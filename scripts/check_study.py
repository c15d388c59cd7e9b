"""Say what was read, and list all that was cut, merged or left out."""

from wayfit.running.job import running
from wayfit.stats.membership import check_settings
from wayfit.study.read import finish_reading
from wayfit.study.summary import summarise_study
from wayfit.tables.notices import load_notices

with running(snakemake) as job:
    study, participants = job.study(), job.table("participants")
    check_settings(job.params.statistics, participants, study.participants, study.phases)
    quality = finish_reading(job.params.data, study, load_notices(job.input.study)).quality
    job.save(quality=quality, summary=summarise_study(study, quality, participants))
