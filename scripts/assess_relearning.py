"""Judge the circuit's five checks, and compare the learners."""

from wayfit.companions.compare import comparison_tables, recovery_tables
from wayfit.relearning.checks import circuit_tables
from wayfit.relearning.parameters import PARAMETERS
from wayfit.relearning.sentences import summarise
from wayfit.running.job import running

with running(snakemake) as job:
    of_data = comparison_tables(job.table("fits"))
    job.save(**of_data)
    inputs = job.tables()
    of_simulations = circuit_tables(inputs["animals"]) | recovery_tables(inputs["refits"], PARAMETERS)
    job.save(**of_simulations, summary=summarise(inputs | of_data | of_simulations))
