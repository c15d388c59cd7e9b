"""The process that loads each script's imports, once for the whole run, and forks a copy of itself for each job."""

import ast
import gc
import importlib
import os
import signal
import socket
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import NoReturn


def serve() -> NoReturn:
    """Until the run closes our standard input, or dies."""
    requests = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # all that is loaded here stays
    jobs: set[int] = set()
    while (request := socket.recv_fds(requests, 1 << 16, 1))[0]:
        (path, *modules), [channel] = os.fsdecode(request[0]).split("\0"), request[1]
        _load_imports(script := Path(path), modules)
        gc.freeze()
        if not (job := os.fork()):
            requests.close()
            _run(script, Connection(channel))
        os.close(channel)
        jobs = {job} | {earlier for earlier in jobs if not os.waitpid(earlier, os.WNOHANG)[0]}
    for job in jobs:
        os.kill(job, signal.SIGKILL)
        os.waitpid(job, 0)
    os._exit(0)


def _load_imports(script: Path, modules: list[str]) -> None:
    # The job meets the same error, and reports it.
    with suppress(Exception):
        statements = ast.parse(script.read_bytes()).body
        imports: list[ast.stmt] = [
            each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)
        ]
        exec(compile(ast.Module(imports, []), script, "exec"), {})
        for module in modules:
            importlib.import_module(module)
        # numba does a quarter of a second's more work before its first call, even to a kernel that is cached.
        if registry := sys.modules.get("numba.core.registry"):
            registry.cpu_target.target_context.refresh()


def _run(script: Path, connection: Connection) -> NoReturn:
    succeeded = False
    try:
        gc.enable()
        main = sys.modules["__main__"] = ModuleType("__main__")
        snakemake, niceness = connection.recv()
        os.nice(niceness)
        vars(main).update(snakemake=snakemake, __file__=str(script))
        exec(compile(script.read_bytes(), script, "exec"), vars(main))
        succeeded = True
    except Exception:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            sys.stdout.flush()
            connection.send(succeeded)
        os._exit(0)
