"""Read or simulate localisation trials, fit the observers, and refit listeners simulated from each."""

from wayfit.observer.study import fitted_tables, recovery_fits
from wayfit.running.job import running
from wayfit.tables.results import is_simulated

with running(snakemake) as job:
    settings, seed = job.params.settings, job.params.seed
    tables = fitted_tables(settings, seed)
    job.simulated = not settings.data or is_simulated(tables["trials"])
    job.save(**tables)
    job.simulated = True
    job.save(refits=recovery_fits(tables["trials"], tables["fits"], settings, seed))
