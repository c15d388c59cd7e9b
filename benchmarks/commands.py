"""Time whole commands here and at another commit, in one run: python -m benchmarks.commands COMMIT

Both run from fresh copies with this environment's packages, on an empty results folder. Each runs the first
command with nothing compiled, and "compiling" is what that takes beyond the same run once it is.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
# The folder to work in, and Snakemake's arguments.
COMMANDS = {
    "default": (".", []),
    "paper": (".", ["paper"]),
    "grid": ("examples/grid", ["--configfile", "config.yaml"]),
    "1140": (".", ["--config", "simulation={participants: 1140}"]),
}


class Seconds(NamedTuple):
    wall: float
    cpu: float


def copy_of(commit: str, folder: Path) -> Path:
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder


def timed(copy: Path, name: str, cores: int) -> Seconds:
    within, arguments = COMMANDS[name]
    for made in ("results", ".snakemake"):
        shutil.rmtree(copy / within / made, ignore_errors=True)
    command = [sys.executable, "-m", "snakemake", *arguments, "-s", str(copy / "Snakefile"), "-c", str(cores)]
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    environment["PYTHONPATH"] = str(copy / "lib")
    started, before = time.perf_counter(), os.times()
    done = subprocess.run(command, cwd=copy / within, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr[-4000:])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Seconds(time.perf_counter() - started, cpu)


def show(name: str, then: Seconds, now: Seconds) -> None:
    cells = [f"{old:.1f}, {new:.1f}, {old / new:.2f}" for old, new in zip(then, now, strict=True)]
    print(name, *cells, sep=", ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="to compare with HEAD; edits that are not committed are left out")
    parser.add_argument("--commands", nargs="+", default=list(COMMANDS), choices=list(COMMANDS))
    parser.add_argument("--cores", type=int, default=8)
    parser.add_argument("--repeats", type=int, default=1, help="the median is shown")
    arguments = parser.parse_args()
    first = arguments.commands[0]
    print("command, wall s then, now, ratio, CPU s then, now, ratio")
    with tempfile.TemporaryDirectory() as scratch:
        copies = [copy_of(arguments.commit, Path(scratch, "then")), copy_of("HEAD", Path(scratch, "now"))]
        cold = [timed(copy, first, arguments.cores) for copy in copies]
        for name in arguments.commands:
            rounds = [
                [timed(copy, name, arguments.cores) for copy in copies] for _ in range(arguments.repeats)
            ]
            warm = [
                Seconds(*map(statistics.median, zip(*runs, strict=True)))
                for runs in zip(*rounds, strict=True)
            ]
            show(name, *warm)
            if name == first:
                extra = [Seconds(a.wall - b.wall, a.cpu - b.cpu) for a, b in zip(cold, warm, strict=True)]
                show(f"compiling for {name}", *extra)


if __name__ == "__main__":
    main()
