"""Random numbers that depend on what they are for, never on the order of the work."""

import hashlib

import numpy as np


def generator(seed: int, *purpose: str | int) -> np.random.Generator:
    """An independent stream for each purpose, such as ("recovery", cohort, participant)."""
    digest = hashlib.sha256(repr([str(part) for part in (seed, *purpose)]).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
