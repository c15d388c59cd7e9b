"""A job's log, and its reports of progress."""

import logging
import os
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wayfit.errors import InputError

logger = logging.getLogger("wayfit")
SECONDS_BETWEEN_REPORTS = 5
QUIET_JOBS = "WAYFIT_QUIET_JOBS"


@contextmanager
def logging_to(path: str) -> Iterator[None]:
    """Progress and warnings go to the terminal too, unless it shows a progress bar."""
    log = logging.FileHandler(path, mode="w", encoding="utf-8")
    logger.handlers = [log] if os.getenv(QUIET_JOBS) else [log, logging.StreamHandler()]
    logger.propagate = False
    logger.setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk is reported once, by what fails to be saved
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").handlers = logger.handlers
    started, ending = time.perf_counter(), "Interrupted."
    try:
        yield
    except Exception as error:
        ending = str(error) if isinstance(error, InputError) else traceback.format_exc()
        raise
    else:
        ending = (
            f"Used {time.process_time():.2f} s of CPU, and finished in {time.perf_counter() - started:.1f} s."
        )
    finally:
        log.emit(logging.makeLogRecord({"msg": ending}))


def with_progress[Item](items: Sequence[Item], doing: str) -> Iterator[Item]:
    """The items, with a line every few seconds that says how far the work has come."""
    reported = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            logger.info("%s: %d%% done", doing, 100 * done // len(items))
            reported = time.monotonic()
        yield item
