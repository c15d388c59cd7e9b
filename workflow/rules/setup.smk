# The checked config, and the few names that every rule uses.

import os
import sys
from pathlib import Path

# Under `--sdm conda`, Snakemake may be all that is installed. Jobs inherit this path.
sys.path.append(str(Path(workflow.basedir) / "lib"))

from wayfit.config.load import load_config, read_overrides
from wayfit.errors import exit_on_mistake
from wayfit.models.names import PAPER_MODELS, rival_files
from wayfit.running import fingerprints, watched
from wayfit.running.recipes import hash_of_modules
from wayfit.running.run import manage_run
from wayfit.running.shards import count_shards

ROOT = Path(workflow.basedir)
# There is no `configfile:` directive, which would leak the paper's study into the user's.
CONFIG = exit_on_mistake(
    load_config,
    workflow.config_settings.configfiles or [ROOT / "config.yaml"],
    exit_on_mistake(read_overrides, workflow.config_settings.config_args),
)
OUT = f"results/{CONFIG.name}"
WORK = f"{OUT}/work"
STUDY = f"{WORK}/study"
# Another n in BIC needs no refit.
FIT_METHOD = CONFIG.method.without("bic_n")
PHASE_ROLES = CONFIG.statistics.only("fixed_phase", "random_phase")

# Snakemake does not quote the interpreter's path, so reach one with a space through PATH.
if " " in sys.executable:
    folder, sys.executable = os.path.split(sys.executable)
    os.environ.update(PATH=os.pathsep.join([folder, os.getenv("PATH", "")]))


wildcard_constraints:
    shard=r"\d+",
    shards=r"\d+",


def hash_of_files(*patterns):
    """Stands in for the user's files as inputs, whose names could hold a wildcard's braces."""
    return exit_on_mistake(watched.data_hashes, patterns)


def hash_of_models(*entries):
    """The code of these models, built in or the user's."""
    return exit_on_mistake(watched.model_hash, entries)


def tables(folder, *names):
    """Inputs or outputs by name: {"anova": "results/paper/stats/anova.csv"}."""
    return {name: f"{OUT}/{folder}/{name}.csv" for name in names}


def shard_file(folder):
    """The output of a rule whose jobs share the work."""
    return f"{WORK}/{folder}/{{shard}}-of-{{shards}}.csv"


def shard_files(folder, shards):
    return [f"{WORK}/{folder}/{shard + 1}-of-{shards}.csv" for shard in range(shards)]


def shards_for(cost):
    """How many jobs should share work that takes `cost` times as long as fitting the paper's models."""
    return exit_on_mistake(count_shards, CONFIG, cost)
