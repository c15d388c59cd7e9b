"""Read the user's groups and covariates."""

from wayfit.running.job import running
lazy from wayfit.study.participants import read_participants
lazy from wayfit.study.store import load_study

with running(snakemake) as job:
    if job.params.data.participants is None:
        # Importing pandas for this one line would add a sixth to the time of `check`.
        job.save(participants="participant,column,group,value\n")
    else:
        walkers = load_study(job.input.study).participants
        job.save(participants=read_participants(job.params.data, walkers))
