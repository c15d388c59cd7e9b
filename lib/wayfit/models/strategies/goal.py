"""Strategies that head for the goal, once the walker knows where it is."""

import math
from dataclasses import replace
from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane
from wayfit.models.graph import UNREACHABLE
from wayfit.models.model import Feature
from wayfit.models.strategies import knowledge
from wayfit.models.strategies.knowledge import NOWHERE, known_distance, known_target
from wayfit.models.strategies.space import distance_between

REFERENCE_DISTANCE = 4  # the weight of `map` is its pull at this many moves from the goal
COURSE_RATE = 0.3
# memory of `map_on_course`: the trial, how well its last few choices went, and the count and mean of that so far.
TRIAL, RECENT, COUNT, USUAL = range(4)

_update_map, _find_goal = inline(knowledge.update_map), inline(knowledge.find_goal)


def step_nearer(agent: Any, move: Any, option: Any) -> float:
    """1 on a shortest path, -1 for a door that leads further away, and 0 otherwise."""
    here = known_distance(agent, move, move.room, move.distance)
    there = known_distance(agent, move, option.to, option.distance)
    if here == UNREACHABLE:
        return 0.0
    return -1.0 if there == UNREACHABLE or there > here else float(here - there)


_step_nearer = inline(step_nearer)


def extra_pull(agent: Any, move: Any, option: Any, fading: Any) -> Any:
    """γ^d, with γ = exp(-fading), in units of a step at the reference distance, less that step.

    So the paper's map is `map` and this with equal weights.
    """
    there = known_distance(agent, move, option.to, option.distance)
    worth = math.exp(-fading * (there + 1 - REFERENCE_DISTANCE)) * 2.0 / (1.0 - math.exp(-2.0 * fading))
    return (0.0 if there == UNREACHABLE else 1.0) * worth - _step_nearer(agent, move, option)


def step_while_on_course(agent: Any, move: Any, option: Any) -> Any:
    """A step nearer, times how much better than usual the last few choices went. Lapses come in runs."""
    return _step_nearer(agent, move, option) * (agent.memory[RECENT] - agent.memory[USUAL])


def start_course(agent: Any, move: Any) -> None:
    _update_map(agent, move)
    if any_lane(agent.memory[TRIAL] < move.trial + 1):
        agent.memory[TRIAL], agent.memory[RECENT] = move.trial + 1, 0.0


def keep_course(agent: Any, move: Any) -> None:
    memory = agent.memory
    if move.n_options > 1 and known_target(agent, move) != NOWHERE:
        above_chance = 0.0
        for choice in range(move.n_options):
            step = _step_nearer(agent, move, agent.options[move.first_option + choice])
            above_chance += step * ((choice == move.choice) - 1 / move.n_options)
        memory[COUNT] += 1.0
        memory[USUAL] += (memory[RECENT] - memory[USUAL]) / memory[COUNT]
        memory[RECENT] += COURSE_RATE * (above_chance - memory[RECENT])
    _find_goal(agent, move)


def nearer_by_air(agent: Any, move: Any, option: Any, fading: Any) -> Any:
    """How much nearer the door leads in a straight line, as a share of its own length. `fading` weakens it far off."""
    target, length = known_target(agent, move), distance_between(agent.graph, move.room, option.to)
    if target == NOWHERE or not length > 0:
        return 0.0 * fading
    here, there = _by_air(agent.graph, move.room, target), _by_air(agent.graph, option.to, target)
    return (here - there) / length * math.exp(-fading * here / length)


@inline
def _by_air(graph: Any, room: int, target: int) -> float:
    nearest = math.inf
    for entry in range(graph.first_target_room[target], graph.first_target_room[target + 1]):
        nearest = min(nearest, distance_between(graph, room, graph.target_rooms[entry]))
    return nearest


MAP = Feature(
    step_nearer, knowledge.find_goal, knowledge.update_map, notes=knowledge.notes_for_map, in_lanes=True
)
MAP_NEAR = replace(MAP, value=extra_pull, parameters={"fading": -math.log(0.8)})
MAP_ON_COURSE = replace(
    MAP, value=step_while_on_course, learn=keep_course, arrive=start_course, memory=lambda sizes: USUAL + 1
)
BEELINE = Feature(
    nearer_by_air,
    knowledge.find_goal,
    knowledge.recall_goal,
    parameters={"fading": 0.0},
    notes=knowledge.notes_for_goal,
    in_lanes=True,
    needs_positions=True,
)
