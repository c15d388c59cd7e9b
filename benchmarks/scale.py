"""Time the workflow's targets at several sizes, from an empty results folder: python -m benchmarks.scale

Each target is run after the one before it, so its row shows only what it adds. Run it twice: the first run
after an install also compiles.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import yaml

import wayfit
from benchmarks.studies import ROOT
from wayfit.audit.catalogue import NAMES

PAPER = yaml.safe_load((ROOT / "config.yaml").read_text(encoding="utf-8"))
FIXED, RANDOM = PAPER["simulation"]["phases"]


def study(data: dict | None = None, **simulation: object) -> dict:
    return {"name": "timed", "data": data or PAPER["data"], "simulation": PAPER["simulation"] | simulation}


SIZES = {
    **{str(count): study(participants=count) for count in (10, 114, 1140, 11400)},
    "long": study(participants=1, phases=[FIXED, RANDOM | {"trials": 16000}]),
    "12 phases": study(
        participants=30, phases=[RANDOM | {"name": f"day{day}", "trials": 8} for day in range(1, 13)]
    ),
    "pool": study(
        {
            "arena": {"centre": [0, 0], "radius": 167, "cell_size": 10},
            "goals": {"platform": {"centre": [-60, 50], "radius": 12}},
        },
        participants=20,
        phases=[RANDOM | {"name": f"day{day}", "trials": 4} for day in (1, 2, 3)],
    ),
    "50x50": study(
        {"grid": {"rows": 50, "cols": 50}, "goals": {"apple": 1020, "banana": 1275, "watermelon": 1480}},
        participants=10,
        phases=[FIXED | {"starts": [1222]}, RANDOM],
    ),
}


def run(target: str, folder: str, cores: int) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the largest process in MB."""
    command = [sys.executable, "-m", "snakemake", target, "-s", ROOT / "Snakefile", "--cores", str(cores)]
    log, started = Path(folder) / "printed.txt", time.perf_counter()
    with log.open("w") as printed:
        process = subprocess.Popen([*command, "--configfile", "timed.yaml"], cwd=folder, stderr=printed)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(log.read_text(encoding="utf-8")[-4000:])
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def time_api(config: Path, effort: float) -> None:
    def timed(name: str, work: Callable[[], Any]) -> Any:
        started = time.process_time()
        result = work()
        print(f"  {name}: {time.process_time() - started:.1f} CPU s", flush=True)
        return result

    dataset = timed("from_config", lambda: wayfit.from_config(config))
    fits = timed("fit", lambda: wayfit.fit(dataset))
    timed("compare", lambda: wayfit.compare(fits))
    timed("analyse", lambda: wayfit.analyse(dataset, fits))
    timed("rewalk", lambda: wayfit.rewalk(dataset, fits))
    timed("plot", lambda: wayfit.plot("all_models", dataset, fits).savefig(BytesIO()))
    timed("fit_population", lambda: wayfit.fit_population(dataset))
    for name in NAMES:
        timed(f"run_check {name}", partial(wayfit.run_check, name, dataset, fits, effort=effort))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", default=list(SIZES), choices=list(SIZES))
    parser.add_argument(
        "--targets", nargs="+", default=["check", "fits", "paper", "population", "audit", "report"]
    )
    parser.add_argument("--api", action="store_true", help="time the Python functions instead")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--effort", type=float, default=1.0, help="as audit.effort")
    parser.add_argument("--keep", type=Path, help="a folder to move each size's results to")
    arguments = parser.parse_args()
    print("size, target, wall s, CPU s, largest job MB, slowest job")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            config = SIZES[size] | {"audit": {"effort": arguments.effort}}
            (Path(folder) / "timed.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
            if arguments.api:
                print(size)
                time_api(Path(folder) / "timed.yaml", arguments.effort)
                continue
            results, seen = Path(folder) / "results" / "timed", set()
            for target in arguments.targets:
                wall, cpu, memory = run(target, folder, arguments.cores)
                logs = set(results.glob("logs/**/*.log")) - seen
                seen |= logs
                took = [
                    (float(log.read_text(encoding="utf-8").split()[-2]), log.relative_to(results / "logs"))
                    for log in logs
                ]
                slowest = "{1} {0} s".format(*max(took)) if took else ""
                print(f"{size}, {target}, {wall:.1f}, {cpu:.1f}, {memory:.0f}, {slowest}", flush=True)
            if arguments.keep:
                shutil.move(results, arguments.keep / size)


if __name__ == "__main__":
    main()
