"""What a job tells the user: progress and errors, in its log and on the terminal."""

import gc
import logging
import sys
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from wayfit.errors import InputError

Item = TypeVar("Item")
logger = logging.getLogger("wayfit")
SECONDS_BETWEEN_REPORTS = 5


@contextmanager
def logged(path: str) -> Iterator[None]:
    """Wraps a script. The user's mistakes end it with their message alone, and ours with a traceback."""
    log = logging.FileHandler(path, mode="w", encoding="utf-8")
    logger.handlers = [log, logging.StreamHandler()]
    logger.propagate = False
    logger.setLevel(logging.INFO)
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").handlers = logger.handlers
    gc.freeze()  # the imports are here to stay: searching them for garbage costs a job a fifth of a second
    started = time.perf_counter()
    try:
        yield
    except Exception as error:
        logger.error("\n%s\n", error if isinstance(error, InputError) else traceback.format_exc())
        sys.exit(1)
    gc.freeze()
    log.emit(logging.makeLogRecord({"msg": f"Finished in {time.perf_counter() - started:.1f} s."}))


def with_progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """The items, with a line every few seconds that says how far the work has come."""
    reported = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            logger.info("%s: %d%% done", doing, 100 * done // len(items))
            reported = time.monotonic()
        yield item
