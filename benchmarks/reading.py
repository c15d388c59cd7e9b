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
from wayfit.study.assemble import assemble_study
from wayfit.study.store import save_study
from wayfit.tables.notices import Notices
from wayfit.tables.results import write_result
try:
    study = assemble_study(Data(**json.loads(sys.argv[1])), notices := Notices())
except InputError as error:
    sys.exit(print("refused:", " ".join(str(error).split())[:110]))
save_study(study, "out/study")
notices.save("out/study")
for name, table in study_tables(study).items():
    write_result(table, f"out/{name}.csv", simulated=False)
print(f"read {len(study.visits):,} visits in {len(study.maze.rooms):,} rooms")
"""
CHECK = """
from wayfit.figures.maze_check import draw_check
from wayfit.figures.style import save_figure
from wayfit.study.participants import in_long_form
from wayfit.study.store import load_study
from wayfit.study.summary import summarise_study
from wayfit.study.quality import quality_table
from wayfit.tables.notices import load_notices
study = load_study("out/study")
quality = quality_table(study, [load_notices("out/study")])
print(summarise_study(study, quality, in_long_form(None)).splitlines()[0])
save_figure(draw_check(study), ["out/check.pdf", "out/check.png"])
"""
STEPS_A_TRIAL, SAMPLES_A_TRIAL, TRIALS_A_PARTICIPANT = 10, 1000, 100
POOL = {
    "steps": "track*.csv",
    "fill": {"goal": "platform"},
    "arena": {"centre": [0, 0], "radius": 100, "cell_size": 20},
    "goals": {"platform": {"centre": [60, 60], "radius": 8}},
}


@dataclass(frozen=True)
class Case:
    steps: int
    side: int = 10
    shuffled: bool = False
    doors_table: bool = False
    track_files: int = 0
    """With any, the steps are noisy samples of swims in a pool, shared among this many files."""
    capped: bool = False
    """To 10 CPU seconds and 1 GB of data."""


CASES = {
    "million": Case(1_000_000),
    "million-shuffled": Case(1_000_000, shuffled=True),
    "limits": Case(12_000_000, side=500, doors_table=True),
    "tracks-in-one-file": Case(10_000_000, track_files=1),
    "tracks-in-many-files": Case(10_000_000, track_files=10_000),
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


def write_tracks(case: Case, folder: Path) -> None:
    """Curving swims at 25 Hz, with noise of 2.5% of a cell and 1% of the samples lost, laid out as by EthoVision."""
    import numpy as np
    import pyarrow as pa
    from pyarrow.csv import WriteOptions, write_csv

    rng, time = np.random.default_rng(1), np.arange(SAMPLES_A_TRIAL) / 25
    for trial in range(case.steps // SAMPLES_A_TRIAL):
        person, number = divmod(trial, TRIALS_A_PARTICIPANT)
        waves = 35 * np.sin(rng.uniform(0.1, 0.7, (2, 2, 1)) * time + rng.uniform(0, 7, (2, 2, 1))).sum(
            axis=0
        )
        x, y = (waves + rng.normal(0, 0.5, waves.shape)).round(4)
        lost = rng.random(len(time)) < 0.01
        columns = {
            "Recording time": time,
            "X center": pa.array(x, mask=lost),
            "Y center": pa.array(y, mask=lost),
        }
        columns["Area"] = rng.uniform(20, 30, len(time)).round(4)
        alone = case.track_files > 1
        if not alone:
            columns |= {"participant": [f"rat{person}"] * len(time), "trial": [number] * len(time)}
        with (folder / f"track{trial * alone}.csv").open("ab") as file:
            if alone:
                facts = "".join(f"Setting {at},{at}\n" for at in range(35))
                file.write(f"{facts}participant,rat{person}\ntrial,{number}\n".encode())
            write_csv(pa.table(columns), file, WriteOptions(include_header=alone or trial == 0))


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))


def measure(name: str, case: Case) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        writer = multiprocessing.Process(
            target=write_tracks if case.track_files else write_tables, args=(case, Path(folder))
        )
        writer.start()
        writer.join()
        maze = (
            {"doors": "doors.csv"} if case.doors_table else {"grid": {"rows": case.side, "cols": case.side}}
        )
        settings = json.dumps(POOL if case.track_files else {"steps": "steps.csv", **maze})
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
