"""The largest study that is accepted. benchmarks/reading.py measures that these sizes can be read."""

from wayfit.errors import InputError

MOST_ROOMS = 250_000
MOST_DOORS_IN_ALL_LAYOUTS = 50_000_000
MOST_STEPS_OF_A_PARTICIPANT = 1_000_000


def refuse_past(limit: int, count: int, what: str, advice: str) -> None:
    if count > limit:
        raise InputError(f"There are {count:,} {what}, and the limit is {limit:,}. {advice}")
