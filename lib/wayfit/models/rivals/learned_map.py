"""Greedy planning on the doors seen so far: V(s) = max b(s,a) γ V(s'), with V = 1 in the goal.

The belief b in a door is 1 when it is seen open, 0 when it is seen shut or was never seen, and loses the share
`forgetting` from one trial to the next. A plan is made at a trial's first choice, and mended as doors are seen.
"""

from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane, where
from wayfit.models.model import Feature, Model
from wayfit.models.paper import Paper

# Anything fainter counts as 0, which keeps clear of the processor's slow subnormal numbers.
FAINTEST = 1e-30

# memory: V of each room, then b of each environment and door.
# notes: the four below, the trial that each environment's beliefs date from, then a ring of the rooms whose rise
# in value is yet to be passed on, and for each room whether it is in the ring.
TRIAL, PLANNED, FRONT, WAITING, DATES = range(5)


def arrive(agent: Any, move: Any, forgetting: Any, gamma: Any) -> None:
    """See which of this room's doors are open."""
    memory, notes, graph, beliefs = agent.memory, agent.notes, agent.graph, first_belief(agent, move)
    if notes[TRIAL] != move.trial + 1:
        notes[TRIAL], notes[PLANNED] = move.trial + 1, 0
        fade(agent, move, forgetting)
    for door in range(graph.first_door[move.room], graph.first_door[move.room + 1]):
        onward = gamma * memory[graph.door_to[door]]
        if graph.is_open[move.layout, door]:
            memory[beliefs + door] = 1.0
            if notes[PLANNED]:
                offer(agent, move.room, onward)
        else:
            counted_on = memory[beliefs + door] * onward
            if any_lane((counted_on > FAINTEST) & (counted_on >= 0.999999 * memory[move.room])):
                notes[PLANNED] = 0
            memory[beliefs + door] = 0.0


def value(agent: Any, move: Any, option: Any, gamma: Any) -> Any:
    if not agent.notes[PLANNED]:
        start_plan(agent, move)
    while agent.notes[WAITING]:
        pass_on(agent, move, gamma)
    return agent.memory[option.to]


@inline
def first_belief(agent: Any, move: Any) -> int:
    return agent.sizes.rooms + move.environment * agent.sizes.doors


@inline
def fade(agent: Any, move: Any, forgetting: Any) -> None:
    """Bring this environment's beliefs up to date. Trials spent elsewhere count too."""
    date, kept = agent.notes[DATES + move.environment], 0.0 * forgetting + 1.0
    agent.notes[DATES + move.environment] = move.trial + 1
    if date:
        for _ in range(move.trial + 1 - date):
            kept = where(kept > FAINTEST, kept * (1.0 - forgetting), 0.0)
        for door in range(first_belief(agent, move), first_belief(agent, move) + agent.sizes.doors):
            belief = kept * agent.memory[door]
            agent.memory[door] = where(belief > FAINTEST, belief, 0.0)


@inline
def start_plan(agent: Any, move: Any) -> None:
    notes, graph, rooms = agent.notes, agent.graph, agent.sizes.rooms
    notes[PLANNED], notes[FRONT], notes[WAITING] = 1, 0, 0
    for room in range(rooms):
        agent.memory[room], notes[DATES + agent.sizes.environments + rooms + room] = 0.0, 0
    for entry in range(graph.first_target_room[move.target], graph.first_target_room[move.target + 1]):
        room = graph.target_rooms[entry]
        offer(agent, room, agent.memory[room] + 1.0)


@inline
def offer(agent: Any, room: int, worth: Any) -> None:
    """Raise the room's value to `worth`, where that is higher."""
    notes, ring, rooms = agent.notes, DATES + agent.sizes.environments, agent.sizes.rooms
    if any_lane(worth > max(agent.memory[room], FAINTEST)):
        agent.memory[room] = max(agent.memory[room], where(worth > FAINTEST, worth, 0.0))
        if not notes[ring + rooms + room]:
            back = notes[FRONT] + notes[WAITING]
            notes[ring + (back if back < rooms else back - rooms)], notes[ring + rooms + room] = room, 1
            notes[WAITING] += 1


@inline
def pass_on(agent: Any, move: Any, gamma: Any) -> None:
    """Offer the first waiting room's value to the rooms that lead into it."""
    notes, graph, ring, rooms = agent.notes, agent.graph, DATES + agent.sizes.environments, agent.sizes.rooms
    room = notes[ring + notes[FRONT]]
    notes[FRONT] = notes[FRONT] + 1 if notes[FRONT] + 1 < rooms else 0
    notes[WAITING] -= 1
    notes[ring + rooms + room] = 0
    onward, beliefs = gamma * agent.memory[room], first_belief(agent, move)
    for entry in range(graph.first_entrance[room], graph.first_entrance[room + 1]):
        door = graph.entrances[entry]
        offer(agent, graph.door_from[door], agent.memory[beliefs + door] * onward)


LEARNED_MAP = Feature(
    value,
    arrive=arrive,
    parameters={"forgetting": (0.0, 1.0), "gamma": 0.8},
    memory=lambda sizes: sizes.rooms + sizes.environments * sizes.doors,
    notes=lambda sizes: DATES + sizes.environments + 2 * sizes.rooms,
    nodes={"forgetting": 160},  # the best path changes with it, which gives the likelihood many small dips
    in_lanes=True,
)


def declare(paper: Paper) -> Model:
    return paper.model(LEARNED_MAP.with_parameters(gamma=paper.method.gamma))
