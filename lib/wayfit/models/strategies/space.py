"""Strategies that follow the shape of the maze and the walker's own movement, whatever the goal."""

import math
from typing import Any

from wayfit.compiled.cache import inline
from wayfit.models.model import Feature
from wayfit.models.moves import NONE

DIRECTIONS = 24  # in which the maze's outline is measured: every 15°, which suits squares and hexagons
# A room with more doors is a cell of open space, where the only room with fewer would be the goal itself.
MOST_DOORS_IN_A_MAZE = 4


@inline
def distance_between(graph: Any, a: int, b: int) -> float:
    return math.sqrt((graph.x[a] - graph.x[b]) ** 2 + (graph.y[a] - graph.y[b]) ** 2)


def avoids_turning_back(agent: Any, move: Any, option: Any) -> float:
    return -1.0 if option.to == move.came_from else 0.0


def ways_on(agent: Any, move: Any, option: Any) -> float:
    """The log of how many doors are open in the room behind this one, or 0 in open space."""
    if move.n_options > MOST_DOORS_IN_A_MAZE:
        return 0.0
    graph, count = agent.graph, 0
    for door in range(graph.first_door[option.to], graph.first_door[option.to + 1]):
        count += graph.is_open[move.layout, door]
    return math.log(max(count, 1))


# memory of `heading`: its x and y.


def along_heading(agent: Any, move: Any, option: Any) -> Any:
    """The door's direction, projected on a running mean of the directions walked in this trial."""
    x, y = _direction(agent.graph, move.room, option.to)
    return x * agent.memory[0] + y * agent.memory[1]


def lose_heading(agent: Any, move: Any) -> None:
    if move.previous_cell == NONE:
        agent.memory[0] = agent.memory[1] = 0.0


def turn_heading(agent: Any, move: Any, rate: Any) -> None:
    x, y = _direction(agent.graph, move.room, move.to)
    agent.memory[0] += rate * (x - agent.memory[0])
    agent.memory[1] += rate * (y - agent.memory[1])


@inline
def _direction(graph: Any, room: int, to: int) -> tuple[float, float]:
    length = distance_between(graph, room, to)
    if not length > 0:
        return 0.0, 0.0
    return (graph.x[to] - graph.x[room]) / length, (graph.y[to] - graph.y[room]) / length


# memory of `edge`: each room's depth inside the outline. notes: whether each room is listed, then the list.


def at_the_edge(agent: Any, move: Any, option: Any) -> Any:
    """exp(-depth), where the depth is the room's distance from the maze's convex outline, in doors' lengths."""
    return math.exp(-agent.memory[option.to])


def measure_depths(agent: Any, move: Any) -> None:
    """Once for all the rooms that are joined to this one, so that mazes drawn side by side stay apart."""
    if agent.notes[move.room]:
        return
    graph, listed = agent.graph, agent.sizes.rooms
    count, door_length = _list_joined_rooms(agent, move.room)
    for direction in range(DIRECTIONS if door_length > 0 else 0):
        angle, furthest = 2 * math.pi * direction / DIRECTIONS, -math.inf
        x, y = math.cos(angle) / door_length, math.sin(angle) / door_length
        for entry in range(listed, listed + count):
            furthest = max(furthest, x * graph.x[agent.notes[entry]] + y * graph.y[agent.notes[entry]])
        for entry in range(listed, listed + count):
            room = agent.notes[entry]
            depth = furthest - (x * graph.x[room] + y * graph.y[room])
            agent.memory[room] = min(agent.memory[room], depth) if direction else depth


@inline
def _list_joined_rooms(agent: Any, start: int) -> tuple[int, float]:
    """How many there are, by doors either way, and the mean length of their doors."""
    notes, graph, listed = agent.notes, agent.graph, agent.sizes.rooms
    notes[start], notes[listed] = 1, start
    done, count, n_doors, length = 0, 1, 0, 0.0
    while done < count:
        room = notes[listed + done]
        done += 1
        exits, entrances = graph.first_door[room], graph.first_entrance[room]
        n_exits = graph.first_door[room + 1] - exits
        for way in range(n_exits + graph.first_entrance[room + 1] - entrances):
            if way < n_exits:
                other = graph.door_to[exits + way]
            else:
                other = graph.door_from[graph.entrances[entrances + way - n_exits]]
            n_doors, length = n_doors + (other != room), length + distance_between(graph, room, other)
            if not notes[other]:
                notes[other], notes[listed + count] = 1, other
                count += 1
    return count, length / max(n_doors, 1)


TURN_BACK = Feature(avoids_turning_back, in_lanes=True)
OPENNESS = Feature(ways_on, in_lanes=True)
HEADING = Feature(
    along_heading,
    turn_heading,
    lose_heading,
    parameters={"rate": 0.5},
    memory=lambda sizes: 2,
    in_lanes=True,
    needs_positions=True,
)
EDGE = Feature(
    at_the_edge,
    arrive=measure_depths,
    memory=lambda sizes: sizes.rooms,
    notes=lambda sizes: 2 * sizes.rooms,
    in_lanes=True,
    needs_positions=True,
)
