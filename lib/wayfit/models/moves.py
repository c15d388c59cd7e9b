"""Walks as the models see them: a record for each move, and one for each door that was open to it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wayfit.compiled.cache import inline, lean_kernel
from wayfit.config.method import Method
from wayfit.models.graph import Graph, Plans, describe, plan_trial
from wayfit.study.study import Study

NONE = -1

# A cell numbers a door for one goal in one environment, from 0 in the order that the participant met them.
# It gives each goal its own table of values, at a size that follows the walk and not the maze.
OPTION = np.dtype(
    [("map_value", np.float64)] + [(name, np.int32) for name in ("door", "to", "cell", "distance")],
    align=True,
)
MOVE = np.dtype(
    [
        (name, np.int32)
        for name in (
            *("number", "trial", "step", "layout", "environment", "goal", "target", "room", "distance"),
            *("came_from", "previous_cell", "first_option", "n_options"),
            *("choice", "door", "to", "cell", "rewarded"),  # known only once the door is chosen
        )
    ]
)


class Cells(NamedTuple):
    """For each room, a chain of entries (goal, first cell, next entry) for the goals it was visited under."""

    first_entry: np.ndarray
    entries: np.ndarray
    counts: np.ndarray  # of entries and of cells

    @classmethod
    def empty(cls, n_rooms: int, most_visits: int) -> Cells:
        return cls(np.full(n_rooms, NONE), np.empty((most_visits + 1, 4), np.int64), np.zeros(2, np.int64))


@dataclass(frozen=True, eq=False)
class Walks:
    """Moves with no door are left out, and the move after one has no previous cell."""

    graph: Graph
    moves: np.ndarray
    options: np.ndarray
    first_move: np.ndarray
    """Where each trial starts in `moves`, and at the end their total."""
    n_cells: np.ndarray
    """By participant."""
    target: np.ndarray
    """By trial."""

    @cached_property
    def most_repeats(self) -> np.ndarray:
        """By trial: how often its most used door was taken."""
        n_doors = len(self.graph.door_to)
        uses, counts = np.unique(
            self.moves["trial"].astype(np.int64) * n_doors + self.moves["door"], return_counts=True
        )
        most = np.zeros(len(self.target), np.int64)
        np.maximum.at(most, uses // n_doors, counts)
        return most


def encode(study: Study, method: Method) -> Walks:
    graph, plans, trials = describe(study, method)
    visits = np.array(study.visits, np.int32)
    moves = np.zeros(len(visits), MOVE)
    options = np.zeros(np.diff(graph.first_door)[visits].sum(), OPTION)
    first_move = np.zeros(len(trials) + 1, np.int64)
    n_cells = np.zeros(len(study.first_trial) - 1, np.int64)
    cells = Cells.empty(len(study.maze.rooms), np.diff(study.first_visit[study.first_trial]).max(initial=0))
    _encode(
        graph,
        plans,
        cells,
        trials,
        study.first_trial,
        study.first_visit,
        visits,
        moves,
        options,
        first_move,
        n_cells,
    )
    return Walks(graph, moves[: first_move[-1]], options, first_move, n_cells, trials["target"])


@inline
def forget_cells(cells: Cells) -> None:
    for entry in range(cells.counts[0]):
        cells.first_entry[cells.entries[entry, 3]] = NONE
    cells.counts[0] = cells.counts[1] = 0


@inline
def _first_cell(graph: Graph, cells: Cells, goal: int, room: int) -> int:
    entry = cells.first_entry[room]
    while entry != NONE and cells.entries[entry, 0] != goal:
        entry = cells.entries[entry, 2]
    if entry == NONE:
        entry = cells.counts[0]
        cells.entries[entry, 0], cells.entries[entry, 1] = goal, cells.counts[1]
        cells.entries[entry, 2], cells.entries[entry, 3] = cells.first_entry[room], room
        cells.first_entry[room] = entry
        cells.counts[0] += 1
        cells.counts[1] += graph.first_door[room + 1] - graph.first_door[room]
    return cells.entries[entry, 1]


@inline
def enter_room(
    graph: Graph, plans: Plans, slot: int, cells: Cells, trial: np.void, move: np.void, options: np.ndarray
) -> None:
    """List the doors that are open in `move.room`, from `move.first_option` on."""
    room = move["room"]
    cell_of_door_0 = _first_cell(graph, cells, trial["goal"], room) - graph.first_door[room]
    move["layout"], move["environment"] = trial["layout"], trial["environment"]
    move["goal"], move["target"] = trial["goal"], trial["target"]
    move["distance"] = plans.distance[slot, room]
    move["choice"] = move["door"] = move["to"] = move["cell"] = NONE
    move["n_options"] = move["rewarded"] = 0
    for door in range(graph.first_door[room], graph.first_door[room + 1]):
        if graph.is_open[trial["layout"], door]:
            option, to = options[move["first_option"] + move["n_options"]], graph.door_to[door]
            option["door"], option["to"], option["cell"] = door, to, cell_of_door_0 + door
            option["distance"], option["map_value"] = plans.distance[slot, to], plans.value[slot, to]
            move["n_options"] += 1


@inline
def take_door(trial: np.void, move: np.void, options: np.ndarray, to: int) -> bool:
    """Complete the move, if a door leads to that room."""
    for choice in range(move["n_options"]):
        option = options[move["first_option"] + choice]
        if option["to"] == to:
            move["choice"], move["door"], move["to"], move["cell"] = (
                choice,
                option["door"],
                to,
                option["cell"],
            )
            move["rewarded"] = trial["rewards"] and option["distance"] == 0
            return True
    return False


@lean_kernel
def _encode(
    graph: Graph,
    plans: Plans,
    cells: Cells,
    trials: np.ndarray,
    first_trial: np.ndarray,
    first_visit: np.ndarray,
    visits: np.ndarray,
    moves: np.ndarray,
    options: np.ndarray,
    first_move: np.ndarray,
    n_cells: np.ndarray,
) -> None:
    count = n_options = 0
    for participant in range(len(n_cells)):
        forget_cells(cells)
        for row in range(first_trial[participant], first_trial[participant + 1]):
            trial = trials[row]
            slot = plan_trial(graph, plans, trial)
            came_from = previous_cell = NONE
            for visit in range(first_visit[row], first_visit[row + 1] - 1):
                move = moves[count]
                move["number"], move["trial"], move["step"] = count, row, visit - first_visit[row]
                move["room"], move["came_from"], move["previous_cell"] = (
                    visits[visit],
                    came_from,
                    previous_cell,
                )
                move["first_option"] = n_options
                enter_room(graph, plans, slot, cells, trial, move, options)
                if take_door(trial, move, options, visits[visit + 1]):
                    count += 1
                    n_options += move["n_options"]
                came_from, previous_cell = move["room"], move["cell"]
            first_move[row + 1] = count
        n_cells[participant] = cells.counts[1]
