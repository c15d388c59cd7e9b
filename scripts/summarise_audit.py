"""Every check's sentences."""

from wayfit.audit.summary import summarise_audit
from wayfit.running.job import running

with running(snakemake) as job:
    results = {f"audit/{name}.csv": table for name, table in job.tables().items()}
    job.simulated = job.study().simulated
    sentences, summary = summarise_audit(results, job.params.config, simulated=job.simulated)
    job.save(sentences=sentences, summary=summary)
