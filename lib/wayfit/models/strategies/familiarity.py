"""Strategies that follow where the walker has been, with or without a reward."""

import math
from typing import Any

from wayfit.compiled.cache import inline
from wayfit.compiled.lanes import any_lane
from wayfit.models.model import Feature
from wayfit.models.moves import NONE


def strength_of_habit(agent: Any, move: Any, option: Any, by_goal: Any) -> Any:
    return agent.memory[_habit(agent, move, option, by_goal)]


def form_habit(agent: Any, move: Any, rate: Any, by_goal: Any) -> None:
    """H ← H + rate (1 - H) for the door taken, and H ← H - rate H for the room's other open doors."""
    for choice in range(move.n_options):
        habit = _habit(agent, move, agent.options[move.first_option + choice], by_goal)
        agent.memory[habit] += rate * ((1.0 if choice == move.choice else 0.0) - agent.memory[habit])


def times_taken(agent: Any, move: Any, option: Any, by_goal: Any) -> float:
    """A habit that never fades: log(1 + the times that the door was taken)."""
    return math.log(1 + agent.notes[_habit(agent, move, option, by_goal)])


def count_door(agent: Any, move: Any, by_goal: Any) -> None:
    agent.notes[_habit(agent, move, agent.options[move.first_option + move.choice], by_goal)] += 1


@inline
def _habit(agent: Any, move: Any, option: Any, by_goal: Any) -> int:
    return option.cell if any_lane(by_goal > 0) else move.environment * agent.sizes.doors + option.door


# notes of `novelty`: for each environment and room, its visits.


def rarely_visited(agent: Any, move: Any, option: Any, power: Any, by_trial: Any) -> Any:
    """(1 + visits)^-power. Within a trial the visit just left does not count, or this would be `turn_back`."""
    visits = agent.notes[move.environment * agent.sizes.rooms + option.to]
    if option.to == move.came_from and visits and any_lane(by_trial > 0):
        visits -= 1
    return math.exp(-power * math.log(1 + visits))


def count_start(agent: Any, move: Any, by_trial: Any) -> None:
    if move.step == 0 and any_lane(by_trial > 0):
        for room in range(agent.sizes.rooms):
            agent.notes[move.environment * agent.sizes.rooms + room] = 0
    if move.previous_cell == NONE:
        agent.notes[move.environment * agent.sizes.rooms + move.room] += 1


def count_visit(agent: Any, move: Any) -> None:
    agent.notes[move.environment * agent.sizes.rooms + move.to] += 1


# notes of `recency`: for each room, the trial of its last visit, counted from 1, and the step.


def not_just_visited(agent: Any, move: Any, option: Any, fading: Any) -> Any:
    """-exp(-fading × the moves since the walker was in that room), or 0 if they have not been in this trial.

    The room just left gets 0 too, so that avoiding it is the work of `turn_back` alone.
    """
    if agent.notes[2 * option.to] != move.trial + 1 or option.to == move.came_from:
        return 0.0 * fading
    return -math.exp(-fading * (move.step - agent.notes[2 * option.to + 1]))


def date_visit(agent: Any, move: Any) -> None:
    agent.notes[2 * move.room], agent.notes[2 * move.room + 1] = move.trial + 1, move.step


HABIT = Feature(
    strength_of_habit,
    form_habit,
    parameters={"rate": 0.3, "by_goal": 0.0},
    memory=lambda sizes: sizes.cells + sizes.environments * sizes.doors,
    in_lanes=True,
)
LASTING_HABIT = Feature(
    times_taken, count_door, parameters={"by_goal": 0.0}, notes=HABIT.memory, in_lanes=True
)
NOVELTY = Feature(
    rarely_visited,
    count_visit,
    count_start,
    parameters={"power": 0.5, "by_trial": 0.0},
    notes=lambda sizes: sizes.environments * sizes.rooms,
    in_lanes=True,
)
RECENCY = Feature(
    not_just_visited,
    arrive=date_visit,
    parameters={"fading": -math.log(0.8)},
    notes=lambda sizes: 2 * sizes.rooms,
    in_lanes=True,
)
