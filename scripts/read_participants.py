"""Read the user's groups and covariates."""

from wayfit.config.data import Data
from wayfit.running.log import logged
from wayfit.study.participants import read_participants
from wayfit.tables.results import write_result

with logged(snakemake.log[0]):
    participants = read_participants(Data(**snakemake.params.settings))
    write_result(participants, snakemake.output.participants, simulated=False)
