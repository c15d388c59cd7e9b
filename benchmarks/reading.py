"""Time and memory of reading a study, up to the limits and past them: `python benchmarks/reading.py`.

Each case writes made-up walks to a temporary folder. Fresh processes then do what the `read_study` and
`check_study` jobs do, imports and output files included. Linux only.
"""

import argparse
import json
import multiprocessing
import os
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

READ = """
import json, sys
from wayfit.config.data import Data
from wayfit.errors import InputError
from wayfit.study.export import study_tables
from wayfit.study.read import read_study
from wayfit.study.store import save_study
from wayfit.tables.results import write_result
try:
    reading = read_study(Data(**json.loads(sys.argv[1])))
except InputError as error:
    sys.exit(print("refused:", " ".join(str(error).split())[:110]))
save_study(reading.study, "out/study")
for name, table in {**study_tables(reading.study), "quality": reading.quality}.items():
    write_result(table, f"out/{name}.csv", simulated=False)
print(f"read {len(reading.study.visits):,} visits in {len(reading.study.maze.rooms):,} rooms")
"""
CHECK = """
from wayfit.figures.maze_check import draw_check
from wayfit.figures.style import save_figure
from wayfit.study.participants import in_long_form
from wayfit.study.store import load_study
from wayfit.study.summary import summarise_study
from wayfit.tables.results import read_result
study = load_study("out/study")
print(summarise_study(study, read_result("out/quality.csv"), in_long_form(None)).splitlines()[0])
save_figure(draw_check(study), ["out/check.pdf", "out/check.png"])
"""
STEPS_A_TRIAL, TRIALS_A_PARTICIPANT = 10, 100


@dataclass(frozen=True)
class Case:
    steps: int
    side: int = 10
    shuffled: bool = False
    doors_table: bool = False
    capped: bool = False
    """To 10 CPU seconds and 1 GB of data."""


CASES = {
    "million": Case(1_000_000),
    "million-shuffled": Case(1_000_000, shuffled=True),
    "limits": Case(12_000_000, side=500, doors_table=True),
    "too-many-steps": Case(13_000_000, capped=True),
    "too-many-rooms": Case(1000, side=100_000, capped=True),
}


def write_tables(case: Case, folder: Path) -> None:
    """Each trial walks east along a row of a square grid, to a goal named after its room."""
    import numpy as np
    import pyarrow as pa
    from pyarrow.csv import WriteOptions, write_csv

    rng = np.random.default_rng(1)
    trial, step = np.divmod(
        rng.permutation(case.steps) if case.shuffled else np.arange(case.steps), STEPS_A_TRIAL
    )
    start = (rng.integers(case.side, size=trial.max() + 1) * case.side + 1)[trial]
    start += rng.integers(case.side - STEPS_A_TRIAL + 1, size=trial.max() + 1)[trial]
    person, number = np.divmod(trial, TRIALS_A_PARTICIPANT)
    steps = {
        "participant": pa.array([f"p{each}" for each in range(person.max() + 1)]).take(person),
        "phase": pa.array(["fixed", "random"]).take((number >= 10).astype(np.int8)),
        "trial": number + 1,
        "goal": start + STEPS_A_TRIAL - 1,
        "step": step,
        "room": start + step,
    }
    write_csv(pa.table(steps), folder / "steps.csv", WriteOptions(quoting_style="none"))
    if case.doors_table:
        rooms = np.arange(1, case.side**2 + 1).reshape(case.side, case.side)
        low, high = (
            np.r_[rooms[:, :-1].ravel(), rooms[:-1].ravel()],
            np.r_[rooms[:, 1:].ravel(), rooms[1:].ravel()],
        )
        write_csv(pa.table({"from": np.r_[low, high], "to": np.r_[high, low]}), folder / "doors.csv")


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))


def measure(name: str, case: Case) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        writer = multiprocessing.Process(target=write_tables, args=(case, Path(folder)))
        writer.start()
        writer.join()
        maze = (
            {"doors": "doors.csv"} if case.doors_table else {"grid": {"rows": case.side, "cols": case.side}}
        )
        settings = json.dumps({"steps": "steps.csv", **maze})
        for job, code in {"read": READ, **({} if case.capped else {"check": CHECK})}.items():
            print(f"{name:18}{job:6}{run(code, settings, folder, capped=case.capped)}", flush=True)


def run(code: str, settings: str, folder: str, *, capped: bool) -> str:
    job = subprocess.Popen(
        [sys.executable, "-c", code, settings],
        cwd=folder,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # as Snakemake sets it
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=cap if capped else None,
    )
    _, status, usage = os.wait4(job.pid, 0)
    outcome = job.communicate()[0].strip() if status == 0 else f"FAILED with status {status}"
    return f"{usage.ru_utime + usage.ru_stime:6.1f} CPU s{usage.ru_maxrss * 1024 / 1e6:7.0f} MB  {outcome}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    for name in parser.parse_args().only:
        measure(name, CASES[name])
