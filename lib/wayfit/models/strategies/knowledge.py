"""What a walker can know from experience: where the goal is, and which doors are open.

The goal is known once the walker has stood in its room, in any trial, and stays where it was last found. The
doors are as they were in the walker's first trial in this environment, but for the changes that have been seen.
"""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.models.graph import UNREACHABLE
from wayfit.models.model import Sizes

NOWHERE = 0  # the target with no rooms
GONE = -1  # a goal that was not at the place where it had been

# notes: each goal's target as remembered, and for each environment and room whether the walker has been there.
# For the map there follow: the two entries below, for each environment whether it was entered and then its
# doors as believed, each room's distance to the goal, and the queue that finds those.
PLANNED_TARGET, PLANNED_ENVIRONMENT, PLAN_ENTRIES = range(3)


def notes_for_goal(sizes: Sizes) -> int:
    return sizes.goals + sizes.environments * sizes.rooms


def notes_for_map(sizes: Sizes) -> int:
    return notes_for_goal(sizes) + PLAN_ENTRIES + sizes.environments * (1 + sizes.doors) + 2 * sizes.rooms


@inline
def known_target(agent: Any, move: Any) -> int:
    """Where the walker takes the goal to be."""
    return move.target if agent.graph.goals_known else max(agent.notes[move.goal], NOWHERE)


@inline
def known_distance(agent: Any, move: Any, room: int, true_distance: int) -> int:
    """The fewest moves from the room to the goal, as far as the walker knows."""
    if known_target(agent, move) == NOWHERE:
        return UNREACHABLE
    return true_distance if _knows_the_truth(agent, move) else agent.notes[_distances(agent) + room]


def recall_goal(agent: Any, move: Any) -> None:
    """On arriving: a goal that was passed earlier is known, and one that has left its place is not."""
    notes, graph, target = agent.notes, agent.graph, known_target(agent, move)
    if move.distance != 0:
        notes[_been(agent, move, move.room)] = 1
    if notes[move.goal] == NOWHERE:
        for entry in range(graph.first_target_room[move.target], graph.first_target_room[move.target + 1]):
            if notes[_been(agent, move, graph.target_rooms[entry])]:
                notes[move.goal] = move.target
    elif target != move.target:
        for entry in range(graph.first_target_room[target], graph.first_target_room[target + 1]):
            if graph.target_rooms[entry] == move.room:
                notes[move.goal] = GONE


def find_goal(agent: Any, move: Any) -> None:
    """After a move. In a probe the goal's room is empty, so entering it shows nothing."""
    if move.rewarded:
        agent.notes[move.goal] = move.target
    if move.rewarded or agent.options[move.first_option + move.choice].distance != 0:
        agent.notes[_been(agent, move, move.to)] = 1


_recall_goal = inline(recall_goal)


def update_map(agent: Any, move: Any) -> None:
    """On arriving: see this room's doors and, in a maze laid out in space, those of the rooms next door."""
    _recall_goal(agent, move)
    notes, graph, beliefs, plan = agent.notes, agent.graph, _beliefs(agent, move), _plan(agent)
    if not notes[beliefs - 1]:
        notes[beliefs - 1] = 1
        for door in range(agent.sizes.doors):
            notes[beliefs + door] = graph.is_open[move.layout, door]
    if len(graph.is_open) > 1:
        has_positions = graph.x[0] == graph.x[0]  # NaN is not
        for option in range(-1, move.n_options if has_positions else 0):
            _see_doors(agent, move, move.room if option < 0 else agent.options[move.first_option + option].to)
    target = known_target(agent, move)
    is_planned = (
        notes[plan + PLANNED_TARGET] == target and notes[plan + PLANNED_ENVIRONMENT] == move.environment
    )
    if target != NOWHERE and not is_planned and not _knows_the_truth(agent, move):
        notes[plan + PLANNED_TARGET], notes[plan + PLANNED_ENVIRONMENT] = target, move.environment
        _measure_distances(agent, target, beliefs)


@inline
def _knows_the_truth(agent: Any, move: Any) -> bool:
    """If so, the distances that come with the move will do."""
    return len(agent.graph.is_open) == 1 and known_target(agent, move) == move.target


@inline
def _see_doors(agent: Any, move: Any, room: int) -> None:
    """A door that has changed shows the state of the way back through it too."""
    notes, graph, beliefs = agent.notes, agent.graph, _beliefs(agent, move)
    for door in range(graph.first_door[room], graph.first_door[room + 1]):
        if notes[beliefs + door] != graph.is_open[move.layout, door]:
            notes[beliefs + door] = graph.is_open[move.layout, door]
            notes[_plan(agent) + PLANNED_TARGET] = NOWHERE
            behind = graph.door_to[door]
            for back in range(graph.first_door[behind], graph.first_door[behind + 1]):
                if graph.door_to[back] == room:
                    notes[beliefs + back] = graph.is_open[move.layout, back]


@inline
def _measure_distances(agent: Any, target: int, beliefs: int) -> None:
    """Breadth-first from the goal, through the doors that are believed open."""
    notes, graph, distances = agent.notes, agent.graph, _distances(agent)
    done = found = distances + agent.sizes.rooms
    for room in range(agent.sizes.rooms):
        notes[distances + room] = UNREACHABLE
    for entry in range(graph.first_target_room[target], graph.first_target_room[target + 1]):
        notes[distances + graph.target_rooms[entry]], notes[found] = 0, graph.target_rooms[entry]
        found += 1
    while done < found:
        room = notes[done]
        done += 1
        for entry in range(graph.first_entrance[room], graph.first_entrance[room + 1]):
            door = graph.entrances[entry]
            before = graph.door_from[door]
            if notes[beliefs + door] and notes[distances + before] == UNREACHABLE:
                notes[distances + before], notes[found] = notes[distances + room] + 1, before
                found += 1


@inline
def _been(agent: Any, move: Any, room: int) -> int:
    return agent.sizes.goals + move.environment * agent.sizes.rooms + room


@inline
def _plan(agent: Any) -> int:
    return agent.sizes.goals + agent.sizes.environments * agent.sizes.rooms


@inline
def _beliefs(agent: Any, move: Any) -> int:
    return _plan(agent) + PLAN_ENTRIES + move.environment * (1 + agent.sizes.doors) + 1


@inline
def _distances(agent: Any) -> int:
    return _plan(agent) + PLAN_ENTRIES + agent.sizes.environments * (1 + agent.sizes.doors)
