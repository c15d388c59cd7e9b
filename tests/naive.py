"""The paper's models in the plainest Python, on dictionaries, as a check on the compiled ones."""

import math
from collections import defaultdict

import networkx as nx
import numpy as np
import pandas as pd

from wayfit.config.data import Data
from wayfit.study.read import read_study


def naive_nll(
    steps, doors, goals, phase, parameters, replacing=False, discount=1.0, reset=False, earlier=None
):
    """One participant's NLL. `earlier` has the parameters of other phases, where they differ."""
    q, nll, last_phase = defaultdict(float), 0.0, None
    for _, trial in steps.groupby("trial"):
        first, rooms = trial.iloc[0], list(trial["room"])
        values = {"alpha": 0, "lambda": 0, "omega": 0, **(earlier or {}).get(first["phase"], parameters)}
        if reset and first["phase"] != last_phase:
            q.clear()
        last_phase = first["phase"]
        maze = nx.from_pandas_edgelist(
            doors[doors["layout"] == first["layout"]], "from", "to", create_using=nx.DiGraph
        )
        targets = set(
            goals.loc[(goals["goal"] == first["goal"]) & (goals["layout"] == first["layout"]), "room"]
        )
        distance = nx.multi_source_dijkstra_path_length(maze.reverse(), targets) if targets else {}
        table, traces, pending = (first["environment"], first["goal"]), {}, None

        def update(key, error, traces=traces, values=values):
            for other in traces:
                traces[other] *= values["lambda"] * discount
            traces[key] = 1 if replacing else traces.get(key, 0) + 1
            for other, trace in traces.items():
                q[other] += values["alpha"] * error * trace

        for room, to in zip(rooms, rooms[1:], strict=False):  # noqa: RUF007
            if room in targets and first["kind"] != "probe":
                break
            if not maze.has_edge(room, to):
                traces.clear()
                pending = None
                continue
            if first["phase"] == phase and first["kind"] != "guided" and first["goal"]:
                logits = {
                    door: values["theta"]
                    * (
                        (1 - values["omega"]) * q[table, room, door]
                        + values["omega"] * 0.8 ** distance.get(door, math.inf)
                    )
                    for door in maze[room]
                }
                nll += math.log(sum(map(math.exp, logits.values()))) - logits[to]
            if pending:
                update(pending, discount * q[table, room, to] - q[pending])
            pending = (table, room, to)
            if to in targets and first["kind"] != "probe":
                update(pending, 1 - q[pending])
    return nll


def awkward_study(seed, interleaved=True):
    """Random walks with all that real protocols have. Returns the study and its steps, doors and goals."""
    random, names = np.random.default_rng(seed), [f"room {letter}" for letter in "abcdefgh"]
    doors, goals = [], []
    for layout in ("one", "two"):
        pairs = {(i, (i + 1) % 8) for i in range(8)} | {
            tuple(random.choice(8, 2, replace=False)) for _ in range(12)
        }
        doors += [(layout, names[i], names[j]) for i, j in sorted(pairs)]
        goals += [
            (layout, goal, room)
            for goal, size in (("cup", 1), ("key", 2))
            for room in random.choice(names, size, replace=False)
        ]
    doors, goals = (
        pd.DataFrame(doors, columns=["layout", "from", "to"]),
        pd.DataFrame(goals, columns=["layout", "goal", "room"]),
    )
    steps = []
    for trial in range(60):
        layout, room = random.choice(["one", "two"]), random.choice(names)
        labels = {
            "participant": "p",
            "phase": "abc"[trial // 5 % 3 if interleaved else trial // 20],
            "trial": trial,
            "layout": layout,
            "goal": random.choice(["cup", "key", ""], p=[0.5, 0.4, 0.1]),
            "environment": random.choice(["here", "there"]),
            "kind": random.choice(["free", "guided", "probe"], p=[0.7, 0.15, 0.15]),
        }
        for step in range(random.integers(1, 12)):
            steps.append({**labels, "step": step, "room": room})
            ahead = list(doors.loc[(doors["layout"] == layout) & (doors["from"] == room), "to"])
            jumps = sorted(set(names) - {room, *ahead})
            room = random.choice(jumps if (trial, step) == (7, 1) and jumps else ahead)
    steps = pd.DataFrame(steps)
    return read_study(Data(steps=steps, doors=doors, goals=goals)).study, steps, doors, goals
