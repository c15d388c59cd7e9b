"""A study's maze and goals as plain arrays, and the perfect map that is planned on them."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from wayfit.compiled.cache import inline
from wayfit.config.method import Method
from wayfit.study.study import Study

UNREACHABLE = -1
VALUE_TOLERANCE = 1e-4
PLANNED_ROOMS = 4_000_000  # rooms times plans held at once: 48 MB


class Graph(NamedTuple):
    """A target is a set of goal rooms. Lists by room or by target run from `first_*[i]` to `first_*[i + 1]`."""

    first_door: np.ndarray
    door_from: np.ndarray
    door_to: np.ndarray
    is_open: np.ndarray
    first_entrance: np.ndarray
    entrances: np.ndarray
    first_target_room: np.ndarray
    target_rooms: np.ndarray
    x: np.ndarray
    y: np.ndarray
    """By room, and NaN where the maze has no positions."""
    n_goals: int
    """A goal counts once for each environment that it is sought in."""
    goals_known: bool


class Plans(NamedTuple):
    """Distances and map values for the pairs of layout and target used lately, so that memory stays bounded."""

    held: np.ndarray
    distance: np.ndarray
    value: np.ndarray
    queue: np.ndarray
    gamma: float
    theta: float  # negative for the greedy policy


TRIAL = np.dtype(
    [(name, np.int32) for name in ("layout", "target", "plan", "environment", "goal")]
    + [("rewards", np.bool_)],
    align=True,
)


def describe(study: Study, method: Method) -> tuple[Graph, Plans, np.ndarray]:
    """The graph, room for its plans, and a TRIAL record for each trial. Target 0 is empty, for no goal."""
    maze, trials = study.maze, study.trials
    goal, layout, environment = (
        trials[name].cat.codes.to_numpy().astype(np.int64) for name in ("goal", "layout", "environment")
    )
    n_goals, n_rooms = len(trials["goal"].cat.categories), len(maze.rooms)
    plan, pairs = pd.factorize(layout * n_goals + goal)
    pair_of_room = pd.Index(pairs).get_indexer(
        np.where(
            (code := trials["goal"].cat.categories.get_indexer(study.goals["goal"])) >= 0,
            maze.layouts.get_indexer(study.goals["layout"]) * n_goals + code,
            -1,
        )
    )
    rooms_of_pair: list[set[int]] = [set() for _ in pairs]
    for pair, room in zip(pair_of_room, maze.rooms.get_indexer(study.goals["room"]), strict=True):
        if pair >= 0:
            rooms_of_pair[pair].add(room)
    targets: dict[tuple[int, ...], int] = {(): 0}
    target = np.array(
        [targets.setdefault(tuple(sorted(rooms)), len(targets)) for rooms in rooms_of_pair], int
    )

    records = np.zeros(len(trials), TRIAL)
    records["layout"], records["environment"], records["plan"], records["target"] = (
        layout,
        environment,
        plan,
        target[plan],
    )
    records["goal"] = pd.factorize(environment * n_goals + goal)[0]
    records["rewards"] = trials["kind"] != "probe"

    entrances = np.argsort(maze.door_to, kind="stable")
    edges = np.arange(n_rooms + 1)
    x, y = np.full((2, n_rooms), np.nan) if maze.positions is None else maze.positions.T
    graph = Graph(
        first_door=np.searchsorted(maze.door_from, edges),
        door_from=maze.door_from.astype(np.int64),
        door_to=maze.door_to.astype(np.int64),
        is_open=np.array(maze.is_open, order="C"),
        first_entrance=np.searchsorted(maze.door_to[entrances], edges),
        entrances=entrances,
        first_target_room=np.cumsum([0, *map(len, targets)]),
        target_rooms=np.array([room for rooms in targets for room in rooms], np.int64),
        x=np.array(x, float),
        y=np.array(y, float),
        n_goals=int(records["goal"].max(initial=0)) + 1,
        goals_known=bool(study.goals_known),
    )
    slots = max(1, min(len(pairs), PLANNED_ROOMS // n_rooms))
    plans = Plans(
        held=np.full(slots, -1),
        distance=np.empty((slots, n_rooms), np.int32),
        value=np.empty((slots + 1, n_rooms)),  # the last row is value iteration's draft
        queue=np.empty(n_rooms, np.int64),
        gamma=method.gamma,
        theta=-1.0 if method.map_theta is None else method.map_theta,
    )
    return graph, plans, records


@inline
def plan_trial(graph: Graph, plans: Plans, trial: np.void) -> int:
    """The row of `plans` with each room's distance to the goal, and Q_MB for the doors that lead into it."""
    slot = trial["plan"] % len(plans.held)
    if plans.held[slot] != trial["plan"]:
        plans.held[slot] = trial["plan"]
        _plan_greedily(graph, plans, trial, slot)
        if plans.theta >= 0:
            _iterate_values(graph, plans, trial["layout"], slot)
    return slot


@inline
def _plan_greedily(graph: Graph, plans: Plans, trial: np.void, slot: int) -> None:
    """Breadth-first from the goal. Value iteration with a greedy policy converges on γ^distance."""
    for room in range(len(plans.queue)):
        plans.distance[slot, room], plans.value[slot, room] = UNREACHABLE, 0.0
    done = found = 0
    for entry in range(
        graph.first_target_room[trial["target"]], graph.first_target_room[trial["target"] + 1]
    ):
        room = graph.target_rooms[entry]
        plans.distance[slot, room], plans.value[slot, room], plans.queue[found] = 0, 1.0, room
        found += 1
    while done < found:
        room = plans.queue[done]
        done += 1
        for entry in range(graph.first_entrance[room], graph.first_entrance[room + 1]):
            door = graph.entrances[entry]
            before = graph.door_from[door]
            if graph.is_open[trial["layout"], door] and plans.distance[slot, before] == UNREACHABLE:
                plans.distance[slot, before] = plans.distance[slot, room] + 1
                plans.value[slot, before] = plans.gamma * plans.value[slot, room]
                plans.queue[found] = before
                found += 1


@inline
def _iterate_values(graph: Graph, plans: Plans, layout: int, slot: int) -> None:
    """Eq. 6: V(s) = Σ π(a|s) Q(s,a), with π a softmax, from V = 0. A door into s is worth γ V(s)."""
    value, draft = plans.value[slot], plans.value[-1]
    for room in range(len(value)):
        value[room] = plans.distance[slot, room] == 0
    change = 1.0
    # A sharp softmax can cycle for ever, so stop well after a contraction would have converged.
    for _ in range(100 + int(10 * math.log(VALUE_TOLERANCE) / math.log(plans.gamma))):
        if change < VALUE_TOLERANCE * plans.gamma:
            break
        for room in range(len(value)):
            draft[room] = value[room]
            if plans.distance[slot, room] > 0:
                best = total = weighted = 0.0
                for door in range(graph.first_door[room], graph.first_door[room + 1]):
                    if graph.is_open[layout, door]:
                        best = max(best, value[graph.door_to[door]])
                for door in range(graph.first_door[room], graph.first_door[room + 1]):
                    if graph.is_open[layout, door]:
                        odds = math.exp(plans.theta * (value[graph.door_to[door]] - best))
                        total += odds
                        weighted += odds * value[graph.door_to[door]]
                draft[room] = plans.gamma * weighted / total
        change = 0.0
        for room in range(len(value)):
            change = max(change, abs(draft[room] - value[room]))
            value[room] = draft[room]
