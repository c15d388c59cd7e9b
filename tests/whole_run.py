"""One small, awkward study, run through the whole workflow once for all of the tests that need results."""

import fcntl
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import yaml

from wayfit.config.load import load_config

PEOPLE = [
    "007",
    "7",
    "</script><script>alert(1)</script>",
    '<img src=x onerror="alert(2)">',
    "=1+1",
    "李 & Zoë",
    "a participant with a very long name/and a slash",
    "lacks a phase",
]
ONLY_GUIDED = "only guided"
PHASES = ["<b>50%_of $x$</b> {{ 7*7 }}", r"[late] \input{x} #2 ~日", "a third phase with a very long name"]
PHASES += ["a_fourth_phase_whose_long_name_has_no_space_in_which_to_break_it", "fifth"]
TOUR = "tour"  # one guided trial, before the phases that are fitted
GOALS = {"<i>pear</i>": 9, "apple": 3}
GROUPS = ["a&b", "<u>c</u>"]
TRIALS_PER_PHASE = 6
CONFIG = {
    "name": "awkward",
    "data": {
        "steps": "steps.csv",
        "doors": "doors.csv",
        "rooms": "rooms.csv",
        "goals": GOALS,
        "participants": "who.csv",
    },
    "extra_models": ["navigator", "random"],
    "statistics": {
        "fixed_phase": PHASES[0],
        "random_phase": PHASES[1],
        "groups": ["arm"],
        "covariates": ["age"],
    },
    "audit": {"effort": 0.05},
    "shards": 1,
    "relearning": {
        "experiment": {"animals": 10},
        "simulation": {"participants": 6, "trials": 60},
        "recovery": 5,
    },
    "observer": {"simulation": {"participants": 5, "trials": 60}, "recovery": 5},
}
PLACES = {room: np.array(divmod(room - 1, 3)) for room in range(1, 10)}
# The first person's first three: a known walk, an unfinished one, and one that goes on past the goal in room 3.
KNOWN_WALKS = {1: [1, 2, 1, 4, 5, 6, 9], 2: [1, 4, 7], 3: [1, 2, 3, 6]}
OPEN = [(a, b) for a in PLACES for b in PLACES if abs(PLACES[a] - PLACES[b]).sum() == 1]
# The third phase has a wall between rooms 5 and 6.
DOORS = {"open": OPEN, "walled": [door for door in OPEN if set(door) != {5, 6}]}


def walk(start, goal, layout, random):
    rooms = [start]
    while rooms[-1] != goal:
        options = [to for room, to in DOORS[layout] if room == rooms[-1]]
        odds = np.array([0.45 ** abs(PLACES[to] - PLACES[goal]).sum() for to in options])
        rooms.append(int(random.choice(options, p=odds / odds.sum())))
    return rooms


def made_up_steps():
    """Noisy walks on a 3 by 3 grid. Each logs its start twice, which makes the quality table long."""
    random, rows = np.random.default_rng(5), []
    for person in [*PEOPLE, ONLY_GUIDED]:
        for trial in range(len(PHASES) * TRIALS_PER_PHASE + 1):
            phase = PHASES[(trial - 1) // TRIALS_PER_PHASE] if trial else TOUR
            goal, layout = list(GOALS)[trial % 3 == 0], "walled" if phase == PHASES[2] else "open"
            rooms = walk(int(random.choice([1, 4, 7])), GOALS[goal], layout, random)
            rooms = KNOWN_WALKS.get(trial, rooms) if person == PEOPLE[0] else rooms
            rooms = [rooms[0], *rooms]
            kind = "guided" if person == ONLY_GUIDED or phase == TOUR else "free"
            if (person, phase) != (PEOPLE[-1], PHASES[1]):
                rows += [(person, phase, layout, kind, trial, goal, *visit) for visit in enumerate(rooms)]
    return pd.DataFrame(
        rows, columns=["participant", "phase", "layout", "kind", "trial", "goal", "step", "room"]
    )


def write_study(folder):
    tables = {
        "steps": made_up_steps(),
        "doors": pd.DataFrame({"from": a, "to": b, "layout": name} for name in DOORS for a, b in DOORS[name]),
        "rooms": pd.DataFrame({"room": room, "x": x, "y": -y} for room, (y, x) in PLACES.items()),
        "who": pd.DataFrame({"participant": [*PEOPLE, ONLY_GUIDED], "arm": np.resize(GROUPS, 9)}).assign(
            age=[20, 41, 33, 58, 27, 64, 39, 45, 30]
        ),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    (folder / "config.yaml").write_text(yaml.safe_dump(CONFIG, allow_unicode=True), encoding="utf-8")


@pytest.fixture(scope="session")
def whole_run(tmp_path_factory, snakemake):
    """`folder`, `results`, `config` and what the run `printed`. Tests share them, so copy before changing anything.

    To keep the run between sessions, name a folder in WAYFIT_WHOLE_RUN.
    """
    base = tmp_path_factory.getbasetemp()
    # Each of xdist's workers has a folder of its own inside the session's.
    shared = base.parent if os.getenv("PYTEST_XDIST_WORKER") else base
    folder = Path(os.getenv("WAYFIT_WHOLE_RUN") or shared / "whole-run")
    folder.mkdir(exist_ok=True)
    printed = folder / "printed.txt"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not printed.exists():
            write_study(folder)
            printed.write_text(snakemake(folder), encoding="utf-8")
    return SimpleNamespace(
        folder=folder,
        results=folder / "results" / CONFIG["name"],
        config=load_config([folder / "config.yaml"]),
        printed=printed.read_text(encoding="utf-8"),
    )
