"""Read the user's groups and covariates."""

from wayfit.running.files import write_text
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    if snakemake.params.settings["participants"] is None:
        # Importing pandas for this one line would add a sixth to the time of `check`.
        write_text("participant,column,group,value\n", snakemake.output.participants)
    else:
        from wayfit.config.data import Data
        from wayfit.study.participants import read_participants
        from wayfit.tables.results import write_result

        participants = read_participants(Data(**snakemake.params.settings))
        write_result(participants, snakemake.output.participants, simulated=False)
