"""`snakemake --logger wayfit`: one progress bar in place of Snakemake's account of every job.

Snakemake finds a logger by its package's name, and imports it at every start.
"""

import logging
import os
import sys
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

lazy from wayfit.command.progress import Progress
lazy from wayfit.running.log import QUIET_JOBS


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        os.environ[QUIET_JOBS] = "1"
        self._progress, self._running = Progress(), False
        self._errors: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        facts: dict[str, Any] = vars(record)
        event = facts.get("event")
        if event == LogEvent.WORKFLOW_STARTED:
            self._running = not self.common_settings.dryrun
        if "concluded" in facts:
            # The run is about to say what went wrong in its own words.
            self._errors.clear()
        elif not self._running:
            if not str(record.msg).startswith("Assuming unrestricted"):
                print(self.format(record), file=sys.stderr)
        elif event == LogEvent.RUN_INFO:
            self._progress.start(facts["stats"]["total"])
        elif event == LogEvent.JOB_INFO:
            self._progress.began(facts["jobid"], facts["rule_name"], facts["wildcards"])
        elif event == LogEvent.JOB_FINISHED:
            self._progress.finished(facts["job_id"])
        elif record.levelno >= logging.ERROR:
            self._errors.append(self.format(record))
        elif record.levelno == logging.WARNING or str(record.msg).startswith(
            ("Nothing to be", "Terminating")
        ):
            self._progress.say(self.format(record))

    def close(self) -> None:
        self._progress.stop()
        for error in dict.fromkeys(self._errors):
            print(error, file=sys.stderr)
        self._errors.clear()
        super().close()
