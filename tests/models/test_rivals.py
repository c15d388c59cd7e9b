"""The rivals against a plain implementation that shares no code with them, and against their own simulations."""

import math
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from wayfit.config.data import Data
from wayfit.config.method import Method
from wayfit.config.simulation import Simulation
from wayfit.fitting.choices import find_choices
from wayfit.fitting.fit import fit_model
from wayfit.fitting.likelihood import Likelihood
from wayfit.models.catalogue import find_model
from wayfit.simulation.cohort import simulate_cohort
from wayfit.study.read import read_study
from wayfit.study.read_maze import read_maze

METHOD = Method()
ROOMS = list("abcdefghi")


def study_of(trials, doors, goals):
    """Trials are dicts with a `path`. Doors are pairs by layout, and goals are rooms by goal and layout."""
    steps = [
        {**trial, "trial": number, "step": step, "room": room}
        for number, trial in enumerate(trials)
        for step, room in enumerate(trial["path"])
    ]
    return read_study(
        Data(
            steps=pd.DataFrame(steps).drop(columns="path"),
            doors=pd.DataFrame(
                [(layout, *door) for layout in doors for door in doors[layout]],
                columns=["layout", "from", "to"],
            ),
            goals=pd.DataFrame(
                [(*key, room) for key in goals for room in goals[key]], columns=["goal", "layout", "room"]
            ),
        )
    ).study


def nll_of(name, study, parameters):
    return Likelihood(find_model(name, METHOD), find_choices(study, METHOD)).nll(parameters)


def awkward_study(seed):
    """One-way and self doors, layouts, environments, a moving goal, a goal of two rooms, and every kind of trial."""
    random = np.random.default_rng(seed)
    ring = set(pairwise([*ROOMS, ROOMS[0]]))
    doors = {
        layout: sorted(ring | {(a, b) for a in ROOMS for b in ROOMS if random.random() < 0.2})
        for layout in "xyz"
    }
    goals = {("pair", layout): {"b", "g"} for layout in doors}
    goals |= {("mover", layout): {room} for layout, room in zip(doors, "adi", strict=True)}
    trials = []
    for participant in "pq":
        for number in range(60):
            goal, layout = str(random.choice(["pair", "mover", "mover", ""])), "xyz"[number // 4 % 3]
            kind = str(random.choice(["free", "free", "free", "guided", "probe"])) if goal else "free"
            ends = goals.get((goal, layout), ()) if kind != "probe" else ()
            path = [str(random.choice(ROOMS))]
            while path[-1] not in ends and len(path) < 10:
                doorless = number % 30 == 20 and len(path) == 1 + number // 30
                reachable = [
                    room
                    for room in ROOMS
                    if ((path[-1], room) in doors[layout]) != doorless and not (doorless and room == path[-1])
                ]
                path.append(str(random.choice(reachable)))
            trials.append(
                {"participant": participant, "goal": goal, "layout": layout, "kind": kind, "path": path}
                | {"environment": str(random.choice(["north", "south"])), "phase": "uv"[number // 7 % 2]}
            )
    return trials, doors, goals


def plan(strengths, ends, gamma):
    value = {room: float(room in ends) for room in ROOMS}
    for _ in ROOMS:
        for (room, to), strength in strengths.items():
            value[room] = max(value[room], strength * gamma * value[to])
    return value


def plain_nll(name, trials, doors, goals, p):
    """By phase, for one participant. Whole matrices, and a fresh plan at every move."""
    nll, q, seen = defaultdict(float), defaultdict(float), defaultdict(dict)
    successors = defaultdict(lambda: np.eye(len(ROOMS)))
    for number, trial in enumerate(trials):
        world, open_doors = trial["environment"], doors[trial["layout"]]
        ends, table = goals.get((trial["goal"], trial["layout"]), ()), (world, trial["goal"])
        m, traces, previous, came_from = successors[world], {}, None, None
        true_map = plan(dict.fromkeys(open_doors, 1), ends, p.get("gamma", 0.8))
        for room, to in pairwise(trial["path"]):
            exits = [b for a, b in open_doors if a == room]
            if to not in exits:
                traces, previous, came_from = {}, None, room
                continue
            seen[world] = {door: when for door, when in seen[world].items() if door[0] != room}
            seen[world] |= {(room, b): number for b in exits}

            if name == "learned_map":
                beliefs = {
                    door: (1 - p["forgetting"]) ** (number - when) for door, when in seen[world].items()
                }
                worth = plan(beliefs, ends, 0.8)
            elif name == "successor":
                worth = {b: sum(m[ROOMS.index(b), ROOMS.index(end)] for end in ends) for b in exits}
            else:
                omega = p.get("omega", 0)
                worth = {b: (1 - omega) * q[table, room, b] + omega * true_map[b] for b in exits}
            odds = {
                b: math.exp(p.get("theta", 0) * worth[b] - p.get("kappa", 0) * (b == came_from))
                for b in exits
            }
            if trial["goal"] and trial["kind"] != "guided":
                nll[trial["phase"]] -= math.log(odds[to] / sum(odds.values()))

            cell, rewarded = (table, room, to), to in ends and trial["kind"] != "probe"
            if name == "successor":
                s, after = ROOMS.index(room), ROOMS.index(to)
                m[s] += p["alpha"] * (np.eye(len(ROOMS))[s] + p["gamma"] * m[after] - m[s])
            elif name == "q_learning":
                if previous:
                    q[previous] += p["alpha"] * (
                        p["gamma"] * max(q[table, room, b] for b in exits) - q[previous]
                    )
                if rewarded:
                    q[cell] += p["alpha"] * (1 - q[cell])
            elif name.startswith("hybrid"):
                for updated, aim in [(previous, q[cell])] * bool(previous) + [(cell, 1)] * rewarded:
                    error = aim - q[updated]
                    traces = {key: p["lambda"] * trace for key, trace in traces.items()}
                    traces[updated] = traces.get(updated, 0) + 1
                    for key, trace in traces.items():
                        q[key] += p["alpha"] * error * trace
            previous, came_from = cell, room
    return nll


TRUTH = {
    "hybrid_forward": {"alpha": 0.4, "lambda": 0.5, "theta": 8, "omega": 0.5, "kappa": 2},
    "hybrid_discount": {"alpha": 0.4, "lambda": 0.5, "gamma": 0.6, "theta": 8, "omega": 0.6},
    "learned_map": {"forgetting": 0.05, "theta": 8},
    "successor": {"alpha": 0.2, "gamma": 0.8, "theta": 6},
    "q_learning": {"alpha": 0.4, "gamma": 0.8, "theta": 6},
    "random": {},
}


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", TRUTH)
def test_the_likelihood_matches_a_plain_implementation(name, seed):
    trials, doors, goals = awkward_study(seed)
    study, random = study_of(trials, doors, goals), np.random.default_rng(seed)
    assert any(door not in doors[trial["layout"]] for trial in trials for door in pairwise(trial["path"]))
    # Each lane has other values, and the first two are on the bounds.
    points = {
        parameter: np.array([low, min(high, 15), *random.uniform(low, min(high, 15), 3)])
        for parameter, (low, high) in find_model(name, METHOD).bounds.items()
    }
    if "lambda" in points:
        points["lambda"] *= 0.5  # accumulating traces can blow up
    found, table = nll_of(name, study, points), find_choices(study, METHOD).table
    for point in range(found.shape[1]):
        parameters = {parameter: values[point] for parameter, values in points.items()}
        expected = {
            who: plain_nll(name, [t for t in trials if t["participant"] == who], doors, goals, parameters)
            for who in "pq"
        }
        assert found[:, point] == pytest.approx(
            [expected[row.participant][row.phase] for row in table.itertuples()], rel=1e-9
        )


def corridor(*paths, kinds=None):
    """a - b - c - d, with the goal in d."""
    doors = {"x": [door for a, b in pairwise("abcd") for door in ((a, b), (b, a))]}
    trials = [
        {"participant": "p", "goal": "end", "layout": "x", "path": path, "kind": kind}
        for path, kind in zip(paths, kinds or ["free"] * len(paths), strict=True)
    ]
    return study_of(trials, doors, {("end", "x"): "d"})


# The corridor is walked twice. Each entry is the chosen door's logit minus the other's: in b and c, then again.
BY_HAND = {
    # Q(c,d) is 0.5 after one trial, and Q(b,c) still 0.
    "q_learning": ({"alpha": 0.5, "gamma": 0.9, "theta": 2}, [0, 0, 0, 1]),
    # M(d,d) = 1 from the start, and M(c,d) = 0.5 × 0.9 after one trial. M(b,d) rises to 0.5 × 0.9 × 0.45 on leaving b.
    "successor": ({"alpha": 0.5, "gamma": 0.9, "theta": 2}, [0, 2, 0.9, 2 * (1 - 0.2025)]),
    # In c, V(b) = 0.8². A trial later, in b, V(c) = 0.5 × 0.8 and V(a) = 0.4 × 0.8².
    "learned_map": ({"forgetting": 0.5, "theta": 2}, [0, 0.72, 2 * (0.4 - 0.256), 0.72]),
    # The map gives 0.8 - 0.512 in b and 1 - 0.64 in c. Q(c,d) = 0.5 and Q(b,c) - Q(b,a) = 0.25 after one trial.
    "hybrid_forward": (
        {"alpha": 0.5, "lambda": 0.5, "theta": 2, "omega": 0.5, "kappa": 1},
        [1.288, 1.36, 1.538, 1.86],
    ),
    # The map gives 0.5 - 0.125 in b and 1 - 0.25 in c.
    "hybrid_discount": (
        {"alpha": 0.5, "lambda": 0.5, "gamma": 0.5, "theta": 2, "omega": 0.5},
        [0.375, 0.75, 0.625, 1.25],
    ),
    "random": ({}, [0, 0, 0, 0]),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_the_likelihood_matches_values_worked_by_hand(name):
    parameters, advantages = BY_HAND[name]
    expected = sum(math.log(1 + math.exp(-advantage)) for advantage in advantages)
    assert nll_of(name, corridor("abcd", "abcd"), parameters).item() == pytest.approx(expected)


def test_a_map_that_is_fully_seen_and_never_forgotten_is_the_perfect_one():
    study = corridor("abcd", "cbabcd", "babcbcd", kinds=["guided", "free", "free"])
    perfect = nll_of("model_based", study, {"theta": 5}).item()
    assert nll_of("learned_map", study, {"theta": 5, "forgetting": 0}).item() == pytest.approx(perfect)
    assert nll_of("learned_map", study, {"theta": 5, "forgetting": 0.3}).item() != pytest.approx(perfect)


def simulated(name, participants, trials):
    maze, goals = read_maze(Data(grid={"rows": 5, "cols": 5}, goals={"a": "1", "b": "15", "c": "23"}))
    simulation = Simulation(
        participants=participants,
        model=name,
        max_moves=60,
        parameters={parameter: {"mean": value} for parameter, value in TRUTH[name].items()},
        phases=[{"name": "all", "trials": trials // 4, "environment": world} for world in "wxyz"],
    )
    return simulate_cohort(maze, goals, simulation, METHOD, seed=1).study


@pytest.mark.parametrize("name", [name for name in TRUTH if TRUTH[name]])
def test_parameters_are_recovered_from_long_walks(name):
    study = simulated(name, participants=8, trials=400)
    fits = fit_model(find_model(name, METHOD), find_choices(study, METHOD))
    assert fits[list(TRUTH[name])].mean().to_dict() == pytest.approx(TRUTH[name], rel=0.1)
    assert (fits["nll"] <= nll_of(name, study, TRUTH[name])[:, 0]).all()


def test_random_agents_take_each_door_equally_often():
    moves = find_choices(simulated("random", participants=2, trials=200), METHOD).walks.moves
    choices = moves["choice"][moves["n_options"] == 4]
    assert np.bincount(choices) / len(choices) == pytest.approx(
        [0.25] * 4, abs=4 * (0.1875 / len(choices)) ** 0.5
    )
