"""Every fitted model against the best of the paper's five, and against chance."""

from wayfit.running.log import logged
from wayfit.stats.rivals import comparison_table, participant_scores
from wayfit.tables.results import is_simulated, read_result, write_result

with logged(snakemake.log[0]):
    fits = read_result(snakemake.input.fits)
    scores = participant_scores(fits)
    write_result(scores, snakemake.output.model_scores, simulated=is_simulated(fits))
    write_result(comparison_table(fits, scores), snakemake.output.models, simulated=is_simulated(fits))
