"""Compare the observers, check their fits against the data, and work out the ideal listener."""

from wayfit.companions.compare import comparison_tables, recovery_tables
from wayfit.observer.adequacy import adequacy_tables
from wayfit.observer.parameters import PARAMETERS
from wayfit.observer.sentences import summarise
from wayfit.observer.theory import ideal_listener
from wayfit.running.job import running

with running(snakemake) as job:
    fits = job.table("fits")
    of_data = comparison_tables(fits) | adequacy_tables(job.table("trials"), fits)
    job.save(**of_data)
    inputs = job.tables()
    of_simulations = ideal_listener(job.params.world) | recovery_tables(inputs["refits"], PARAMETERS)
    job.save(**of_simulations, summary=summarise(inputs | of_data | of_simulations))
