"""How many jobs share a study's participants. It is settled before any data is read."""

import math
from functools import cache

from wayfit.config.schema import Config
from wayfit.running.files import find_files

# A few seconds of work: enough to dwarf a job's start, and little enough to keep eight cores busy.
STEPS_PER_SHARD = 250_000
MOST_SHARDS = 64
BYTES_PER_STEP = {".parquet": 1.5, ".xlsx": 20.0}
BYTES_PER_STEP_OF_TEXT = 28.0
STEPS_PER_SIMULATED_TRIAL = 10
SAMPLES_PER_STEP_OF_A_TRACK = 20


def estimate_steps(config: Config) -> float:
    if config.simulation:
        trials = sum(phase.trials for phase in config.simulation.phases)
        return config.simulation.participants * trials * STEPS_PER_SIMULATED_TRIAL
    if not (config.data and config.data.steps):
        return 0
    return _rows_in(config.data.steps) / (SAMPLES_PER_STEP_OF_A_TRACK if config.data.has_positions else 1)


@cache
def _rows_in(pattern: str) -> float:
    return sum(
        file.stat().st_size / BYTES_PER_STEP.get(file.suffix.lower(), BYTES_PER_STEP_OF_TEXT)
        for file in find_files(pattern)
    )


def count_shards(config: Config, cost: float = 1.0) -> int:
    """For work that takes `cost` times as long as fitting the paper's models.

    The cores are left out on purpose: a count that changed with `--cores` would refit a finished study.
    """
    return config.shards or min(
        max(math.ceil(cost * estimate_steps(config) / STEPS_PER_SHARD), 1), MOST_SHARDS
    )
