"""One shard of the held-out prediction and the predictive checks."""

from wayfit.audit.fitted_study import load_fitted_study
from wayfit.audit.prediction.walks import prediction_tasks
from wayfit.audit.tasks import run_shard
from wayfit.running.log import logged

with logged(snakemake.log[0]):
    files = snakemake.input
    fitted = load_fitted_study(files.study, files.fits, files.selection, **snakemake.params.settings)
    shard, shards = int(snakemake.wildcards.shard) - 1, int(snakemake.wildcards.shards)
    run_shard(prediction_tasks(fitted), snakemake.output[0], shard, shards, "Checking predictions")
