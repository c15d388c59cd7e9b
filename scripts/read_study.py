"""Read and check the user's walks and maze."""

from wayfit.running.job import running
from wayfit.study.assemble import assemble_study
from wayfit.study.export import room_table, study_tables
from wayfit.study.store import save_study
from wayfit.tables.notices import Notices

with running(snakemake) as job:
    notices = Notices()
    study = assemble_study(job.params.data, notices)
    job.simulated = study.simulated
    save_study(study, job.output.study)
    notices.save(job.output.study)
    job.save(**study_tables(study), rooms=room_table(study.maze))
