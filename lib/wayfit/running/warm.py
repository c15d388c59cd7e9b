"""Starting jobs from a process that has already loaded their imports, which take longer than most of them run.

Each job is still a process of its own that runs its rule's script. Where forking is unsafe or out of place (macOS,
Windows, clusters, conda environments), Snakemake starts a fresh Python for each job as usual.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.iocontainers import Snakemake
from snakemake.workflow import Workflow

from wayfit.running.fingerprints import PACKAGE
from wayfit.running.notices import Notice, leave_notice
from wayfit.running.recipes import MODULES, script_of

# Every rule has one thread.
_THREAD_LIMITS = ["OMP", "OPENBLAS", "MKL", "NUMEXPR"]
# With more jobs than cores, those without a `priority` give way to the ones that many others wait for.
_GIVING_WAY = 10


@contextmanager
def warm_start(workflow: Workflow, is_local: bool) -> Iterator[None]:
    if sys.platform != "linux" or not is_local or workflow.deployment_settings.deployment_method:
        yield
        return
    server, is_crowded = _Server(), (workflow.resource_settings.cores or 1) > len(os.sched_getaffinity(0))
    for rule in workflow.rules:
        if rule.script and not rule.benchmark:
            rule.run_func = partial(
                server.run, script_of(rule), _GIVING_WAY * (is_crowded and not rule.priority)
            )
    try:
        yield
    finally:
        server.stop()


class _Server:
    def __init__(self) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._theirs, self._starting = theirs, Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, script: Path, niceness: int, *job: Any) -> None:
        """Takes what Snakemake gives to a rule's body."""
        input, output, params, wildcards, threads, resources, log, rule = job[:8]
        snakemake = Snakemake(input, output, params, wildcards, threads, resources, log, {}, rule, None)
        modules = [name for value in params if isinstance(value, dict) for name in value.get(MODULES, ())]
        self._start()
        ours, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(
                self._requests, [os.fsencode("\0".join([str(script), *modules]))], [theirs.fileno()]
            )
        with Connection(ours.detach()) as connection:
            try:
                connection.send((snakemake, niceness))
                succeeded = connection.recv()
            except EOFError, OSError:
                succeeded = False
                notice = Notice(
                    f"The job {rule} crashed or was killed. If memory ran out, use fewer `--cores`."
                )
                leave_notice(notice, Path(params.recipe["results"]), params.recipe["key"])
        if not succeeded:
            raise WorkflowError(f"The job {rule} failed.")

    def _start(self) -> None:
        with self._starting:
            if self._process is None:
                limits = {f"{library}_NUM_THREADS": "1" for library in _THREAD_LIMITS}
                start = "import sys; sys.path.append(sys.argv[1]); from wayfit.running import forks; forks.serve()"
                with self._theirs:
                    # -P keeps the user's files, such as a random.py, from standing in for our imports.
                    command = [sys.executable, "-P", "-c", start, str(PACKAGE.parent)]
                    self._process = subprocess.Popen(
                        command, stdin=self._theirs.fileno(), env=os.environ | limits
                    )

    def stop(self) -> None:
        self._theirs.close()
        self._requests.close()
        if self._process:
            self._process.wait()
