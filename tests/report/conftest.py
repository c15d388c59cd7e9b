"""A small study of made-up walks, with all that is awkward for a report, run through the whole workflow."""

import numpy as np
import pandas as pd
import pytest
import yaml

from wayfit.config.load import load_config
from wayfit.report.results import load_results

LONG = "a_name_that_goes_on_and_on_without_any_space_in_which_to_break_it"
PEOPLE = [
    "007",
    "7",
    "</script><script>alert(1)</script>",
    '<img src=x onerror="alert(2)">',
    "=1+1",
    "李 & Zoë",
]
PEOPLE += [LONG, "lacks a phase", "wanderer", "only guided"]
PHASES = ["tour", "<b>50%_of $x$</b> {{ 7*7 }}", r"[late] \input{x} #2 ~日", LONG, "fourth", "fifth"]
GOAL = "<i>pear</i>"
KNOWN_WALK = [1, 2, 1, 4, 5, 6, 9]


def doors_of(layout):
    """A 3 by 3 grid. The second layout has a wall between rooms 5 and 6."""
    pairs = [(room, room + 1) for room in range(1, 10) if room % 3] + [
        (room, room + 3) for room in range(1, 7)
    ]
    pairs = [pair for pair in pairs if layout == "open" or pair != (5, 6)]
    return [*pairs, *((to, room) for room, to in pairs)]


def walk(random, layout, pull):
    rooms = [1]
    while rooms[-1] != 9:
        ahead = np.array([to for room, to in doors_of(layout) if room == rooms[-1]])
        odds = np.where(ahead > rooms[-1], pull, 1.0)
        rooms.append(int(random.choice(ahead, p=odds / odds.sum())))
    return rooms


@pytest.fixture(scope="session")
def steps():
    """Six trials in each phase after one guided tour. Each trial logs its start twice, which fills the quality table."""
    random, rows = np.random.default_rng(5), []
    special = {("007", 1): KNOWN_WALK, ("007", 2): [1, 2, 3, 2], ("007", 3): [1, 4, 7, 8, 9, 6, 3]}
    special |= {(LONG, 30): [1, 2, 3, 6, 9, 6, 1]}
    for person in PEOPLE:
        for trial in range(1 if person == "only guided" else 31):
            phase, layout = PHASES[(trial + 5) // 6], "open" if trial < 16 else f"walled {LONG}"
            rooms = special.get((person, trial)) or walk(random, layout, 1 if person == "wanderer" else 5)
            kind = "free" if trial else "guided"
            if (person, phase) != ("lacks a phase", PHASES[2]):
                rows += [(person, phase, trial, layout, kind, *visit) for visit in enumerate([1, *rooms])]
    columns = ["participant", "phase", "trial", "layout", "kind", "step", "room"]
    return pd.DataFrame(rows, columns=columns).assign(goal=GOAL)


@pytest.fixture(scope="session")
def results(steps, snakemake, tmp_path_factory):
    folder = tmp_path_factory.mktemp("awkward")
    doors = [(layout, *door) for layout in steps["layout"].unique() for door in doors_of(layout)]
    people = {"participant": PEOPLE, "arm": ["a&b", "<u>c</u>"] * 5, "age": [20, 41, 33, 58, 27] * 2}
    tables = {
        "steps": steps,
        "doors": pd.DataFrame(doors, columns=["layout", "from", "to"]),
        "participants": pd.DataFrame(people),
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    config = {
        "name": "awkward",
        "data": {name: str(folder / f"{name}.csv") for name in tables} | {"goals": {GOAL: 9}},
        "extra_models": ["navigator", "random"],
        "statistics": {
            "fixed_phase": PHASES[1],
            "random_phase": PHASES[2],
            "groups": ["arm"],
            "covariates": ["age"],
        },
        "audit": {"effort": 0.02},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    snakemake(folder, "report")
    output = folder / "results" / "awkward"
    return load_results(load_config([folder / "config.yaml"]), output, output.rglob("*.csv"))
